//! Fills in the unit of each state, and moves arms that must finish one nonterminal into a shared rule.
//!
//! Within a state, reductions lead from goto to goto until one pops the state. Arms make a rule
//! where all their paths pass one goto: where it post-dominates them.

use std::collections::HashMap;

use super::plan::{Arm, Body, Kind, Plan, Step, Unit, UnitId, kernel_exits, unit_of};
use super::rows::{Move, Rows};
use super::{Mask, bit, bits};
use crate::bnf::{Bnf, NonterminalId};
use crate::lr::{Automaton, StateId};

pub(super) fn fill(plan: &mut Plan, bnf: &Bnf, automaton: &Automaton, rows: &Rows) {
    let mut builder = Builder { bnf, automaton, rows, plan, rules: HashMap::new() };
    for state in automaton.states.ids() {
        builder.plan.units[unit_of(state)].body = builder.state_body(state);
    }
}

struct Builder<'a> {
    bnf: &'a Bnf,
    automaton: &'a Automaton,
    rows: &'a Rows,
    plan: &'a mut Plan,
    rules: HashMap<(NonterminalId, Body), UnitId>,
}

/// The left corners of one state. Masks are over its gotos.
struct Corners {
    state: StateId,
    /// For each goto, those that can be taken next from the same state.
    next: Vec<Mask>,
    /// For each goto, those that must be taken before the state is left: its post-dominators.
    certain: Vec<Mask>,
}

/// An arm, with the gotos that can be taken right after it and those that must be.
#[derive(Clone, Copy)]
struct Opening {
    arm: Arm,
    next: Mask,
    certain: Mask,
}

impl Builder<'_> {
    fn state_body(&mut self, state: StateId) -> Body {
        let gotos = &self.automaton.states[state].gotos;
        let landings: Vec<(Mask, bool)> =
            gotos.iter().map(|&(_, target)| self.landings(state, target)).collect();
        let mut certain = vec![Mask::MAX; gotos.len()];
        let meet = |certain: &[Mask], (next, leaves): (Mask, bool)| {
            if leaves || next == 0 {
                0
            } else {
                bits(next).fold(Mask::MAX, |mask, goto| mask & certain[goto])
            }
        };
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for (goto, &landing) in landings.iter().enumerate() {
                let new = bit(goto) | meet(&certain, landing);
                is_changed |= std::mem::replace(&mut certain[goto], new) != new;
            }
        }
        // From some gotos only `@error` leads out, and nothing is certain.
        for (goto, mask) in certain.iter_mut().enumerate().filter(|(_, mask)| **mask == Mask::MAX) {
            *mask = bit(goto);
        }

        let row = &self.rows.rows[state];
        let openings = row.moves.iter().enumerate().map(|(index, &(terminals, step))| {
            let (step, landing) = match step {
                Move::Shift(terminal, target) => {
                    (Step::Shift(terminal, unit_of(target)), self.landings(state, target))
                }
                Move::Reduce(id) => {
                    let production = &self.bnf.productions[id];
                    let goto = self
                        .goto_bit(state, production.nonterminal)
                        .filter(|_| production.symbols.is_empty());
                    (Step::Reduce(id), (goto.unwrap_or(0), goto.is_none()))
                }
            };
            let arm = Arm {
                terminals,
                step,
                is_default: row.has_default && index + 1 == row.moves.len(),
            };
            Opening { arm, next: landing.0, certain: meet(&certain, landing) }
        });
        let openings: Vec<Opening> = openings.collect();
        let corners =
            Corners { state, next: landings.iter().map(|&(next, _)| next).collect(), certain };
        self.body(&corners, &openings, None)
    }

    /// The code for some arms of a state, up to the first reduction to the goto `goal`.
    fn body(&mut self, corners: &Corners, openings: &[Opening], goal: Option<usize>) -> Body {
        let beyond = goal.map_or(0, |goal| corners.certain[goal]);
        let outermost = |opening: &Opening| {
            bits(opening.certain & !beyond).min_by_key(|&goto| corners.certain[goto].count_ones())
        };
        let rules: Vec<Option<usize>> = openings.iter().map(outermost).collect();
        let (mut arms, mut reached) = (Vec::new(), 0);
        for (index, opening) in openings.iter().enumerate() {
            let group: Vec<Opening> = (0..rules.len())
                .filter(|&other| rules[other] == rules[index])
                .map(|other| openings[other])
                .collect();
            match rules[index] {
                Some(rule) if rules[..index].contains(&Some(rule)) => {}
                Some(rule) if group.len() > 1 || opening.next != bit(rule) => {
                    arms.push(self.rule_arm(corners, &group, rule));
                    reached |= bit(rule);
                }
                _ => {
                    arms.push(opening.arm);
                    reached |= opening.next;
                }
            }
        }
        let (excluded, mut handled) = (goal.map_or(0, bit), 0);
        while let Some(goto) = bits(reached & !handled & !excluded).next() {
            handled |= bit(goto);
            reached |= corners.next[goto];
        }
        let gotos = &self.automaton.states[corners.state].gotos;
        Body {
            arms,
            handlers: bits(handled).map(|goto| (gotos[goto].0, unit_of(gotos[goto].1))).collect(),
        }
    }

    fn rule_arm(&mut self, corners: &Corners, group: &[Opening], rule: usize) -> Arm {
        let mut body = self.body(corners, group, Some(rule));
        let (terminals, is_default) =
            (body.terminals(), body.arms.iter().any(|arm| arm.is_default));
        // What is left for the default differs from state to state, and must not prevent sharing.
        if let Some(default) = body.arms.iter_mut().find(|arm| arm.is_default) {
            default.terminals |= self.rows.all & !terminals;
        }
        let (state, units) = (corners.state, &mut self.plan.units);
        let key = (self.automaton.states[state].gotos[rule].0, body);
        let unit = self.rules.entry(key).or_insert_with_key(|(_, body)| {
            units.push(Unit { kind: Kind::Rule, state, body: body.clone(), exits: Vec::new() })
        });
        Arm { terminals, step: Step::Enter(*unit), is_default }
    }

    /// The gotos of `state` that can follow a transition to `target`, and whether a reduction may
    /// pop `state` instead.
    fn landings(&self, state: StateId, target: StateId) -> (Mask, bool) {
        kernel_exits(self.bnf, &self.automaton.states[target]).fold(
            (0, false),
            |(next, leaves), exit| {
                let goto = self.goto_bit(state, exit.nonterminal).filter(|_| exit.pops == 1);
                (next | goto.unwrap_or(0), leaves || goto.is_none())
            },
        )
    }

    fn goto_bit(&self, state: StateId, nonterminal: NonterminalId) -> Option<Mask> {
        self.automaton.states[state]
            .gotos
            .binary_search_by_key(&nonterminal, |&(other, _)| other)
            .ok()
            .map(bit)
    }
}
