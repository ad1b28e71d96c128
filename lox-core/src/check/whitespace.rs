//! Warns of a fragment for white space that lacks its `@discard`.
//!
//! Only one that takes line ends outside any mode is suspect: it would refuse every text file, since
//! no token follows the last line end. Others may be meant as a part of the next token.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Effect, Grammar, ModeId, Pattern};
use crate::id::Id;
use crate::report::Report;

pub(super) fn warn(grammar: &Grammar, report: &mut Report) {
    for rule in &grammar.modes[ModeId::new(0)].rules {
        let does_nothing = rule.effect == Effect::Accumulate
            && rule.mode_changes.is_empty()
            && rule.scanner.is_none()
            && rule.lookahead.is_none();
        if does_nothing
            && !has_character(&rule.pattern, &|character| !character.is_whitespace())
            && has_character(&rule.pattern, &|character| character == '\n')
        {
            let message = "this white space is not skipped, but becomes part of the next token";
            report.add(
                Diagnostic::warning("kept-whitespace", message)
                    .label(rule.location, "a fragment with no `@discard` keeps its text")
                    .note("input that ends with it is a lexical error")
                    .help("add `@discard`"),
            );
        }
    }
}

fn has_character(pattern: &Pattern, is_wanted: &dyn Fn(char) -> bool) -> bool {
    match pattern {
        Pattern::Literal(text) => text.chars().any(is_wanted),
        Pattern::Class(class) => {
            class.iter().any(|range| (range.start()..=range.end()).any(is_wanted))
        }
        Pattern::Sequence(parts) | Pattern::Choice(parts) => {
            parts.iter().any(|part| has_character(part, is_wanted))
        }
        Pattern::Repeat { pattern, .. } => has_character(pattern, is_wanted),
    }
}
