//! Finds the lookaheads that must not be merged.
//!
//! This is the annotation phase of Denny and Malloy, "The IELR(1) algorithm for generating minimal
//! LR(1) parser tables for non-LR(1) grammars with conflict resolution" (2010). Merging can do harm
//! in only two ways, so we annotate with those instead of with whole conflicts, and trace all
//! terminals at once.

use std::collections::{BTreeMap, VecDeque};

use super::first::Firsts;
use super::limit::Budget;
use super::lookahead::{Lookaheads, Prediction, Slot};
use super::precedence::Contest;
use super::set::{self, IdSet};
use super::{Automaton, State, StateId, TerminalSet};
use crate::bnf::{Bnf, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::id::{Id, IdVec};

/// The kernel items whose lookaheads pass to one reduction, in this state or a later one.
pub(crate) type Lane = IdSet<Slot>;

/// A way in which merging two contexts of a state could change an action.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hazard {
    /// The reduction removes a shift, so it must get the terminal from both contexts or neither.
    Override(Lane),
    /// Two reductions must not get the terminal, one from each context.
    Clash(Lane, Lane),
}

/// Where the lookahead in each slot of a state comes from.
pub(crate) struct Origins {
    /// The terminals that it has in every context.
    always: Vec<TerminalSet>,
    /// The kernel items that it takes the rest from.
    lanes: Vec<Lane>,
}

/// The hazards of each LR(0) state, with the terminals that they concern.
pub(super) struct Lanes<'a> {
    bnf: &'a Bnf,
    firsts: &'a Firsts,
    states: &'a IdVec<StateId, State>,
    origins: IdVec<StateId, Option<Origins>>,
    pub(super) hazards: IdVec<StateId, BTreeMap<Hazard, TerminalSet>>,
}

pub(super) fn trace<'a>(
    bnf: &'a Bnf,
    firsts: &'a Firsts,
    automaton: &'a Automaton,
    lookaheads: Lookaheads,
    contests: &IdVec<StateId, Vec<Contest>>,
    budget: &mut Budget,
) -> Result<Lanes<'a>, Box<Diagnostic>> {
    let states = &automaton.states;
    let (origins, hazards) = (states.map(|_| None), states.map(|_| BTreeMap::new()));
    let mut lanes = Lanes { bnf, firsts, states, origins, hazards };
    let mut pending = VecDeque::new();
    for (id, state) in states.entries() {
        for (hazard, terminals) in own_hazards(bnf, state, &contests[id], budget)? {
            pending.extend(lanes.annotate(id, &hazard, terminals, &lookaheads));
        }
    }
    let predecessors = if pending.is_empty() { IdVec::default() } else { automaton.predecessors() };
    while let Some((id, hazard, terminals)) = pending.pop_front() {
        let steps = (32 + 8 * hazard.slots().count()) * predecessors[id].len();
        budget.spend(steps, bnf, &states[id].kernel)?;
        for &before in &predecessors[id] {
            let hazard =
                hazard.map(&mut |lane| states[before].slots_before(bnf, &states[id], lane));
            pending.extend(lanes.annotate(before, &hazard, terminals.clone(), &lookaheads));
        }
    }
    Ok(lanes)
}

/// The hazards among a state's own actions. Their lanes are the slots of the reductions.
fn own_hazards(
    bnf: &Bnf,
    state: &State,
    contests: &[Contest],
    budget: &mut Budget,
) -> Result<Vec<(Hazard, TerminalSet)>, Box<Diagnostic>> {
    let lane = |production| Lane::from_iter([state.slot_of_reduction(bnf, production)]);
    let mut hazards = Vec::new();
    for (slot, terminals) in overrides(bnf, state, contests) {
        hazards.push((Hazard::Override(Lane::from_iter([slot])), terminals));
    }
    for (index, later) in state.reductions.iter().enumerate() {
        for earlier in &state.reductions[..index] {
            let shared = earlier.lookahead.and(&later.lookahead);
            budget.spend(if shared.is_empty() { 2 } else { 64 }, bnf, &state.kernel)?;
            if !shared.is_empty() {
                let hazard = Hazard::Clash(lane(earlier.production), lane(later.production));
                hazards.push((hazard, shared));
            }
        }
    }
    Ok(hazards)
}

/// The slot of each reduction that removes shifts, with their terminals.
pub(super) fn overrides(
    bnf: &Bnf,
    state: &State,
    contests: &[Contest],
) -> Vec<(Slot, TerminalSet)> {
    let of_reduction = |contests: &[Contest]| {
        let won = contests.iter().filter(|contest| contest.removes_shift());
        let terminals: TerminalSet = won.map(|contest| contest.terminal).collect();
        let slot = state.slot_of_reduction(bnf, contests[0].production);
        (!terminals.is_empty()).then_some((slot, terminals))
    };
    contests.chunk_by(|a, b| a.production == b.production).filter_map(of_reduction).collect()
}

