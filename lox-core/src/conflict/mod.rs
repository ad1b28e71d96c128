//! Explains the conflicts that precedence leaves open.

use crate::diagnostic::Diagnostic;
use crate::lr::{Conflict, Names, Rival};

pub(crate) fn explain(names: Names, conflicts: &[Conflict]) -> Vec<Diagnostic> {
    let explain = |conflict: &Conflict| {
        let terminal = names.terminal(conflict.terminal);
        let location = |id| names.bnf.productions[id].location;
        let error = Diagnostic::error("conflict", format!("{terminal} can be read in two ways"))
            .label(location(conflict.production), "this can end before it");
        match conflict.rival {
            Rival::Shift(_) => error,
            Rival::Reduce(other) => error.label(location(other), "and so can this"),
        }
    };
    conflicts.iter().take(10).map(explain).collect()
}
