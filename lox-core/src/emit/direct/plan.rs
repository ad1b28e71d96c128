//! Cuts the automaton into units, each of which becomes one piece of code.
//!
//! A unit starts with some state on top of the stack and chooses an arm by the lookahead. It ends
//! with a reduction that it has no handler for. Beside a unit for each state, there are two kinds
//! of part that several states can share, so that code grows with the grammar rather than with the
//! number of transitions:
//!
//! - a *rule* holds the arms that must all finish one nonterminal first, like a function of a
//!   recursive-descent parser;
//! - a *suffix* holds the arms that all extend the top values to one nonterminal, like the loop
//!   body of an operator-precedence parser.

use std::collections::HashMap;

use super::rows::{Move, Rows};
use super::{Mask, bit, bits};
use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use crate::id::{Id, IdVec, define_id};
use crate::lr::{Automaton, StateId};

/// With fewer arms than this, repeating them costs little and saves a dispatch.
const MIN_SUFFIX_ARMS: u32 = 10;

define_id! {
    /// A unit. Those of the states come first, under the states' own indices; a part comes after
    /// the parts that it enters.
    UnitId
}

pub(super) struct Plan {
    pub(super) units: IdVec<UnitId, Unit>,
    /// The unit of each start rule.
    pub(super) roots: Vec<UnitId>,
}

pub(super) struct Unit {
    pub(super) kind: Kind,
    /// The top state. A part has any one of those that share it.
    pub(super) state: StateId,
    pub(super) body: Body,
    /// The ways in which it can end, in order.
    pub(super) exits: Vec<Exit>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    State,
    Rule,
    Suffix,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Body {
    pub(super) arms: Vec<Arm>,
    /// What to push when a nonterminal is reduced onto the top state.
    pub(super) handlers: Vec<(NonterminalId, UnitId)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Arm {
    pub(super) terminals: Mask,
    pub(super) step: Step,
    /// Whether it holds the state's default reduction.
    pub(super) is_default: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Shift(TerminalId, UnitId),
    Reduce(ProductionId),
    Enter(UnitId),
}

/// A reduction that takes `pops` of the values which were on the stack when a unit began.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Exit {
    pub(super) nonterminal: NonterminalId,
    pub(super) pops: usize,
}

impl Plan {
    pub(super) fn new(bnf: &Bnf, automaton: &Automaton, rows: &Rows) -> Self {
        let unit =
            |state| Unit { kind: Kind::State, state, body: Body::default(), exits: Vec::new() };
        let units = automaton.states.ids().map(unit).collect();
        let roots = automaton.starts.iter().map(|&state| unit_of(state)).collect();
        let mut builder =
            Builder { bnf, automaton, rows, plan: Self { units, roots }, rules: HashMap::new() };
        for state in automaton.states.ids() {
            builder.plan.units[unit_of(state)].body = builder.state_body(state);
        }
        builder.share_suffixes();
        builder.plan.find_exits(bnf);
        builder.plan
    }

    /// The reductions that a step can end in, counting pops from before the step.
    pub(super) fn outcomes(&self, bnf: &Bnf, step: Step) -> Vec<Exit> {
        match step {
            Step::Shift(_, unit) => self.after_push(unit),
            Step::Enter(unit) => self.units[unit].exits.clone(),
            Step::Reduce(production) => vec![Exit::of(bnf, production)],
        }
    }

    /// The exits of a state's unit, counting pops from before that state was pushed.
    pub(super) fn after_push(&self, unit: UnitId) -> Vec<Exit> {
        self.units[unit].exits.iter().map(|exit| Exit { pops: exit.pops - 1, ..*exit }).collect()
    }

    fn find_exits(&mut self, bnf: &Bnf) {
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for id in self.units.ids().rev() {
                let body = &self.units[id].body;
                let mut pending: Vec<Exit> =
                    body.arms.iter().flat_map(|arm| self.outcomes(bnf, arm.step)).collect();
                let (mut exits, mut handled) = (Vec::new(), 0);
                while let Some(exit) = pending.pop() {
                    match body.handler(exit) {
                        Some(index) if handled & bit(index) == 0 => {
                            handled |= bit(index);
                            pending.extend(self.after_push(body.handlers[index].1));
                        }
                        None if !exits.contains(&exit) => exits.push(exit),
                        _ => {}
                    }
                }
                exits.sort();
                is_changed |= exits.len() > self.units[id].exits.len();
                self.units[id].exits = exits;
            }
        }
    }
}

