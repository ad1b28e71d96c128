//! Copies LR(0) states until no hazard is left.
//!
//! This is the construction of canonical LR(1), with two changes: it keeps only the lookaheads
//! that some hazard concerns, and it merges contexts whenever the hazards allow. It never follows
//! a shift that precedence removes, so what is unreachable has no effect on the rest.

use std::collections::VecDeque;

use super::lanes::{self, Lanes};
use super::limit::{Budget, too_many_states};
use super::precedence::{CONTEST_STEPS, Contest};
use super::{Automaton, State, StateId, TerminalSet};
use crate::bnf::{Bnf, NonterminalId, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::id::{Id, IdVec};
use crate::limits;

/// A copy of an LR(0) state, which is called its core.
struct Context {
    core: StateId,
    /// One for each kernel item.
    lookaheads: Vec<TerminalSet>,
    shifts: Vec<(TerminalId, StateId)>,
    gotos: Vec<(NonterminalId, StateId)>,
    is_pending: bool,
}

struct Splitter<'a> {
    bnf: &'a Bnf,
    cores: &'a IdVec<StateId, State>,
    lanes: Lanes<'a>,
    /// For each kernel item of each core, the terminals that hazards concern.
    watched: IdVec<StateId, Vec<TerminalSet>>,
    contexts: IdVec<StateId, Context>,
    /// For a core without hazards, its one context.
    only_context: IdVec<StateId, Option<StateId>>,
    contexts_of_core: IdVec<StateId, Vec<StateId>>,
    pending: VecDeque<StateId>,
    /// The work that is not yet paid for.
    steps: usize,
}

/// The new automaton, whose lookaheads are still to be assigned, and the core of each state.
pub(super) fn split<'a>(
    bnf: &'a Bnf,
    lr0: &'a Automaton,
    lanes: Lanes<'a>,
    contests: &IdVec<StateId, Vec<Contest>>,
    budget: &mut Budget,
) -> Result<(Automaton, IdVec<StateId, StateId>), Box<Diagnostic>> {
    let cores = &lr0.states;
    let mut watched = cores.map(|core| vec![TerminalSet::default(); core.kernel.len()]);
    for (core, hazards) in lanes.hazards.entries() {
        for (hazard, terminals) in hazards {
            hazard.slots().for_each(|slot| _ = watched[core][slot.index()].add(terminals));
        }
    }
    let mut splitter = Splitter {
        bnf,
        cores,
        lanes,
        watched,
        contexts: IdVec::default(),
        only_context: cores.map(|_| None),
        contexts_of_core: cores.map(|_| Vec::new()),
        pending: VecDeque::new(),
        steps: 0,
    };
    let end = TerminalSet::from_iter([bnf.end()]);
    let starts: Vec<_> =
        lr0.starts.iter().map(|&core| splitter.merge(core, vec![end.clone()])).collect();
    while let Some(id) = splitter.pending.pop_front() {
        let core = splitter.contexts[id].core;
        splitter.connect(id, &contests[core]);
        budget.spend(std::mem::take(&mut splitter.steps), bnf, &cores[core].kernel)?;
        if splitter.contexts.len() > limits::LR_STATES {
            let mut items = splitter.contexts.iter().flat_map(|copy| &cores[copy.core].kernel);
            return Err(too_many_states(bnf, &mut items));
        }
    }
    Ok(reachable(cores, splitter.contexts, &starts))
}

