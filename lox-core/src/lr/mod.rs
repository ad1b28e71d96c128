//! The LR(1) automaton, at about the size of LALR(1).
//!
//! It has no conflicts left, and accepts and groups exactly as canonical LR(1) would. It may
//! reduce on a terminal that turns out to be an error, but never shifts one.

use crate::bnf::{Bnf, NonterminalId, ProductionId, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::id::{IdVec, define_id};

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
}

/// One state. A terminal is in at most one of `shifts`, `reductions` and `rejected`.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The items that are not implied by others, in order.
    pub kernel: Vec<Item>,
    /// Sorted by terminal.
    pub shifts: Vec<(TerminalId, StateId)>,
    /// Sorted by nonterminal.
    pub gotos: Vec<(NonterminalId, StateId)>,
    /// The reductions that have any lookahead left.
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TerminalSet {
    words: Vec<u64>,
}

impl TerminalSet {
    /// The number of terminals.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The terminals, in order.
    pub fn iter(&self) -> impl Iterator<Item = TerminalId> {
        let indices = 0..self.words.len() * 64;
        indices
            .filter(|index| self.words[index / 64] >> (index % 64) & 1 == 1)
            .map(crate::id::Id::new)
    }
}

pub(crate) fn build(
    _grammar: &Grammar,
    _bnf: &Bnf,
    _diagnostics: &mut Vec<Diagnostic>,
) -> Option<Automaton> {
    None
}