impl Exit {
    pub(super) fn of(bnf: &Bnf, production: ProductionId) -> Self {
        let production = &bnf.productions[production];
        Self { nonterminal: production.nonterminal, pops: production.symbols.len() }
    }
}

impl Body {
    /// The index of the handler that takes over after a reduction, if there is one.
    pub(super) fn handler(&self, exit: Exit) -> Option<usize> {
        self.handlers.iter().position(|&(nonterminal, _)| exit == Exit { nonterminal, pops: 0 })
    }

    pub(super) fn terminals(&self) -> Mask {
        terminals(&self.arms)
    }
}

fn terminals(arms: &[Arm]) -> Mask {
    arms.iter().fold(0, |mask, arm| mask | arm.terminals)
}

fn unit_of(state: StateId) -> UnitId {
    UnitId::new(state.index())
}

struct Builder<'a> {
    bnf: &'a Bnf,
    automaton: &'a Automaton,
    rows: &'a Rows,
    plan: Plan,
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
        self.kernel_exits(target).fold((0, false), |(next, leaves), exit| {
            let goto = self.goto_bit(state, exit.nonterminal).filter(|_| exit.pops == 1);
            (next | goto.unwrap_or(0), leaves || goto.is_none())
        })
    }

    fn kernel_exits(&self, state: StateId) -> impl Iterator<Item = Exit> {
        let error = Symbol::Terminal(self.bnf.error());
        self.automaton.states[state].kernel.iter().filter_map(move |item| {
            let production = &self.bnf.productions[item.production];
            let exit = Exit { nonterminal: production.nonterminal, pops: item.dot };
            (!production.symbols[item.dot..].contains(&error)).then_some(exit)
        })
    }

    fn goto_bit(&self, state: StateId, nonterminal: NonterminalId) -> Option<Mask> {
        self.automaton.states[state]
            .gotos
            .binary_search_by_key(&nonterminal, |&(other, _)| other)
            .ok()
            .map(bit)
    }

    fn share_suffixes(&mut self) {
        // By what an arm ends in and the symbols that it takes: the arms, and the states that have them.
        let mut suffixes: Vec<((Exit, &[Symbol]), Vec<Arm>, Vec<(StateId, Mask)>)> = Vec::new();
        for state in self.automaton.states.ids() {
            for &arm in &self.plan.units[unit_of(state)].body.arms {
                let Some(key) = self.suffix_key(arm) else { continue };
                let index =
                    suffixes.iter().position(|suffix| suffix.0 == key).unwrap_or(suffixes.len());
                if index == suffixes.len() {
                    suffixes.push((key, Vec::new(), Vec::new()));
                }
                let (_, arms, users) = &mut suffixes[index];
                if terminals(arms) & arm.terminals == 0 {
                    arms.push(arm);
                }
                if arms.contains(&arm) {
                    let earlier = users
                        .pop_if(|(user, _)| *user == state)
                        .map_or(0, |(_, terminals)| terminals);
                    users.push((state, earlier | arm.terminals));
                }
            }
        }
        for (_, arms, users) in suffixes {
            if users.len() < 2 || terminals(&arms).count_ones() < MIN_SUFFIX_ARMS {
                continue;
            }
            let body = Body { arms, handlers: Vec::new() };
            let suffix = self.plan.units.push(Unit {
                kind: Kind::Suffix,
                state: users[0].0,
                body,
                exits: Vec::new(),
            });
            for (state, terminals) in users {
                let arms = &mut self.plan.units[unit_of(state)].body.arms;
                arms.retain(|arm| arm.terminals & terminals == 0);
                arms.insert(0, Arm { terminals, step: Step::Enter(suffix), is_default: false });
            }
        }
    }
}

impl<'a> Builder<'a> {
    fn suffix_key(&self, arm: Arm) -> Option<(Exit, &'a [Symbol])> {
        let Step::Shift(_, unit) = arm.step else { return None };
        let target = self.plan.units[unit].state;
        let exit = self.kernel_exits(target).next().filter(|exit| exit.pops > 1)?;
        let longest = self.automaton.states[target].kernel.iter().max_by_key(|item| item.dot)?;
        let taken = &self.bnf.productions[longest.production].symbols
            [longest.dot - exit.pops..longest.dot - 1];
        self.kernel_exits(target).all(|other| other == exit).then_some((exit, taken))
    }
}
