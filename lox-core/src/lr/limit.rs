//! The limits on an automaton's size, and on the work of building it.
//!
//! Work is counted in steps and not timed, so a grammar passes or fails alike everywhere.

use super::Item;
use crate::bnf::Bnf;
use crate::diagnostic::Diagnostic;

/// The most states that an automaton may have.
pub const MAX_STATES: usize = 30_000;

/// The most steps that building an automaton may take. A step is about one visit to an item.
const MAX_STEPS: usize = 40_000_000;

/// What is left of [`MAX_STEPS`].
pub(super) struct Budget<'a> {
    bnf: &'a Bnf,
    steps: usize,
    /// The steps in one operation on a set of terminals.
    set_steps: usize,
}

impl<'a> Budget<'a> {
    pub(super) fn new(bnf: &'a Bnf) -> Self {
        Self { bnf, steps: MAX_STEPS, set_steps: 1 + bnf.terminal_count() / 1024 }
    }

    /// Pays for work on the state with this kernel.
    pub(super) fn spend(&mut self, steps: usize, kernel: &[Item]) -> Result<(), Box<Diagnostic>> {
        self.steps = self.steps.saturating_sub(steps);
        if self.steps > 0 {
            return Ok(());
        }
        let message = format!("the parser takes more than {MAX_STEPS} steps to build");
        Err(too_large(self.bnf, message, &mut kernel.iter()))
    }

    /// Pays for operations on sets of terminals.
    pub(super) fn spend_on_sets(
        &mut self,
        operations: usize,
        kernel: &[Item],
    ) -> Result<(), Box<Diagnostic>> {
        self.spend(operations.saturating_mul(self.set_steps), kernel)
    }
}

/// The error for states, with these kernel items, that have outgrown [`MAX_STATES`].
pub(super) fn too_many_states(
    bnf: &Bnf,
    items: &mut dyn Iterator<Item = &Item>,
) -> Box<Diagnostic> {
    too_large(bnf, format!("the parser needs more than {MAX_STATES} states"), items)
}

/// Blames the rule that has most of `items`.
fn too_large(
    bnf: &Bnf,
    message: String,
    items: &mut dyn Iterator<Item = &Item>,
) -> Box<Diagnostic> {
    let mut of_production = bnf.productions.map(|_| 0_usize);
    let mut of_nonterminal = bnf.nonterminals.map(|_| 0_usize);
    for item in items {
        of_production[item.production] += 1;
        of_nonterminal[bnf.productions[item.production].nonterminal] += 1;
    }
    let worst = bnf.productions.entries().rev().max_by_key(|&(id, production)| {
        (of_nonterminal[production.nonterminal], of_production[id])
    });
    let mut error = Diagnostic::error("parser-too-large", message);
    if let Some((_, production)) = worst {
        let name = &bnf.nonterminals[production.nonterminal].name;
        error = error.label(production.location, format!("`{name}` adds the most to it"));
    }
    Box::new(error.help(
        "states multiply when many productions can be under way at once; \
         give their common parts one rule, or accept more here and check it in an action",
    ))
}
