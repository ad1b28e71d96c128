//! Each state's actions as direct code sees them, and when it reads the lookahead.
//!
//! Direct code never shifts `@error`, so that terminal is in no mask here.

use super::{Mask, bit};
use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol, TerminalId};
use crate::id::{Id, IdVec};
use crate::lr::{Automaton, StateId};
use crate::tables::default_reduction;

pub(super) struct Rows {
    pub(super) rows: IdVec<StateId, Row>,
    /// What is known after each reduction to a nonterminal. If one reads the lookahead, all do.
    pub(super) after: IdVec<NonterminalId, Lookahead>,
    recovers: bool,
    /// Every token, and the end of the input.
    pub(super) all: Mask,
}

pub(super) struct Row {
    /// Disjoint. The default reduction comes last, with every terminal that is not rejected.
    pub(super) moves: Vec<(Mask, Move)>,
    pub(super) has_default: bool,
    /// The terminals that can come here in some context.
    pub(super) expected: Mask,
    /// The symbol that leads here, unless this is a first state.
    pub(super) symbol: Option<Symbol>,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    Shift(TerminalId, StateId),
    Reduce(ProductionId),
}

/// What is known about the lookahead at a place in the code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookahead {
    Unread,
    Read,
    /// Read, and sure to be shifted after any reductions.
    Checked,
}

impl Rows {
    pub(super) fn new(bnf: &Bnf, automaton: &Automaton) -> Self {
        let all = bit(bnf.error().index()) - 1;
        let rows = automaton.states.ids().map(|state| row(bnf, automaton, state, all)).collect();
        let after = bnf.nonterminals.map(|_| Lookahead::Unread);
        let mut rows = Self { rows, after, all, recovers: bnf.recovers() };
        // First which nonterminals end with a lookahead, and then which of those have checked it.
        while rows.spread(bnf, &|rows, state, _| {
            (rows.in_state(bnf, state) != Lookahead::Unread).then_some(Lookahead::Checked)
        }) {}
        while rows.spread(bnf, &|rows, state, known| {
            let is_checked =
                rows.in_state(bnf, state) == Lookahead::Checked || rows.decides(bnf, state);
            (known == Lookahead::Checked && !is_checked).then_some(Lookahead::Read)
        }) {}
        rows
    }

    /// Updates the nonterminal of each reduction, and returns whether any has changed.
    fn spread(
        &mut self,
        bnf: &Bnf,
        update: &dyn Fn(&Self, StateId, Lookahead) -> Option<Lookahead>,
    ) -> bool {
        let mut is_changed = false;
        for state in self.rows.ids() {
            for &(_, step) in &self.rows[state].moves {
                let Move::Reduce(production) = step else { continue };
                let nonterminal = bnf.productions[production].nonterminal;
                if let Some(new) = update(self, state, self.after[nonterminal]) {
                    is_changed |= std::mem::replace(&mut self.after[nonterminal], new) != new;
                }
            }
        }
        is_changed
    }

    pub(super) fn on_entry(&self, state: StateId) -> Lookahead {
        match self.rows[state].symbol {
            Some(Symbol::Nonterminal(nonterminal)) => self.after[nonterminal],
            _ => Lookahead::Unread,
        }
    }

    /// What is known once a state has read the lookahead, if it needs to.
    pub(super) fn in_state(&self, bnf: &Bnf, state: StateId) -> Lookahead {
        match self.on_entry(state) {
            Lookahead::Unread if self.decides(bnf, state) => Lookahead::Read,
            known => known,
        }
    }

    /// Whether what a state does depends on the lookahead. A state with just one reduction need not
    /// look, unless recovery may want the stack as it was before.
    pub(super) fn decides(&self, bnf: &Bnf, state: StateId) -> bool {
        let has_no_choice = match self.rows[state].moves[..] {
            [(terminals, Move::Reduce(production))] => {
                terminals == self.all && !bnf.productions[production].symbols.is_empty()
            }
            _ => false,
        };
        self.recovers || !has_no_choice
    }
}

fn row(bnf: &Bnf, automaton: &Automaton, id: StateId, all: Mask) -> Row {
    let state = &automaton.states[id];
    let mask = |terminals: &mut dyn Iterator<Item = TerminalId>| {
        terminals.fold(0, |mask, terminal| mask | bit(terminal.index())) & all
    };
    let shifts = state.shifts.iter().filter(|&&(terminal, _)| terminal != bnf.error());
    let mut moves: Vec<(Mask, Move)> = shifts
        .map(|&(terminal, target)| (bit(terminal.index()), Move::Shift(terminal, target)))
        .collect();
    let default = default_reduction(bnf, state);
    let mut expected = 0;
    for reduction in &state.reductions {
        let terminals = mask(&mut reduction.lookahead.iter());
        expected |= terminals;
        if terminals != 0 && Some(reduction.production) != default {
            moves.push((terminals, Move::Reduce(reduction.production)));
        }
    }
    let explicit = moves.iter().fold(0, |mask, &(terminals, _)| mask | terminals);
    let rest = all & !explicit & !mask(&mut state.rejected.iter().copied());
    let default = default.filter(|_| rest != 0);
    moves.extend(default.map(|production| (rest, Move::Reduce(production))));
    let item = state.kernel[0];
    let symbol = item.dot.checked_sub(1).map(|last| bnf.productions[item.production].symbols[last]);
    Row { moves, has_default: default.is_some(), expected: expected | explicit, symbol }
}
