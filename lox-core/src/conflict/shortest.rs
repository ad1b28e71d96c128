//! The shortest input that each symbol derives, and that reaches each state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use crate::id::IdVec;
use crate::lr::{Automaton, Item, Names, State, StateId};

/// A number of tokens, weighted so that ties go to the input that reads best.
pub(super) type Length = u64;

/// The length of a token such as `NUM`. A keyword is a little longer.
const TOKEN: Length = 256;

/// `@error` is no input, so it appears only where nothing else will do.
const ERROR: Length = 16 * TOKEN;

/// Lengths, and the choices that attain them.
pub(super) struct Shortest<'a> {
    bnf: &'a Bnf,
    terminals: IdVec<TerminalId, Length>,
    nonterminals: IdVec<NonterminalId, Option<(Length, ProductionId)>>,
    /// For each position of the dot, the length of what follows.
    tails: IdVec<ProductionId, Vec<Length>>,
    /// With the state before, unless it is a start.
    states: IdVec<StateId, Option<(Length, Option<StateId>)>>,
}

impl<'a> Shortest<'a> {
    pub(super) fn new(Names { grammar, bnf }: Names<'a>, automaton: &Automaton) -> Self {
        let tokens = grammar.tokens.iter().map(|token| TOKEN + u64::from(token.literal.is_some()));
        let mut shortest = Self {
            bnf,
            terminals: tokens.chain([0, ERROR]).collect(),
            nonterminals: bnf.nonterminals.map(|_| None),
            tails: IdVec::default(),
            states: automaton.states.map(|_| None),
        };
        shortest.measure_nonterminals();
        shortest.tails = bnf.productions.map(|production| {
            let mut tails = vec![0; production.symbols.len() + 1];
            for (dot, &symbol) in production.symbols.iter().enumerate().rev() {
                tails[dot] = shortest.symbol(symbol).saturating_add(tails[dot + 1]);
            }
            tails
        });
        shortest.measure_states(automaton);
        shortest
    }

    /// Knuth, "A generalization of Dijkstra's algorithm" (1977).
    fn measure_nonterminals(&mut self) {
        let bnf = self.bnf;
        let mut uses = bnf.nonterminals.map(|_| Vec::new());
        let mut unmeasured = bnf.productions.map(|_| 0_usize);
        let mut ready = BinaryHeap::new();
        for (id, production) in bnf.productions.entries() {
            for &symbol in &production.symbols {
                if let Symbol::Nonterminal(used) = symbol {
                    uses[used].push(id);
                    unmeasured[id] += 1;
                }
            }
            if unmeasured[id] == 0 {
                ready.push(Reverse((self.symbols(&production.symbols), id)));
            }
        }
        while let Some(Reverse((length, id))) = ready.pop() {
            let nonterminal = bnf.productions[id].nonterminal;
            self.nonterminals[nonterminal].get_or_insert((length, id));
            for user in std::mem::take(&mut uses[nonterminal]) {
                unmeasured[user] -= 1;
                if unmeasured[user] == 0 {
                    ready.push(Reverse((self.symbols(&bnf.productions[user].symbols), user)));
                }
            }
        }
    }

    /// Every way into a state reads the same symbol, so the first way found is the shortest.
    fn measure_states(&mut self, automaton: &Automaton) {
        let mut pending = BinaryHeap::new();
        for &start in &automaton.starts {
            self.states[start] = Some((0, None));
            pending.push(Reverse((0, start)));
        }
        while let Some(Reverse((length, id))) = pending.pop() {
            automaton.states[id].for_each_target(&mut |target| {
                if self.states[target].is_none() {
                    let length = self.entry(&automaton.states[target]).saturating_add(length);
                    self.states[target] = Some((length, Some(id)));
                    pending.push(Reverse((length, target)));
                }
            });
        }
    }

    pub(super) fn symbol(&self, symbol: Symbol) -> Length {
        match symbol {
            Symbol::Terminal(terminal) => self.terminals[terminal],
            Symbol::Nonterminal(id) => self.nonterminals[id].map_or(Length::MAX, |found| found.0),
        }
    }

    fn symbols(&self, symbols: &[Symbol]) -> Length {
        symbols.iter().fold(0, |length, &symbol| self.symbol(symbol).saturating_add(length))
    }

    /// The length of the symbols after the dot.
    pub(super) fn tail(&self, item: Item) -> Length {
        self.tails[item.production][item.dot]
    }

    /// The length of the symbol that is read on entering a state.
    pub(super) fn entry(&self, state: &State) -> Length {
        state.symbol(self.bnf).map_or(0, |symbol| self.symbol(symbol))
    }

    /// The length of the input that reaches a state.
    pub(super) fn state(&self, state: StateId) -> Length {
        self.states[state].map_or(Length::MAX, |(length, _)| length)
    }

    /// The states on the way back from `state` to a start, both included.
    pub(super) fn way_back(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&state| self.states[state]?.1)
    }

    /// The input that the symbols derive, unless it has more than about `limit` tokens.
    pub(super) fn input(&self, symbols: &[Symbol], limit: u64) -> Option<Vec<Symbol>> {
        if self.symbols(symbols) > limit * TOKEN {
            return None;
        }
        let mut input = Vec::new();
        let mut pending: Vec<_> = symbols.iter().rev().copied().collect();
        while let Some(symbol) = pending.pop() {
            match symbol {
                Symbol::Terminal(_) => input.push(symbol),
                Symbol::Nonterminal(id) => match self.nonterminals[id]? {
                    (0, _) => {}
                    (_, best) => pending.extend(self.bnf.productions[best].symbols.iter().rev()),
                },
            }
        }
        Some(input)
    }
}