impl Splitter<'_> {
    /// Finds the targets of a context's transitions, afresh whenever its lookaheads have grown.
    fn connect(&mut self, id: StateId, contests: &[Contest]) {
        self.contexts[id].is_pending = false;
        let core_id = self.contexts[id].core;
        let core = &self.cores[core_id];
        let mut removed = TerminalSet::default();
        for (slot, terminals) in lanes::overrides(self.bnf, core, contests) {
            let origins = self.lanes.origins(core_id);
            removed.add(&origins.lookahead(slot, &self.contexts[id].lookaheads).and(&terminals));
        }
        let mut shifts = core.shifts.clone();
        if !removed.is_empty() {
            shifts.retain(|&(terminal, _)| !removed.contains(terminal));
        }
        for (_, target) in &mut shifts {
            *target = self.follow(id, *target);
        }
        let mut gotos = core.gotos.clone();
        for (_, target) in &mut gotos {
            *target = self.follow(id, *target);
        }
        self.steps += shifts.len() + gotos.len() + CONTEST_STEPS * contests.len();
        (self.contexts[id].shifts, self.contexts[id].gotos) = (shifts, gotos);
    }

    /// The context of the core `target` that is entered from the context `from`.
    fn follow(&mut self, from: StateId, target: StateId) -> StateId {
        if let Some(only) = self.only_context[target] {
            return only;
        }
        let from = &self.contexts[from];
        let mut lookaheads = self.watched[target].clone();
        for (lookahead, &item) in lookaheads.iter_mut().zip(&self.cores[target].kernel) {
            if !lookahead.is_empty() {
                let slot = self.cores[from.core].slot_before(self.bnf, item);
                let origins = self.lanes.origins(from.core);
                *lookahead = origins.lookahead(slot, &from.lookaheads).and(lookahead);
            }
        }
        self.merge(target, lookaheads)
    }

    /// Adds the lookaheads to the first context of `core` that can take them, or to a new one.
    fn merge(&mut self, core: StateId, lookaheads: Vec<TerminalSet>) -> StateId {
        let hazards = &self.lanes.hazards[core];
        self.steps += 4 * lookaheads.len();
        for &id in &self.contexts_of_core[core] {
            let context = &mut self.contexts[id];
            let allowed = hazards.iter().all(|(hazard, terminals)| {
                self.steps += 16 + 2 * hazard.slots().count();
                hazard.allows(terminals, [&context.lookaheads, &lookaheads])
            });
            if allowed {
                for (known, new) in context.lookaheads.iter_mut().zip(&lookaheads) {
                    if known.add(new) && !context.is_pending {
                        context.is_pending = true;
                        self.pending.push_back(id);
                    }
                }
                return id;
            }
        }
        let (shifts, gotos) = (Vec::new(), Vec::new());
        let id = self.contexts.push(Context { core, lookaheads, shifts, gotos, is_pending: true });
        self.contexts_of_core[core].push(id);
        if hazards.is_empty() {
            self.only_context[core] = Some(id);
        }
        self.pending.push_back(id);
        id
    }
}

/// Makes states of the contexts that transitions still lead to, numbered from the starts outwards.
fn reachable(
    cores: &IdVec<StateId, State>,
    mut contexts: IdVec<StateId, Context>,
    starts: &[StateId],
) -> (Automaton, IdVec<StateId, StateId>) {
    let mut numbers = contexts.map(|_| None);
    let mut order = IdVec::<StateId, StateId>::default();
    let mut number = |order: &mut IdVec<_, _>, id: StateId| match numbers[id] {
        Some(number) => number,
        None => *numbers[id].insert(order.push(id)),
    };
    let starts = starts.iter().map(|&id| number(&mut order, id)).collect();
    let mut states = IdVec::default();
    while states.len() < order.len() {
        let context = &mut contexts[order[StateId::new(states.len())]];
        let mut state = State {
            kernel: cores[context.core].kernel.clone(),
            shifts: std::mem::take(&mut context.shifts),
            gotos: std::mem::take(&mut context.gotos),
            reductions: cores[context.core].reductions.clone(),
            rejected: Vec::new(),
        };
        for (_, target) in &mut state.shifts {
            *target = number(&mut order, *target);
        }
        for (_, target) in &mut state.gotos {
            *target = number(&mut order, *target);
        }
        states.push(state);
    }
    (Automaton { states, starts, ..Automaton::default() }, order.map(|&id| contexts[id].core))
}
