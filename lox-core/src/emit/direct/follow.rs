//! The terminals that can really follow a reduction, as canonical LR(1) would know them.
//!
//! Within a function the stack is known, so they are worked out here. For what lies below it, each
//! caller passes the set that can follow each of the function's exits.

use super::Mask;
use super::function::Program;
use super::plan::Exit;
use super::rows::Move;
use crate::bnf::Symbol;
use crate::lr::StateId;

/// Default reductions of empty productions could go on for ever. Past this depth a terminal counts
/// as not taken, which only leaves it to the table engine.
const MAX_GROWTH: usize = 64;

/// A set of terminals: `certain`, and those of each `through[i]` that can follow exit `i`.
pub(super) struct Follow {
    pub(super) certain: Mask,
    pub(super) through: Vec<Mask>,
}

/// Which of `terminals` are taken after `reduction`, in a function that has `exits`. The `stack`
/// starts with the state at which that function began.
pub(super) fn after(
    program: &Program,
    exits: &[Exit],
    stack: Vec<StateId>,
    reduction: Exit,
    terminals: Mask,
) -> Follow {
    let (bnf, automaton) = (program.scope.bnf, &program.scope.compiled.automaton);
    let mut follow = Follow { certain: 0, through: vec![0; exits.len()] };
    let max_len = stack.len() + MAX_GROWTH;
    let mut pending = vec![(stack, reduction, terminals)];
    while let Some((mut stack, Exit { nonterminal, pops }, terminals)) = pending.pop() {
        let exit = pops.checked_sub(stack.len() - 1).map(|pops| Exit { nonterminal, pops });
        if bnf.is_start(nonterminal) {
            follow.certain |= terminals & super::bit(bnf.token_count);
        } else if let Some(index) = exits.iter().position(|&other| Some(other) == exit) {
            follow.through[index] |= terminals;
        } else if pops < stack.len() && stack.len() < max_len {
            stack.truncate(stack.len() - pops);
            let Some(top) =
                automaton.states[stack[stack.len() - 1]].target(Symbol::Nonterminal(nonterminal))
            else {
                continue;
            };
            stack.push(top);
            for &(matched, step) in
                program.rows.rows[top].moves.iter().filter(|(matched, _)| matched & terminals != 0)
            {
                match step {
                    Move::Shift(..) => follow.certain |= matched,
                    Move::Reduce(production) => pending.push((
                        stack.clone(),
                        Exit::of(bnf, production),
                        matched & terminals,
                    )),
                }
            }
        }
    }
    follow
}
