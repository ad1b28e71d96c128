//! Collects what is wrong with a grammar's text, so that each mistake is told once.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::Location;

/// How many places of a repeated mistake are underlined.
const PLACES_SHOWN: usize = 3;

/// Proof that an error is in the [`Report`].
#[derive(Clone, Copy)]
pub(crate) struct Reported(());

/// The diagnostics of one reading of a grammar.
#[derive(Default)]
pub(crate) struct Report {
    /// Each with the number of further places that it does not underline.
    entries: Vec<(Diagnostic, usize)>,
    by_cause: HashMap<String, usize>,
    errors: usize,
    warnings: usize,
}

impl Report {
    /// Adds a diagnostic, unless there are too many already.
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) -> Reported {
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= limits::DIAGNOSTICS {
            self.entries.push((diagnostic, 0));
        }
        Reported(())
    }

    /// Adds the error that `explain` makes, or just one more place if `cause` is known already.
    /// As errors are capped, so are calls of `explain`, which may therefore search the grammar.
    pub(crate) fn add_once(
        &mut self,
        cause: &str,
        location: Location,
        explain: &dyn Fn() -> Diagnostic,
    ) -> Reported {
        if let Some(&index) = self.by_cause.get(cause) {
            let (diagnostic, unshown) = &mut self.entries[index];
            if diagnostic.labels.len() < PLACES_SHOWN {
                *diagnostic = diagnostic.clone().label(location, "");
            } else {
                *unshown += 1;
            }
        } else if self.wants_errors() {
            self.by_cause.insert(cause.to_owned(), self.entries.len());
            self.add(explain());
        } else {
            self.errors += 1;
        }
        Reported(())
    }

    /// Whether a further error would be shown.
    pub(crate) fn wants_errors(&self) -> bool {
        self.errors < limits::DIAGNOSTICS
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The diagnostics, in the order of the text.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.entries.sort_by_key(|(entry, _)| entry.labels.first().map(|label| label.location));
        let mut diagnostics = Vec::new();
        for (diagnostic, unshown) in self.entries {
            diagnostics.push(match unshown {
                0 => diagnostic,
                1 => diagnostic.note("the same goes for 1 more place"),
                _ => diagnostic.note(format!("the same goes for {unshown} more places")),
            });
        }
        if self.errors > limits::DIAGNOSTICS {
            let message = format!("only the first {} errors are shown", limits::DIAGNOSTICS);
            diagnostics.push(Diagnostic::error("too-many-errors", message));
        }
        diagnostics
    }
}
