//! The token automaton.

use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;

/// The token automaton of every mode.
#[derive(Clone, Debug)]
pub struct Dfa {}

pub(crate) fn build(_grammar: &Grammar, _diagnostics: &mut Vec<Diagnostic>) -> Option<Dfa> {
    Some(Dfa {})
}
