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
    /// Whether the lookahead has been read, and is known to be taken, after each reduction to a
    /// nonterminal. If not, it has been read after none.
    pub(super) ends_with_lookahead: IdVec<NonterminalId, bool>,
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
        // Recovery needs the stack as it was before any reduction on the wrong token.
        let recovers = bnf.recovers();
        let mut rows = Self { rows, ends_with_lookahead: bnf.nonterminals.map(|_| recovers), all };
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for state in automaton.states.ids() {
                if rows.on_entry(state) == Lookahead::Unread && !rows.reads(bnf, state) {
                    continue;
                }
                for &(_, step) in &rows.rows[state].moves {
                    if let Move::Reduce(production) = step {
                        let known =
                            &mut rows.ends_with_lookahead[bnf.productions[production].nonterminal];
                        is_changed |= !std::mem::replace(known, true);
                    }
                }
            }
        }
        rows
    }

    pub(super) fn on_entry(&self, state: StateId) -> Lookahead {
        match self.rows[state].symbol {
            Some(Symbol::Nonterminal(nonterminal)) if self.ends_with_lookahead[nonterminal] => {
                Lookahead::Checked
            }
            _ => Lookahead::Unread,
        }
    }

    /// Whether a state starts by reading the lookahead.
    pub(super) fn reads(&self, bnf: &Bnf, state: StateId) -> bool {
        let needs_none = matches!(self.rows[state].moves[..], [(terminals, Move::Reduce(production))] if {
            let production = &bnf.productions[production];
            terminals == self.all && !production.symbols.is_empty() && !self.ends_with_lookahead[production.nonterminal]
        });
        self.on_entry(state) == Lookahead::Unread && !needs_none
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
