//! Declarations into a checked grammar.
//!
//! Whatever is broken or undefined is replaced by a harmless stand-in, so that every check runs and
//! none reports the same mistake again. A grammar that holds a stand-in is never returned.

mod class;
mod derivation;
mod lexer;
mod literals;
mod names;
mod pattern;
mod rules;
mod unused;
mod whitespace;

use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, Name};
use crate::report::Report;
use crate::source::Sources;
use crate::syntax::ast::Declarations;

pub(crate) fn check(
    declarations: &Declarations,
    sources: &Sources,
    report: &mut Report,
) -> Option<Grammar> {
    let names = names::declare(declarations, sources, report);
    let mut grammar = Grammar::default();
    lexer::resolve(declarations, &names, &mut grammar, report);
    rules::resolve(declarations, &names, &mut grammar, report);
    derivation::check(&grammar, report);
    if report.has_errors() {
        return None;
    }
    unused::warn(&grammar, report);
    whitespace::warn(&grammar, report);
    Some(grammar)
}

/// Underlines the first few declarations of a cycle, the first as the main one.
fn label_cycle(mut error: Diagnostic, cycle: &[&Name]) -> Diagnostic {
    const SHOWN: usize = 5;
    for (index, name) in cycle.iter().take(SHOWN).enumerate() {
        error = error.label(name.location, if index == 0 { "" } else { "by way of this" });
    }
    match cycle.len().saturating_sub(SHOWN) {
        0 => error,
        more => error.note(format!("the cycle goes through {more} more")),
    }
}
