//! Declarations into a checked grammar.

use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::source::Sources;
use crate::syntax::Declarations;

pub(crate) fn check(
    _declarations: &Declarations,
    _sources: &Sources,
    _diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    None
}
