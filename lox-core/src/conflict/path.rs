//! Finds a shortest stack on which a conflict really arises.
//!
//! The shortest way to its state is not enough, since the terminal may follow the reduction only in
//! some contexts. So this searches backwards, by A*, until the stack accounts for the terminal.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Context;
use super::shortest::Length;
use crate::bnf::Symbol;
use crate::id::IdVec;
use crate::lr::{Conflict, Lane, Origins, Rival, StateId};

/// The most states that the search for one cause looks at.
const MAX_STEPS: usize = 50_000;

/// A conflict, with the states from a start to its own.
pub(super) struct Path {
    pub(super) conflict: Conflict,
    pub(super) states: Vec<StateId>,
    /// The symbols between the states.
    pub(super) symbols: Vec<Symbol>,
}

/// Searches, and keeps what one search learns of the automaton for the next.
pub(super) struct Pathfinder<'a> {
    context: &'a Context<'a>,
    predecessors: IdVec<StateId, Vec<StateId>>,
    origins: IdVec<StateId, Option<Origins>>,
}

struct Step {
    conflict: Conflict,
    state: StateId,
    /// For each reduction whose terminal is not yet accounted for, the slots that could hold it.
    lanes: Vec<Lane>,
    /// The index of the step that is one state nearer to the conflict.
    next: Option<usize>,
    /// The length of the input from here to the conflict.
    length: Length,
}

impl<'a> Pathfinder<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        let automaton = &context.draft.automaton;
        let origins = automaton.states.map(|_| None);
        Self { context, predecessors: automaton.predecessors(), origins }
    }

    /// The shortest path to any of the conflicts.
    pub(super) fn find(&mut self, conflicts: &[Conflict]) -> Option<Path> {
        let Context { names, draft, shortest, .. } = self.context;
        let (bnf, states) = (names.bnf, &draft.automaton.states);
        let mut steps = Vec::new();
        // Among equals, the step nearest to a start, and then the first.
        let mut pending = BinaryHeap::new();
        let rank = |step: &Step, index: usize| {
            let before = shortest.state(step.state);
            Reverse((before.saturating_add(step.length), before, index))
        };
        for &conflict in conflicts {
            let Conflict { state, production, rival, .. } = conflict;
            let lane = |id| Lane::from_iter([states[state].slot_of_reduction(bnf, id)]);
            let lanes = match rival {
                Rival::Shift(_) => vec![lane(production)],
                Rival::Reduce(other) => vec![lane(production), lane(other)],
            };
            let step = Step { conflict, state, lanes, next: None, length: 0 };
            pending.push(rank(&step, steps.len()));
            steps.push(step);
        }

        let mut seen = BTreeSet::new();
        while let Some(Reverse((_, _, index))) = pending.pop() {
            let Step { conflict, state: id, length, .. } = steps[index];
            let state = &states[id];
            let origins =
                self.origins[id].get_or_insert_with(|| Origins::new(bnf, &draft.firsts, state));
            let lanes = steps[index].lanes.iter();
            let lanes: Vec<_> =
                lanes.filter_map(|at| origins.lane(at, conflict.terminal)).collect();
            if lanes.iter().any(Lane::is_empty) {
                continue;
            }
            if lanes.is_empty() || state.symbol(bnf).is_none() && conflict.terminal == bnf.end() {
                let mut path: Vec<_> = shortest.way_back(id).collect();
                path.reverse();
                let rest = std::iter::successors(steps[index].next, |&index| steps[index].next);
                path.extend(rest.map(|index| steps[index].state));
                let symbols = path.iter().filter_map(|&id| states[id].symbol(bnf)).collect();
                return Some(Path { conflict, states: path, symbols });
            }
            if steps.len() > MAX_STEPS || !seen.insert((id, conflict.terminal, lanes.clone())) {
                continue;
            }
            let length = length.saturating_add(shortest.entry(state));
            for &before in &self.predecessors[id] {
                let lanes = lanes.iter().map(|lane| states[before].slots_before(bnf, state, lane));
                let lanes = lanes.collect();
                let step = Step { conflict, state: before, lanes, next: Some(index), length };
                pending.push(rank(&step, steps.len()));
                steps.push(step);
            }
        }
        None
    }
}
