//! The parser as plain functions, in the shape that one would write by hand.
//!
//! This is recursive ascent (Pennello, "Very fast LR parsing", 1986) with values in local variables,
//! lists and left recursion as loops, and shared functions wherever the automaton is sure to finish
//! a rule, as in left-corner parsing. It covers valid, shallow input only: anything else spills the
//! locals to the table engine. An action runs just where the table engine would run it, except that
//! without `@error` a reduction that needs no lookahead does not wait for one.

mod flow;
mod follow;
mod function;
mod plan;
mod rows;
mod rules;
mod sharing;
mod step;
mod suffixes;

use proc_macro2::TokenStream;

use super::scope::Scope;

/// Past any of these, direct code would cost more to compile than it gains.
const MAX_STATES: usize = 1200;
const MAX_PRODUCTION_LENGTH: usize = 32;

/// A set of terminals, or of the gotos of one state.
type Mask = u128;

/// For each start rule a call that parses it, and the methods. `None` if the grammar is too large.
pub(super) fn emit(scope: &Scope) -> Option<(Vec<TokenStream>, TokenStream)> {
    let (bnf, automaton) = (scope.bnf, &scope.compiled.automaton);
    let fits_mask = |count: usize| count <= Mask::BITS as usize;
    let is_small = fits_mask(bnf.terminal_count())
        && automaton.states.len() <= MAX_STATES
        && automaton.states.iter().all(|state| fits_mask(state.gotos.len()))
        && bnf
            .productions
            .iter()
            .all(|production| production.symbols.len() <= MAX_PRODUCTION_LENGTH);
    if !is_small {
        return None;
    }
    let rows = rows::Rows::new(bnf, automaton);
    let plan = plan::Plan::new(bnf, automaton, &rows);
    let is_function = sharing::choose_functions(&plan);
    Some(function::emit_all(&function::Program { scope, rows: &rows, plan: &plan, is_function }))
}

fn bit(index: usize) -> Mask {
    1 << index
}

fn bits(mask: Mask) -> impl Iterator<Item = usize> {
    (0..(Mask::BITS - mask.leading_zeros()) as usize).filter(move |&index| mask & bit(index) != 0)
}
