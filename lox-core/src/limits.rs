//! How large a grammar and its parser may be. `docs/grammar.md` lists every limit.

use crate::diagnostic::Diagnostic;

/// Bytes in all the files of a grammar.
pub(crate) const GRAMMAR_BYTES: usize = 2 * 1024 * 1024;
/// Parentheses inside one another.
pub(crate) const NESTING: usize = 64;
/// Levels of an expression or a production, once macros and `@inline` rules are expanded.
pub(crate) const EXPANDED_NESTING: usize = 256;
/// The count in `x{n}`.
pub(crate) const REPEAT_COUNT: u32 = 1_000;
/// Characters and classes in all lexer expressions, once macros and counted repeats are expanded.
pub(crate) const PATTERN_SIZE: usize = 200_000;
/// Token kinds.
pub(crate) const TOKENS: usize = 10_000;
/// Lexer modes.
pub(crate) const MODES: usize = 1_000;
/// Terms in a production, before and after expansion.
pub(crate) const TERMS: usize = 255;
/// Plain productions.
pub(crate) const PRODUCTIONS: usize = 30_000;
/// Terms that are copied to expand groups and `@inline` rules, and to make helpers.
pub(crate) const EXPANDED_TERMS: usize = 1_000_000;
/// States of the LR(1) automaton.
pub(crate) const LR_STATES: usize = 30_000;
/// Steps to build that automaton. A step is about one visit to an item.
pub(crate) const LR_STEPS: usize = 40_000_000;
/// Diagnostics that one reading of a grammar reports.
pub(crate) const DIAGNOSTICS: usize = 100;

/// The error for going past a limit, which is `limit` of `unit`.
pub(crate) fn exceeded(message: impl Into<String>, limit: usize, unit: &str) -> Diagnostic {
    Diagnostic::error("limit-exceeded", message).note(format!("the limit is {limit} {unit}"))
}
