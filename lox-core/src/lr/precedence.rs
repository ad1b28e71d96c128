//! Settles shift/reduce conflicts by qualifiers and token levels.
//!
//! A verdict depends on a state's kernel alone, so all states with one kernel share theirs. Two
//! reductions on one terminal are never settled.

use std::cmp::Ordering;

use super::limit::Budget;
use super::{Automaton, Outcome, Reduction, Settlement, State, StateId, TerminalSet};
use crate::bnf::{Bnf, ProductionId, Symbol, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Associativity, Grammar, Precedence};
use crate::id::IdVec;

/// The most conflicts that are kept. More would take time and memory, and tell the user no more.
const MAX_CONFLICTS: usize = 20_000;

/// The steps that it takes to judge or settle a [`Contest`].
pub(super) const CONTEST_STEPS: usize = 16;

/// A terminal that a state may both shift and reduce on.
pub(super) struct Contest {
    pub(super) production: ProductionId,
    pub(super) terminal: TerminalId,
    verdict: Result<Verdict, Unsettled>,
}

#[derive(Clone, Copy)]
struct Verdict {
    outcome: Outcome,
    reduce: Precedence,
    shift: Precedence,
}

/// Why precedence does not settle a shift/reduce conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unsettled {
    /// One side has no level.
    NoLevel,
    /// All productions have qualifiers, but are not in one rule.
    DifferentRules,
    /// The shifting productions are at different levels.
    ShiftsDisagree,
    /// The levels tie, and the associativities differ.
    MixedTie,
}

/// A choice that is left open. The automaton keeps both actions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) state: StateId,
    pub(crate) terminal: TerminalId,
    /// The production that may be reduced.
    pub(crate) production: ProductionId,
    pub(crate) rival: Rival,
}

/// The other action in a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rival {
    Shift(Unsettled),
    Reduce(ProductionId),
}

impl Contest {
    /// Whether the shift is lost wherever the reduction has this terminal in its lookahead.
    pub(super) fn removes_shift(&self) -> bool {
        self.verdict.is_ok_and(|verdict| verdict.outcome != Outcome::Shift)
    }
}

/// The contests of each state.
pub(super) fn contests(
    grammar: &Grammar,
    bnf: &Bnf,
    automaton: &Automaton,
    budget: &mut Budget,
) -> Result<IdVec<StateId, Vec<Contest>>, Box<Diagnostic>> {
    let of_state = |state: &State| {
        let mut contests = Vec::new();
        if state.reductions.is_empty() {
            return Ok(contests);
        }
        let shifted: TerminalSet = state.shifts.iter().map(|&(terminal, _)| terminal).collect();
        for &Reduction { production, ref lookahead } in &state.reductions {
            for terminal in lookahead.and(&shifted).iter() {
                let shifting = automaton.shifting(state, terminal);
                budget.spend(CONTEST_STEPS + shifting.len(), bnf, &state.kernel)?;
                let verdict = judge(grammar, bnf, production, terminal, &shifting);
                contests.push(Contest { production, terminal, verdict });
            }
        }
        Ok(contests)
    };
    automaton.states.iter().map(of_state).collect()
}

fn judge(
    grammar: &Grammar,
    bnf: &Bnf,
    reducing: ProductionId,
    terminal: TerminalId,
    shifting: &[ProductionId],
) -> Result<Verdict, Unsettled> {
    if let Some(shift) = token_level(grammar, bnf, terminal) {
        let reduce = production_level(grammar, bnf, reducing).ok_or(Unsettled::NoLevel)?;
        return Ok(compare(reduce, shift));
    }
    let reducing = &bnf.productions[reducing];
    let reduce = reducing.precedence.ok_or(Unsettled::NoLevel)?;
    let qualifiers = shifting.iter().map(|&id| bnf.productions[id].precedence);
    let qualifiers: Vec<_> = qualifiers.collect::<Option<_>>().ok_or(Unsettled::NoLevel)?;
    let &shift = qualifiers.first().ok_or(Unsettled::NoLevel)?;
    if shifting.iter().any(|&id| bnf.productions[id].nonterminal != reducing.nonterminal) {
        Err(Unsettled::DifferentRules)
    } else if qualifiers.iter().any(|other| other.level != shift.level) {
        Err(Unsettled::ShiftsDisagree)
    } else if reduce.level == shift.level
        && qualifiers.iter().any(|other| other.associativity != reduce.associativity)
    {
        Err(Unsettled::MixedTie)
    } else {
        Ok(compare(reduce, shift))
    }
}

