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

use super::rows::Rows;
use super::{Mask, bit, rules, suffixes};
use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use crate::id::{Id, IdVec, define_id};
use crate::lr::{Automaton, State, StateId};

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
        let mut plan = Self { units, roots };
        rules::fill(&mut plan, bnf, automaton, rows);
        suffixes::share(&mut plan, bnf, automaton);
        plan.find_exits(bnf);
        plan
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
        self.arms.iter().fold(0, |mask, arm| mask | arm.terminals)
    }
}

/// The reductions that a state's items lead to without `@error`.
pub(super) fn kernel_exits(bnf: &Bnf, state: &State) -> impl Iterator<Item = Exit> {
    let error = Symbol::Terminal(bnf.error());
    state.kernel.iter().filter_map(move |item| {
        let production = &bnf.productions[item.production];
        let exit = Exit { nonterminal: production.nonterminal, pops: item.dot };
        (!production.symbols[item.dot..].contains(&error)).then_some(exit)
    })
}

pub(super) fn unit_of(state: StateId) -> UnitId {
    UnitId::new(state.index())
}
