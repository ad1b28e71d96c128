//! The lookaheads of an automaton's items, over all the paths that lead to each state.
//!
//! On the LR(0) automaton they are those of LALR(1). Unlike DeRemer and Pennello, we solve for
//! kernel items as well as gotos, because splitting needs those too.

use super::first::{Firsts, Tail};
use super::limit::Budget;
use super::{Automaton, Item, Lane, State, StateId, TerminalSet, set};
use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::id::{Id, IdVec, define_id};

define_id! {
    /// A place for a lookahead in a state: each kernel item, and then each goto. All the items that
    /// predict one nonterminal share the slot of its goto.
    Slot
}

/// The lookahead in every slot of every state.
pub(super) struct Lookaheads {
    first_slot: IdVec<StateId, usize>,
    sets: Vec<TerminalSet>,
}

/// An item whose dot is before a nonterminal.
pub(super) struct Prediction<'a> {
    /// The item's slot.
    pub(super) by: Slot,
    /// The nonterminal's slot.
    pub(super) of: Slot,
    /// What follows the nonterminal in the item.
    pub(super) tail: &'a Tail,
}

/// Computes the lookaheads, and gives every reduction its own.
pub(super) fn assign(
    bnf: &Bnf,
    firsts: &Firsts,
    automaton: &mut Automaton,
    budget: &mut Budget,
) -> Result<Lookaheads, Box<Diagnostic>> {
    let states = &automaton.states;
    let mut slot_count = 0;
    let first_slot = states.map(|state| {
        slot_count += state.slot_count();
        slot_count - state.slot_count()
    });
    let mut sets = vec![TerminalSet::default(); slot_count];
    let mut includes = vec![Vec::new(); slot_count];
    let includes = includes.as_mut_slice();
    for &start in &automaton.starts {
        sets[first_slot[start]].insert(bnf.end());
    }
    // A search for each keyword of each state would be most of the work on a large grammar.
    let mut goto_slot = bnf.nonterminals.map(|_| 0);
    for (id, state) in states.entries() {
        let base = first_slot[id];
        let predictions = state.predictions(bnf, firsts);
        let mut unions = 2 * predictions.len();
        for Prediction { by, of, tail } in predictions {
            sets[base + of.index()].add(&tail.first);
            if tail.nullable {
                includes[base + of.index()].push(base + by.index());
            }
        }
        for (index, &(nonterminal, _)) in state.gotos.iter().enumerate() {
            goto_slot[nonterminal] = state.kernel.len() + index;
        }
        state.for_each_target(&mut |target| {
            let kernel = states[target].kernel.as_slice();
            let mut index = 0;
            while index < kernel.len() {
                let item = kernel[index];
                let source = if item.dot == 1 && state.kernel.as_slice()[0].dot > 0 {
                    goto_slot[bnf.productions[item.production].nonterminal]
                } else {
                    state.slot_before(bnf, item).index()
                };
                includes[first_slot[target] + index].push(base + source);
                index += 1;
            }
            unions += kernel.len();
        });
        budget.spend(unions, bnf, &state.kernel)?;
    }
    set::close(&mut sets, includes);

    let lookaheads = Lookaheads { first_slot, sets };
    for id in automaton.states.ids() {
        let state = &mut automaton.states[id];
        for index in 0..state.reductions.len() {
            let slot = state.slot_of_reduction(bnf, state.reductions[index].production);
            state.reductions[index].lookahead = lookaheads.of(id)[slot.index()].clone();
        }
    }
    Ok(lookaheads)
}

impl Lookaheads {
    /// A list that starts with the lookaheads of the state's slots.
    pub(super) fn of(&self, state: StateId) -> &[TerminalSet] {
        &self.sets[self.first_slot[state]..]
    }
}

impl State {
    pub(super) fn slot_count(&self) -> usize {
        self.kernel.len() + self.gotos.len()
    }

    /// The slot that a kernel item of a following state gets its lookahead from.
    pub(super) fn slot_before(&self, bnf: &Bnf, item: Item) -> Slot {
        self.slot(bnf, Item { dot: item.dot - 1, ..item })
    }

    /// The same for each kernel item in a lane of the following state `next`.
    pub(crate) fn slots_before(&self, bnf: &Bnf, next: &Self, lane: &Lane) -> Lane {
        lane.iter().map(|slot| self.slot_before(bnf, next.kernel[slot.index()])).collect()
    }

    pub(crate) fn slot_of_reduction(&self, bnf: &Bnf, production: ProductionId) -> Slot {
        self.slot(bnf, Item::complete(bnf, production))
    }

    fn slot(&self, bnf: &Bnf, item: Item) -> Slot {
        match self.kernel.binary_search(&item) {
            Ok(index) => Slot::new(index),
            Err(_) => self.goto_slot(bnf.productions[item.production].nonterminal),
        }
    }

    fn goto_slot(&self, nonterminal: NonterminalId) -> Slot {
        let gotos = self.gotos.as_slice();
        let (mut low, mut high) = (0, gotos.len());
        while low < high {
            let middle = (low + high) / 2;
            if gotos[middle].0.index() < nonterminal.index() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Slot::new(self.kernel.len() + low)
    }

    /// How lookaheads pass between the slots of this state.
    pub(super) fn predictions<'a>(&self, bnf: &Bnf, firsts: &'a Firsts) -> Vec<Prediction<'a>> {
        let mut predictions = Vec::new();
        let mut visit = |slot: usize, item: Item| {
            if let Some(Symbol::Nonterminal(next)) = item.next(bnf) {
                let tail = firsts.tail(item.advanced());
                predictions.push(Prediction {
                    by: Slot::new(slot),
                    of: self.goto_slot(next),
                    tail,
                });
            }
        };
        for (index, &item) in self.kernel.iter().enumerate() {
            visit(index, item);
        }
        for (index, &(nonterminal, _)) in self.gotos.iter().enumerate() {
            for &item in &firsts.predicting[nonterminal] {
                visit(self.kernel.len() + index, item);
            }
        }
        predictions
    }
}