impl Lanes<'_> {
    /// Restates a hazard on any slots of a state as one on its kernel, and records it. Returns
    /// the part that is new.
    fn annotate(
        &mut self,
        id: StateId,
        hazard: &Hazard,
        mut terminals: TerminalSet,
        lookaheads: &Lookaheads,
    ) -> Option<(StateId, Hazard, TerminalSet)> {
        let origins = self.origins(id);
        let mut possible = TerminalSet::default();
        let hazard = hazard.map(&mut |slots| {
            let mut lane = Lane::default();
            for slot in slots.iter() {
                // What a reduction gets in every context, no merge can bring to it.
                terminals = terminals.without(&origins.always[slot.index()]);
                lane.add(&origins.lanes[slot.index()]);
            }
            possible.add(&gather(&lane, lookaheads.of(id)));
            lane
        });
        let terminals = terminals.and(&possible);
        if terminals.is_empty() {
            return None;
        }
        let known = self.hazards[id].entry(hazard.clone()).or_default();
        let new = terminals.without(known);
        known.add(&new).then_some((id, hazard, new))
    }

    pub(super) fn origins(&mut self, id: StateId) -> &Origins {
        self.origins[id]
            .get_or_insert_with(|| Origins::new(self.bnf, self.firsts, &self.states[id]))
    }
}

impl Origins {
    pub(crate) fn new(bnf: &Bnf, firsts: &Firsts, state: &State) -> Self {
        let mut always = vec![TerminalSet::default(); state.slot_count()];
        let mut lanes = vec![Lane::default(); state.slot_count()];
        let mut includes = vec![Vec::new(); state.slot_count()];
        for (index, lane) in lanes[..state.kernel.len()].iter_mut().enumerate() {
            lane.insert(Slot::new(index));
        }
        for Prediction { by, of, tail } in state.predictions(bnf, firsts) {
            always[of.index()].add(&tail.first);
            if tail.nullable {
                includes[of.index()].push(by.index());
            }
        }
        set::close(&mut always, &includes);
        set::close(&mut lanes, &includes);
        Self { always, lanes }
    }

    /// The kernel items that could pass a terminal to any of `slots`, unless one always has it.
    pub(crate) fn lane(&self, slots: &Lane, terminal: TerminalId) -> Option<Lane> {
        let mut lane = Lane::default();
        for slot in slots.iter() {
            if self.always[slot.index()].contains(terminal) {
                return None;
            }
            lane.add(&self.lanes[slot.index()]);
        }
        Some(lane)
    }

    /// The lookahead in a slot, given those of the kernel.
    pub(super) fn lookahead(&self, slot: Slot, kernel: &[TerminalSet]) -> TerminalSet {
        let mut lookahead = gather(&self.lanes[slot.index()], kernel);
        lookahead.add(&self.always[slot.index()]);
        lookahead
    }
}

impl Hazard {
    fn map(&self, convert: &mut dyn FnMut(&Lane) -> Lane) -> Self {
        match self {
            Self::Override(lane) => Self::Override(convert(lane)),
            Self::Clash(first, second) => Self::Clash(convert(first), convert(second)),
        }
    }

    /// The kernel items in any of its lanes.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        let (Self::Override(first) | Self::Clash(first, _)) = self;
        let (Self::Override(last) | Self::Clash(_, last)) = self;
        first.iter().chain(last.iter())
    }

    /// Whether two contexts, with these kernel lookaheads, may be merged.
    pub(super) fn allows(&self, terminals: &TerminalSet, contexts: [&[TerminalSet]; 2]) -> bool {
        let passed = |lane| contexts.map(|kernel| gather(lane, kernel).and(terminals));
        match self {
            Self::Override(lane) => {
                let [a, b] = passed(lane);
                a == b
            }
            Self::Clash(first, second) => {
                let ([mut first_a, first_b], [mut second_a, second_b]) =
                    (passed(first), passed(second));
                let mut apart = first_a.and(&second_a);
                apart.add(&first_b.and(&second_b));
                first_a.add(&first_b);
                second_a.add(&second_b);
                first_a.and(&second_a) == apart
            }
        }
    }
}

/// All the terminals that a lane passes on.
fn gather(lane: &Lane, kernel: &[TerminalSet]) -> TerminalSet {
    let mut terminals = TerminalSet::default();
    for slot in lane.iter() {
        terminals.add(&kernel[slot.index()]);
    }
    terminals
}
