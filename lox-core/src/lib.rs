//! The generator behind the `lox::parser` attribute and the `lox` command.
//!
//! Each phase is a function from one type to the next; [`compile`] names them in order.

pub mod actions;
pub mod attribute;
pub mod bnf;
pub mod dfa;
pub mod diagnostic;
pub mod grammar;
pub mod id;
pub mod lr;
pub mod source;
pub mod tables;

mod check;
mod conflict;
mod emit;
mod excerpt;
mod graph;
mod limits;
mod report;
mod syntax;

use diagnostic::Diagnostic;
use source::Sources;

/// A grammar with its automata: everything that does not depend on Rust code.
#[derive(Debug)]
pub struct Compiled {
    /// The grammar as it was written, with every name resolved.
    pub grammar: grammar::Grammar,
    /// The token automaton.
    pub dfa: dfa::Dfa,
    /// The parser rules as plain productions.
    pub bnf: bnf::Bnf,
    /// The LR(1) automaton. It has no states if the grammar is only a lexer.
    pub automaton: lr::Automaton,
}

/// Reads the files as one grammar, and checks it.
///
/// Returns `None` only after adding an error to `diagnostics`.
pub fn read(sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Option<grammar::Grammar> {
    let mut report = report::Report::default();
    let declarations = syntax::parse(sources, &mut report).ok();
    let grammar = declarations.and_then(|parsed| check::check(&parsed, sources, &mut report));
    diagnostics.extend(report.finish());
    grammar
}

/// Builds the automata of a checked grammar.
///
/// Returns `None` only after adding an error to `diagnostics`.
pub fn compile(grammar: grammar::Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<Compiled> {
    compile_with_conflicts(grammar, diagnostics).filter(|built| !built.automaton.has_conflicts)
}

/// As [`compile`], but a conflict, though still an error, does not withhold the automata. They are
/// then fit to be read, and not to be run.
pub fn compile_with_conflicts(
    grammar: grammar::Grammar,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Compiled> {
    let dfa = dfa::build(&grammar, diagnostics);
    let bnf = bnf::lower(&grammar, diagnostics)?;
    let automaton = lr::build(&grammar, &bnf, diagnostics)?;
    Some(Compiled { dfa: dfa?, grammar, bnf, automaton })
}
