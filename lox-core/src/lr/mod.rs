//! The LR(1) automaton, at about the size of LALR(1).
//!
//! Unless it has conflicts, it accepts and groups exactly as canonical LR(1) would. It may
//! reduce on a terminal that turns out to be an error, but never shifts one.

mod endless;
mod first;
mod lanes;
mod limit;
mod lookahead;
mod lr0;
mod names;
mod precedence;
mod set;
mod split;
mod unused;

pub(crate) use lanes::{Lane, Origins};
pub(crate) use limit::Budget;
pub use names::Names;
pub(crate) use precedence::{
    Conflict, Rival, Unsettled, last_terminal, production_level, token_level,
};
pub use set::IdSet;

use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, Precedence};
use crate::id::{IdVec, define_id};
use crate::{conflict, limits};
use first::Firsts;

define_id! {
    /// A state of the automaton.
    StateId
}

/// The states and their transitions.
#[derive(Clone, Debug, Default)]
pub struct Automaton {
    /// The states.
    pub states: IdVec<StateId, State>,
    /// The first state for each of [`Bnf::starts`].
    pub starts: Vec<StateId>,
    /// Each conflict that precedence settled, sorted by state.
    pub settlements: Vec<Settlement>,
    /// Whether any conflict is left, so that a state has two actions for one terminal.
    pub has_conflicts: bool,
}

/// One state. Without conflicts, a terminal is in at most one of `shifts`, `reductions` and `rejected`.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The items that are not implied by others, in order.
    pub kernel: Vec<Item>,
    /// Sorted by terminal.
    pub shifts: Vec<(TerminalId, StateId)>,
    /// Sorted by nonterminal.
    pub gotos: Vec<(NonterminalId, StateId)>,
    /// The reductions that have any lookahead left, sorted by production.
    pub reductions: Vec<Reduction>,
    /// The terminals that `@nonassoc` makes an error here.
    pub rejected: Vec<TerminalId>,
}

/// A production with a position in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    /// The production.
    pub production: ProductionId,
    /// How many of its symbols have been read.
    pub dot: usize,
}

/// A production to reduce, and when.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// The production.
    pub production: ProductionId,
    /// The terminals on which it is reduced.
    pub lookahead: TerminalSet,
}

/// A set of terminals.
pub type TerminalSet = IdSet<TerminalId>;

/// A shift/reduce conflict, and how precedence settled it.
#[derive(Clone, Copy, Debug)]
pub struct Settlement {
    /// Where it arose.
    pub state: StateId,
    /// The terminal that could be shifted.
    pub terminal: TerminalId,
    /// The production that could be reduced.
    pub production: ProductionId,
    /// What the state does.
    pub outcome: Outcome,
    /// The production's qualifier, or else the level of its last token.
    pub reduce: Precedence,
    /// The terminal's level, or else the qualifier of the productions that shift it.
    pub shift: Precedence,
}

/// The result of a [`Settlement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The terminal is shifted.
    Shift,
    /// The production is reduced.
    Reduce,
    /// The terminal is a syntax error.
    Reject,
}

/// An automaton that may still have conflicts.
pub(crate) struct Draft {
    pub(crate) automaton: Automaton,
    /// Sorted by state. If there are very many, only the first.
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) firsts: Firsts,
}

