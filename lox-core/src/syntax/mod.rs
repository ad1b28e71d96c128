//! Grammar text into declarations.

use crate::diagnostic::Diagnostic;
use crate::source::Sources;

pub(crate) struct Declarations;

pub(crate) fn parse(_sources: &Sources, _diagnostics: &mut Vec<Diagnostic>) -> Declarations {
    Declarations
}
