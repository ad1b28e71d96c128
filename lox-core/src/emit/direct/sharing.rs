//! Decides which units are functions. The others are written out where they are used.
//!
//! A unit with one use is written out, and so is a small one with several: a token that is read
//! and matched in one function costs one branch rather than two.

use super::plan::{Kind, Plan, Step, Unit, UnitId};
use crate::id::IdVec;

/// How many arms the copies of one rule may have in all.
const MAX_COPIED_ARMS: usize = 64;

pub(super) fn choose_functions(plan: &Plan) -> IdVec<UnitId, bool> {
    let mut uses = plan.units.map(|_| 0_usize);
    let mut is_reached = plan.units.map(|_| false);
    let mut pending = plan.roots.clone();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            pending.extend(plan.units[id].children());
        }
    }
    let of_states =
        plan.units.entries().filter(|(id, unit)| is_reached[*id] && unit.kind == Kind::State);
    of_states.flat_map(|(_, unit)| unit.children()).for_each(|child| uses[child] += 1);

    // Backwards, a part comes after every unit that enters it, and before the states.
    let mut is_function = plan.units.map(|_| false);
    for (id, unit) in plan.units.entries().rev().filter(|(id, _)| is_reached[*id]) {
        let is_copied = unit.is_leaf()
            || weight(plan, unit).is_some_and(|weight| weight * uses[id] <= MAX_COPIED_ARMS);
        is_function[id] = uses[id] > 1 && !is_copied;
        if unit.kind != Kind::State {
            let copies = if is_function[id] { 1 } else { uses[id] };
            unit.children().for_each(|child| uses[child] += copies);
        }
    }
    is_function
}

/// The number of arms in a copy, for a rule that has no loop of its own to lose.
fn weight(plan: &Plan, unit: &Unit) -> Option<usize> {
    if unit.kind != Kind::Rule
        || !unit.body.handlers.iter().all(|&(_, handler)| plan.units[handler].is_leaf())
    {
        return None;
    }
    let arms = unit.body.arms.iter().map(|arm| match arm.step {
        Step::Enter(part) => weight(plan, &plan.units[part]).unwrap_or(1),
        Step::Shift(..) | Step::Reduce(_) => 1,
    });
    Some(arms.sum::<usize>() + unit.body.handlers.len())
}

impl Unit {
    /// Whether it does nothing but one reduction.
    pub(super) fn is_leaf(&self) -> bool {
        self.body.arms.len() <= 1 && self.children().next().is_none()
    }

    fn children(&self) -> impl Iterator<Item = UnitId> {
        let steps = self.body.arms.iter().filter_map(|arm| match arm.step {
            Step::Shift(_, unit) | Step::Enter(unit) => Some(unit),
            Step::Reduce(_) => None,
        });
        steps.chain(self.body.handlers.iter().map(|&(_, unit)| unit))
    }
}
