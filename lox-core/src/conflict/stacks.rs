//! Parser stacks that share their lower parts, and the moves of an automaton that has conflicts.
//!
//! Equal stacks have equal ids. All work is paid for from a fixed number of steps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Context;
use super::shortest::Length;
use crate::bnf::{NonterminalId, ProductionId, Symbol, TerminalId};
use crate::id::{IdVec, define_id};
use crate::lr::{IdSet, State, StateId, TerminalSet};

/// The deepest stack. It also bounds the recursion of [`Stacks::length_after`].
const MAX_DEPTH: usize = 128;

define_id! {
    /// A stack of states.
    StackId
}

/// One of the choices in a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Shift,
    Reduce(ProductionId),
}

/// One way to take a terminal.
#[derive(Clone)]
pub(super) struct Move {
    /// What is reduced before the terminal is shifted, or the input accepted.
    pub(super) reductions: Vec<ProductionId>,
    pub(super) stack: StackId,
}

pub(super) struct Stacks<'a> {
    context: &'a Context<'a>,
    tops: IdVec<StackId, Top>,
    ids: BTreeMap<(Option<StackId>, StateId), StackId>,
    lengths: BTreeMap<(StackId, NonterminalId), Length>,
    steps: usize,
    /// Whether a limit has hidden any move.
    pub(super) is_cut_short: bool,
}

struct Top {
    state: StateId,
    below: Option<StackId>,
    depth: usize,
}

impl<'a> Stacks<'a> {
    pub(super) fn new(context: &'a Context<'a>, steps: usize) -> Self {
        let (ids, lengths) = (BTreeMap::new(), BTreeMap::new());
        Self { context, tops: IdVec::default(), ids, lengths, steps, is_cut_short: false }
    }

    /// Pays for work, and tells whether there were steps enough.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.is_cut_short |= self.steps == 0;
        self.steps > 0
    }

    /// The stack with one more state, unless that is too deep.
    pub(super) fn push(&mut self, below: Option<StackId>, state: StateId) -> Option<StackId> {
        let depth = below.map_or(0, |below| self.tops[below].depth + 1);
        self.is_cut_short |= depth > MAX_DEPTH;
        let new = || self.tops.push(Top { state, below, depth });
        (depth <= MAX_DEPTH).then(|| *self.ids.entry((below, state)).or_insert_with(new))
    }

    fn pop(&self, stack: StackId, count: usize) -> Option<StackId> {
        (0..count).try_fold(stack, |stack, _| self.tops[stack].below)
    }

    fn state(&self, stack: StackId) -> &'a State {
        &self.context.draft.automaton.states[self.tops[stack].state]
    }

    fn read(&mut self, stack: StackId, symbol: Symbol) -> Option<StackId> {
        self.push(Some(stack), self.state(stack).target(symbol)?)
    }

    /// The terminals on which the top state has an action.
    pub(super) fn terminals(&self, stack: StackId) -> TerminalSet {
        let state = self.state(stack);
        let mut terminals: TerminalSet = state.shifts.iter().map(|shift| shift.0).collect();
        for reduction in &state.reductions {
            terminals.add(&reduction.lookahead);
        }
        terminals
    }

    /// Every way to take a terminal, or those that begin with the action `first`.
    pub(super) fn moves(
        &mut self,
        stack: StackId,
        terminal: TerminalId,
        mut first: Option<Action>,
    ) -> Vec<Move> {
        let bnf = self.context.names.bnf;
        let mut moves = Vec::new();
        let mut pending = vec![Move { reductions: Vec::new(), stack }];
        while let Some(Move { reductions, stack }) = pending.pop() {
            if !self.spend(4 + reductions.len() / 16 + self.state(stack).reductions.len()) {
                break;
            }
            let allowed = |action| first.is_none_or(|first| first == action);
            for id in self.state(stack).reductions_on(terminal) {
                let production = &bnf.productions[id];
                if allowed(Action::Reduce(id))
                    && let Some(base) = self.pop(stack, production.symbols.len())
                {
                    let reductions = [&reductions[..], &[id]].concat();
                    if bnf.accepts(id) {
                        moves.push(Move { reductions, stack: base });
                    } else {
                        let stack = self.read(base, Symbol::Nonterminal(production.nonterminal));
                        pending.extend(stack.map(|stack| Move { reductions, stack }));
                    }
                }
            }
            if allowed(Action::Shift) {
                let stack = self.read(stack, Symbol::Terminal(terminal));
                moves.extend(stack.map(|stack| Move { reductions, stack }));
            }
            first = None;
        }
        moves
    }

    /// The length of the shortest input that finishes the parse, were there no precedence.
    pub(super) fn length_to_finish(&mut self, stack: StackId) -> Length {
        let Context { names, shortest, .. } = self.context;
        let kernel = &self.state(stack).kernel;
        self.spend(kernel.len());
        let lengths = kernel.iter().filter_map(|&item| {
            let rule = names.bnf.productions[item.production].nonterminal;
            let after = self.length_after(self.pop(stack, item.dot)?, rule);
            Some(shortest.tail(item).saturating_add(after))
        });
        lengths.min().unwrap_or(0)
    }

    /// The same for the stack that `base` becomes when `rule` has been read.
    fn length_after(&mut self, base: StackId, rule: NonterminalId) -> Length {
        if let Some(&length) = self.lengths.get(&(base, rule)) {
            return length;
        }
        let Context { names, draft, shortest, .. } = self.context;
        let mut best = Length::MAX;
        // Rules that start with `rule` stand on the same base, and may form cycles.
        let mut seen = IdSet::default();
        let mut pending = BinaryHeap::from([Reverse((0, rule))]);
        while let Some(Reverse((length, rule))) = pending.pop() {
            if length >= best || seen.contains(rule) {
                continue;
            }
            seen.insert(rule);
            // Only the rule that accepts has no goto.
            let Some(target) = self.state(base).target(Symbol::Nonterminal(rule)) else {
                best = length;
                break;
            };
            for &item in &draft.automaton.states[target].kernel {
                let length = shortest.tail(item).saturating_add(length);
                let outer = names.bnf.productions[item.production].nonterminal;
                if !self.spend(1) {
                    return best;
                } else if item.dot == 1 {
                    pending.push(Reverse((length, outer)));
                } else if let Some(lower) = self.pop(base, item.dot - 1) {
                    best = best.min(self.length_after(lower, outer).saturating_add(length));
                }
            }
        }
        self.lengths.insert((base, rule), best);
        best
    }
}
