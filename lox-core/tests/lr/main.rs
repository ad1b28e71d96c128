//! Tests of the LR(1) automaton, and of the messages about its conflicts.

mod canonical;
mod limits;
mod messages;
mod precedence;
mod random;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use lox_core::Compiled;
use lox_core::diagnostic::Diagnostic;
use lox_core::source::Sources;

/// What the generator makes of a grammar.
struct Outcome {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    compiled: Option<Compiled>,
}

impl Outcome {
    /// Compiles parser rules, with a token for each literal and each upper-case name in them.
    fn of(rules: &str) -> Self {
        let pieces: Vec<_> = rules.split('\'').collect();
        let literals: BTreeSet<_> = pieces.iter().skip(1).step_by(2).collect();
        let words =
            pieces.iter().step_by(2).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        let names: BTreeSet<_> =
            words.filter(|word| word.starts_with(char::is_uppercase)).collect();
        let mut lexer = "@lexer\nUNUSED = '#'\n".to_owned();
        lexer.extend(literals.iter().enumerate().map(|(n, text)| format!("L{n} = '{text}'\n")));
        lexer.extend(names.iter().map(|name| format!("@external {name}\n")));
        let mut sources = Sources::single("test.lox", &format!("@parser\n{rules}"));
        sources.add("tokens.lox", &lexer);
        Self::of_files(sources)
    }

    fn of_files(sources: Sources) -> Self {
        let mut diagnostics = Vec::new();
        let grammar = lox_core::read(&sources, &mut diagnostics);
        let compiled = grammar.and_then(|grammar| lox_core::compile(grammar, &mut diagnostics));
        assert_eq!(compiled.is_none(), diagnostics.iter().any(Diagnostic::is_error));
        Self { sources, diagnostics, compiled }
    }

    fn codes(&self) -> Vec<&'static str> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
    }

    fn rendered(&self) -> String {
        let messages = self.diagnostics.iter().map(|found| found.render(&self.sources, false));
        messages.map(|message| message + "\n").collect()
    }

    /// The result, which must have come with no diagnostic.
    #[track_caller]
    fn valid(self) -> Compiled {
        assert_eq!(self.rendered(), "");
        self.compiled.unwrap()
    }
}
