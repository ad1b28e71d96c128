//! Canonical LR(1) as the textbooks give it, and precedence as the manual gives it.

use std::collections::{BTreeMap, BTreeSet};

use lox_core::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use lox_core::grammar::{Associativity, Grammar};

/// A production, a dot and a lookahead.
type Item = (ProductionId, usize, TerminalId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shift(usize),
    Reduce(ProductionId),
    Reject,
}

#[derive(Default)]
pub struct State {
    pub actions: BTreeMap<TerminalId, Action>,
    pub gotos: BTreeMap<NonterminalId, usize>,
}

/// The states that can be reached, the starts first, unless one of them has a conflict.
pub fn build(grammar: &Grammar, bnf: &Bnf) -> Option<Vec<State>> {
    let first = first_sets(bnf);
    let start = |&production| BTreeSet::from([(production, 0, bnf.end())]);
    let mut kernels: Vec<_> = bnf.starts.iter().map(start).collect();
    let mut numbers = BTreeMap::new();
    let mut states = Vec::new();
    while let Some(kernel) = kernels.get(states.len()) {
        let mut moves = BTreeMap::<Symbol, BTreeSet<Item>>::new();
        let mut state = State::default();
        for (production, dot, lookahead) in closure(bnf, &first, kernel) {
            match bnf.productions[production].symbols.get(dot) {
                Some(&next) => {
                    _ = moves.entry(next).or_default().insert((production, dot + 1, lookahead))
                }
                None if state.actions.contains_key(&lookahead) => return None,
                None => _ = state.actions.insert(lookahead, Action::Reduce(production)),
            }
        }
        for (symbol, kernel) in moves {
            let mut target = || {
                *numbers.entry(kernel.clone()).or_insert_with(|| {
                    kernels.push(kernel.clone());
                    kernels.len() - 1
                })
            };
            match symbol {
                Symbol::Nonterminal(rule) => _ = state.gotos.insert(rule, target()),
                Symbol::Terminal(terminal) => {
                    let winner = match state.actions.get(&terminal) {
                        Some(&Action::Reduce(id)) => winner(grammar, bnf, id, terminal, &kernel)?,
                        _ => Associativity::Right,
                    };
                    match winner {
                        Associativity::Left => {}
                        Associativity::Right => {
                            _ = state.actions.insert(terminal, Action::Shift(target()))
                        }
                        Associativity::None => _ = state.actions.insert(terminal, Action::Reject),
                    }
                }
            }
        }
        states.push(state);
    }
    Some(states)
}

/// Left is the reduction and right is the shift.
fn winner(
    grammar: &Grammar,
    bnf: &Bnf,
    reducing: ProductionId,
    terminal: TerminalId,
    shifted: &BTreeSet<Item>,
) -> Option<Associativity> {
    let level = |terminal| grammar.tokens[bnf.token(terminal)?].level;
    let reducing = &bnf.productions[reducing];
    let (reduce, shift) = if let Some(shift) = level(terminal) {
        let mut terminals = reducing.symbols.iter().filter_map(|symbol| match symbol {
            Symbol::Terminal(terminal) => Some(*terminal),
            Symbol::Nonterminal(_) => None,
        });
        (reducing.precedence.or_else(|| level(terminals.next_back()?))?, shift)
    } else {
        let reduce = reducing.precedence?;
        let shift = bnf.productions[shifted.first()?.0].precedence?;
        for shifting in shifted.iter().map(|item| &bnf.productions[item.0]) {
            let own = shifting.precedence?;
            if shifting.nonterminal != reducing.nonterminal
                || own.level != shift.level
                || own.level == reduce.level && own.associativity != reduce.associativity
            {
                return None;
            }
        }
        (reduce, shift)
    };
    Some(match reduce.level.cmp(&shift.level) {
        std::cmp::Ordering::Greater => Associativity::Left,
        std::cmp::Ordering::Less => Associativity::Right,
        std::cmp::Ordering::Equal => shift.associativity,
    })
}

type FirstSets = BTreeMap<NonterminalId, BTreeSet<TerminalId>>;

fn closure(bnf: &Bnf, first: &FirstSets, kernel: &BTreeSet<Item>) -> BTreeSet<Item> {
    let mut items = kernel.clone();
    let mut pending = Vec::from_iter(kernel.iter().copied());
    while let Some((production, dot, lookahead)) = pending.pop() {
        if let [Symbol::Nonterminal(next), rest @ ..] = &bnf.productions[production].symbols[dot..]
        {
            for terminal in first_of(bnf, first, &[rest, &[Symbol::Terminal(lookahead)]].concat()) {
                let predicted = bnf.nonterminals[*next].productions.iter();
                pending.extend(
                    predicted.map(|&id| (id, 0, terminal)).filter(|&item| items.insert(item)),
                );
            }
        }
    }
    items
}

fn first_sets(bnf: &Bnf) -> FirstSets {
    let mut first: FirstSets = bnf.nonterminals.ids().map(|id| (id, BTreeSet::new())).collect();
    loop {
        let before = first.clone();
        for production in bnf.productions.iter() {
            let found = first_of(bnf, &first, &production.symbols);
            first.get_mut(&production.nonterminal).unwrap().extend(found);
        }
        if first == before {
            return first;
        }
    }
}

fn first_of(bnf: &Bnf, first: &FirstSets, symbols: &[Symbol]) -> BTreeSet<TerminalId> {
    let mut terminals = BTreeSet::new();
    for symbol in symbols {
        match symbol {
            Symbol::Terminal(terminal) => _ = terminals.insert(*terminal),
            Symbol::Nonterminal(id) => terminals.extend(&first[id]),
        }
        if !matches!(symbol, Symbol::Nonterminal(id) if bnf.nonterminals[*id].nullable) {
            break;
        }
    }
    terminals
}
