//! Tests of the front end: grammar text into a checked grammar and plain productions.

mod language;
mod limits;
mod lowering;
mod manual;
mod messages;
mod mutations;
#[path = "../support/mod.rs"]
mod support;

use lox_core::bnf::{self, Bnf};
use lox_core::diagnostic::Diagnostic;
use lox_core::grammar::Grammar;
use lox_core::source::Sources;
use support::files;

/// What the front end makes of a grammar.
struct Outcome {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    result: Option<(Grammar, Bnf)>,
}

impl Outcome {
    fn of(text: &str) -> Self {
        Self::of_files(Sources::single("test.lox", text))
    }

    fn of_files(sources: Sources) -> Self {
        let mut diagnostics = Vec::new();
        let result = lox_core::read(&sources, &mut diagnostics)
            .and_then(|grammar| bnf::lower(&grammar, &mut diagnostics).map(|bnf| (grammar, bnf)));
        assert_eq!(result.is_none(), diagnostics.iter().any(Diagnostic::is_error));
        Self { sources, diagnostics, result }
    }

    fn rendered(&self) -> String {
        let render = |diagnostic: &Diagnostic| diagnostic.render(&self.sources, false) + "\n";
        self.diagnostics.iter().map(render).collect()
    }

    /// The result, which must have come with no diagnostic.
    #[track_caller]
    fn valid(self) -> (Grammar, Bnf) {
        assert_eq!(self.rendered(), "");
        self.result.unwrap()
    }
}
