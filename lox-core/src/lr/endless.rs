//! Refuses an automaton that could reduce for ever without shifting.
//!
//! No rule derives just itself, so such a run must grow the stack by empty reductions. It takes a
//! rule that starts with itself after something empty, and precedence that prefers the empty part.

use super::limit::Budget;
use super::{Automaton, Names, Outcome, StateId};
use crate::bnf::{Bnf, Symbol, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::graph;
use crate::id::Id;

pub(super) fn check(
    names: Names,
    automaton: &Automaton,
    budget: &mut Budget,
) -> Result<(), Box<Diagnostic>> {
    let bnf = names.bnf;
    for id in on_empty_cycles(bnf, automaton) {
        for reduction in &automaton.states[id].reductions {
            if !bnf.productions[reduction.production].symbols.is_empty() {
                continue;
            }
            for terminal in reduction.lookahead.iter() {
                if let Some(cycle) = cycle(bnf, automaton, id, terminal, budget)? {
                    return Err(Box::new(error(names, automaton, &cycle, terminal)));
                }
            }
        }
    }
    Ok(())
}

/// The states on a cycle of gotos on nullable rules. Most grammars have none.
fn on_empty_cycles(bnf: &Bnf, automaton: &Automaton) -> Vec<StateId> {
    let edges = automaton.states.map(|state| {
        let gotos = state.gotos.iter().filter(|&&(rule, _)| bnf.nonterminals[rule].nullable);
        gotos.map(|(_, target)| target.index()).collect()
    });
    let components = graph::components(&edges).into_iter();
    components.filter(|states| graph::is_cyclic(states, &edges)).flatten().map(Id::new).collect()
}

/// Runs the reductions on `terminal` from `start`. If they come back to a state that is still on
/// the stack they never end, and this returns the states that they went through.
fn cycle(
    bnf: &Bnf,
    automaton: &Automaton,
    start: StateId,
    terminal: TerminalId,
    budget: &mut Budget,
) -> Result<Option<Vec<StateId>>, Box<Diagnostic>> {
    let states = &automaton.states;
    let (mut stack, mut visited) = (Vec::new(), Vec::new());
    let mut top = start;
    while !stack.contains(&top) {
        budget.spend(16 + stack.len(), bnf, &states[start].kernel)?;
        stack.push(top);
        visited.push(top);
        let next = states[top].reductions_on(terminal).next().and_then(|production| {
            let production = &bnf.productions[production];
            stack.truncate(stack.len().saturating_sub(production.symbols.len()));
            states[*stack.last()?].target(Symbol::Nonterminal(production.nonterminal))
        });
        let Some(next) = next else { return Ok(None) };
        top = next;
    }
    visited.sort_unstable();
    Ok(Some(visited))
}

fn error(
    names: Names,
    automaton: &Automaton,
    cycle: &[StateId],
    terminal: TerminalId,
) -> Diagnostic {
    let name = names.terminal(terminal);
    let mut error =
        Diagnostic::error("endless-reduction", format!("the parser would never get past {name}"));
    let settlement = automaton.settlements.iter().find(|settlement| {
        (settlement.terminal, settlement.outcome) == (terminal, Outcome::Reduce)
            && cycle.binary_search(&settlement.state).is_ok()
    });
    let production = settlement.map(|settlement| settlement.production);
    if let Some(id) =
        production.or_else(|| automaton.states[cycle[0]].reductions_on(terminal).next())
    {
        let text = format!("`{}` is chosen before {name}, again and again", names.production(id));
        error = error.label(names.bnf.productions[id].location, text);
    }
    error
        .note(
            "a rule can start with itself after a part that is empty, and precedence prefers that",
        )
        .help(format!("give {name} the higher level, or move the empty part out of the recursion"))
}
