//! Moves arms that many states repeat, such as those of binary operators, into one shared suffix.

use super::Mask;
use super::plan::{Arm, Body, Exit, Kind, Plan, Step, Unit, kernel_exits, unit_of};
use crate::bnf::{Bnf, Symbol};
use crate::lr::{Automaton, State, StateId};

/// With fewer arms than this, repeating them costs little and saves a dispatch.
const MIN_ARMS: usize = 10;

/// The one reduction that an arm can end in, and the symbols below its token that this pops.
type Ending<'a> = (Exit, &'a [Symbol]);

struct Suffix<'a> {
    ending: Ending<'a>,
    body: Body,
    /// The states that have some of its arms, and for which terminals.
    users: Vec<(StateId, Mask)>,
}

pub(super) fn share(plan: &mut Plan, bnf: &Bnf, automaton: &Automaton) {
    let mut suffixes: Vec<Suffix> = Vec::new();
    for state in automaton.states.ids() {
        for &arm in &plan.units[unit_of(state)].body.arms {
            let Step::Shift(_, unit) = arm.step else { continue };
            let Some(ending) = ending(bnf, &automaton.states[plan.units[unit].state]) else {
                continue;
            };
            let index =
                suffixes.iter().position(|suffix| suffix.ending == ending).unwrap_or_else(|| {
                    suffixes.push(Suffix { ending, body: Body::default(), users: Vec::new() });
                    suffixes.len() - 1
                });
            suffixes[index].offer(state, arm);
        }
    }
    suffixes.retain(|suffix| suffix.users.len() > 1 && suffix.body.arms.len() >= MIN_ARMS);
    for Suffix { body, users, .. } in suffixes {
        let suffix = plan.units.push(Unit {
            kind: Kind::Suffix,
            state: users[0].0,
            body,
            exits: Vec::new(),
        });
        for (state, terminals) in users {
            let arms = &mut plan.units[unit_of(state)].body.arms;
            arms.retain(|arm| arm.terminals & terminals == 0);
            arms.insert(0, Arm { terminals, step: Step::Enter(suffix), is_default: false });
        }
    }
}

impl Suffix<'_> {
    /// Takes a state's arm, unless its terminal already leads to another state.
    fn offer(&mut self, state: StateId, arm: Arm) {
        if self.body.terminals() & arm.terminals == 0 {
            self.body.arms.push(arm);
        }
        if self.body.arms.contains(&arm) {
            let earlier =
                self.users.pop_if(|(user, _)| *user == state).map_or(0, |(_, terminals)| terminals);
            self.users.push((state, earlier | arm.terminals));
        }
    }
}

fn ending<'a>(bnf: &'a Bnf, target: &State) -> Option<Ending<'a>> {
    let exit = kernel_exits(bnf, target).next().filter(|exit| exit.pops > 1)?;
    let known = target.top_symbols(bnf);
    let popped = &known[known.len() - exit.pops..known.len() - 1];
    kernel_exits(bnf, target).all(|other| other == exit).then_some((exit, popped))
}