fn compare(reduce: Precedence, shift: Precedence) -> Verdict {
    let outcome = match (reduce.level.cmp(&shift.level), shift.associativity) {
        (Ordering::Greater, _) | (Ordering::Equal, Associativity::Left) => Outcome::Reduce,
        (Ordering::Less, _) | (Ordering::Equal, Associativity::Right) => Outcome::Shift,
        (Ordering::Equal, Associativity::None) => Outcome::Reject,
    };
    Verdict { outcome, reduce, shift }
}

/// The level that a level line gives to a terminal.
pub(crate) fn token_level(grammar: &Grammar, bnf: &Bnf, id: TerminalId) -> Option<Precedence> {
    grammar.tokens[bnf.token(id)?].level
}

/// What a token's level is compared with: the qualifier, or else the last terminal's level.
pub(crate) fn production_level(
    grammar: &Grammar,
    bnf: &Bnf,
    id: ProductionId,
) -> Option<Precedence> {
    bnf.productions[id].precedence.or_else(|| token_level(grammar, bnf, last_terminal(bnf, id)?))
}

pub(crate) fn last_terminal(bnf: &Bnf, id: ProductionId) -> Option<TerminalId> {
    bnf.productions[id].symbols.iter().rev().find_map(|&symbol| match symbol {
        Symbol::Terminal(terminal) => Some(terminal),
        Symbol::Nonterminal(_) => None,
    })
}

/// Applies to state `id` the verdicts of its kernel. The shifts that lose are already gone.
pub(super) fn settle(
    automaton: &mut Automaton,
    id: StateId,
    contests: &[Contest],
    conflicts: &mut Vec<Conflict>,
) {
    let state = &mut automaton.states[id];
    let mut claimed = TerminalSet::default();
    for (index, later) in state.reductions.iter().enumerate() {
        // Only the first rival on each terminal is kept, since all pairs would be quadratic.
        let mut shared = later.lookahead.and(&claimed);
        for earlier in &state.reductions[..index] {
            if shared.is_empty() || conflicts.len() >= MAX_CONFLICTS {
                break;
            }
            let (production, rival) = (earlier.production, Rival::Reduce(later.production));
            for terminal in shared.and(&earlier.lookahead).iter() {
                conflicts.push(Conflict { state: id, terminal, production, rival });
            }
            shared = shared.without(&earlier.lookahead);
        }
        claimed.add(&later.lookahead);
    }

    for contests in contests.chunk_by(|a, b| a.production == b.production) {
        let production = contests[0].production;
        let index = state.reductions.partition_point(|other| other.production < production);
        let lookahead = &mut state.reductions[index].lookahead;
        let mut lost = TerminalSet::default();
        for &Contest { terminal, verdict, .. } in contests {
            match verdict {
                _ if !lookahead.contains(terminal) => {}
                Ok(Verdict { outcome, reduce, shift }) => {
                    if outcome != Outcome::Reduce {
                        lost.insert(terminal);
                    }
                    if outcome == Outcome::Reject {
                        state.rejected.push(terminal);
                    }
                    let settlement =
                        Settlement { state: id, terminal, production, outcome, reduce, shift };
                    automaton.settlements.push(settlement);
                }
                Err(_) if conflicts.len() >= MAX_CONFLICTS => {}
                Err(reason) => {
                    let rival = Rival::Shift(reason);
                    conflicts.push(Conflict { state: id, terminal, production, rival });
                }
            }
        }
        *lookahead = lookahead.without(&lost);
    }
    state.rejected.sort_unstable();
    state.reductions.retain(|reduction| !reduction.lookahead.is_empty());
}