pub(crate) fn build(
    grammar: &Grammar,
    bnf: &Bnf,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Automaton> {
    let names = Names { grammar, bnf };
    let draft = Draft::new(names, &mut Budget::new(limits::LR_STEPS));
    let draft = draft.map_err(|error| diagnostics.push(*error)).ok()?;
    if draft.automaton.has_conflicts {
        diagnostics.extend(conflict::explain(names, &draft));
    } else {
        diagnostics.extend(unused::warnings(names, &draft));
    }
    Some(draft.automaton)
}

impl Draft {
    /// Builds LALR(1), and splits the states in which merged lookaheads could change an action.
    pub(crate) fn new(names: Names, budget: &mut Budget) -> Result<Self, Box<Diagnostic>> {
        let Names { grammar, bnf } = names;
        let firsts = Firsts::new(bnf, budget)?;
        let mut lalr = lr0::build(bnf, budget)?;
        let lookaheads = lookahead::assign(bnf, &firsts, &mut lalr, budget)?;
        let contests = precedence::contests(grammar, bnf, &lalr, budget)?;
        let lanes = lanes::trace(bnf, &firsts, &lalr, lookaheads, &contests, budget)?;
        let (mut automaton, cores) = split::split(bnf, &lalr, lanes, &contests, budget)?;
        lookahead::assign(bnf, &firsts, &mut automaton, budget)?;
        let mut conflicts = Vec::new();
        for (state, &core) in cores.entries() {
            precedence::settle(&mut automaton, state, &contests[core], &mut conflicts);
        }
        automaton.has_conflicts = !conflicts.is_empty();
        if conflicts.is_empty() {
            endless::check(names, &automaton, budget)?;
        }
        Ok(Self { automaton, conflicts, firsts })
    }
}

impl Automaton {
    /// For each state, the states that have a transition to it.
    pub(crate) fn predecessors(&self) -> IdVec<StateId, Vec<StateId>> {
        let mut predecessors = self.states.map(|_| Vec::new());
        for (id, state) in self.states.entries() {
            state.for_each_target(&mut |target| predecessors[target].push(id));
        }
        predecessors
    }

    /// The productions that go on when `state` shifts `terminal`.
    pub(crate) fn shifting(&self, state: &State, terminal: TerminalId) -> Vec<ProductionId> {
        let target = state.target(Symbol::Terminal(terminal));
        let items = target.map_or(&[][..], |target| &self.states[target].kernel);
        items.iter().map(|item| item.production).collect()
    }
}

impl State {
    /// The kernel, and then the items that it implies.
    pub fn closure(&self, bnf: &Bnf) -> Vec<Item> {
        let mut items = self.kernel.clone();
        let mut predicted = IdSet::default();
        let mut index = 0;
        while index < items.len() {
            if let Some(Symbol::Nonterminal(next)) = items.as_slice()[index].next(bnf)
                && !predicted.contains(next)
            {
                predicted.insert(next);
                for &production in &bnf.nonterminals[next].productions {
                    items.push(Item { production, dot: 0 });
                }
            }
            index += 1;
        }
        items
    }

    /// The symbols that are sure to be on top of the stack: all that any kernel item has read.
    pub(crate) fn top_symbols<'b>(&self, bnf: &'b Bnf) -> &'b [Symbol] {
        let longest = self.kernel.iter().max_by_key(|item| item.dot);
        longest.map_or(&[], |item| &bnf.productions[item.production].symbols[..item.dot])
    }

    /// The state after a shift or a goto.
    pub fn target(&self, symbol: Symbol) -> Option<StateId> {
        fn find<S: Copy + Ord>(transitions: &[(S, StateId)], symbol: S) -> Option<StateId> {
            let index = transitions.binary_search_by_key(&symbol, |&(symbol, _)| symbol).ok()?;
            Some(transitions[index].1)
        }
        match symbol {
            Symbol::Terminal(terminal) => find(&self.shifts, terminal),
            Symbol::Nonterminal(nonterminal) => find(&self.gotos, nonterminal),
        }
    }

    /// The symbol that is read on entering this state, unless it is a start.
    pub fn symbol(&self, bnf: &Bnf) -> Option<Symbol> {
        let item = self.kernel.first()?;
        Some(bnf.productions[item.production].symbols[item.dot.checked_sub(1)?])
    }

    /// What is reduced on a terminal. Only a conflict gives more than one production.
    pub fn reductions_on(&self, terminal: TerminalId) -> impl Iterator<Item = ProductionId> {
        let reductions = self.reductions.iter().filter(move |at| at.lookahead.contains(terminal));
        reductions.map(|reduction| reduction.production)
    }

    /// Visits the state after each shift and each goto.
    pub(crate) fn for_each_target(&self, visit: &mut dyn FnMut(StateId)) {
        for &(_, target) in &self.shifts {
            visit(target);
        }
        for &(_, target) in &self.gotos {
            visit(target);
        }
    }
}

impl Item {
    /// The symbol after the dot.
    #[inline(always)]
    pub fn next(self, bnf: &Bnf) -> Option<Symbol> {
        let symbols = bnf.productions[self.production].symbols.as_slice();
        if self.dot < symbols.len() { Some(symbols[self.dot]) } else { None }
    }

    /// The item with its dot at the end.
    pub(crate) fn complete(bnf: &Bnf, production: ProductionId) -> Self {
        Self { production, dot: bnf.productions[production].symbols.len() }
    }

    /// The item with its dot one symbol further on.
    #[inline(always)]
    pub(crate) fn advanced(self) -> Self {
        Self { dot: self.dot + 1, ..self }
    }
}
