//! The limits on an automaton's size, and on the work of building it.
//!
//! Work is counted in steps and not timed, so a grammar passes or fails alike everywhere.

use super::Item;
use crate::bnf::Bnf;
use crate::diagnostic::Diagnostic;
use crate::limits;

/// The steps that are left for building automata.
pub(crate) struct Budget {
    steps: usize,
}

impl Budget {
    pub(crate) fn new(steps: usize) -> Self {
        Self { steps }
    }

    /// Pays for work, and tells whether there were steps enough.
    pub(crate) fn take(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        !self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.steps == 0
    }

    /// Pays for work on the state with this kernel. Steps on wide sets of terminals count for more.
    pub(super) fn spend(
        &mut self,
        steps: usize,
        bnf: &Bnf,
        kernel: &[Item],
    ) -> Result<(), Box<Diagnostic>> {
        if self.take(steps.saturating_mul(1 + bnf.terminal_count() / 2048)) {
            return Ok(());
        }
        let error =
            limits::exceeded("the parser takes too long to build", limits::LR_STEPS, "steps");
        Err(blame(bnf, error, &mut kernel.iter()))
    }
}

/// The error for states, with these kernel items, that have outgrown their limit.
pub(super) fn too_many_states(
    bnf: &Bnf,
    items: &mut dyn Iterator<Item = &Item>,
) -> Box<Diagnostic> {
    blame(
        bnf,
        limits::exceeded("the parser needs too many states", limits::LR_STATES, "states"),
        items,
    )
}

/// Blames the rule that has most of `items`.
fn blame(
    bnf: &Bnf,
    mut error: Diagnostic,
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

    if let Some((_, production)) = worst {
        let name = &bnf.nonterminals[production.nonterminal].name;
        error = error.label(production.location, format!("`{name}` adds the most to it"));
    }
    Box::new(error.help(
        "states multiply when many productions can be under way at once; \
         give their common parts one rule, or accept more here and check it in an action",
    ))
}
