//! The Lox language written in Lox. It lists a grammar's declarations as `LINE:COL KIND NAME`.
//!
//! `cargo run --example lox_grammar -- examples/lox_grammar/lox_grammar.lox`
//!
//! It judges the form of each file alone. Undefined names, reversed ranges and conflicts are left
//! to the generator.

mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use lox::simplelexer::{Escaped, Locator};
use support::{Arguments, Failure, Source};

fn main() -> ExitCode {
    support::run(|out| {
        Arguments::parse("lox_grammar [FILE]...", &[])?.for_each_source(|source| list(source, out))
    })
}

fn list(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let mut locator = Locator::default();
    for declaration in parser::parse(&source.text).map_err(|error| source.fail(&error))? {
        let position = locator.locate(&source.text, declaration.span.start);
        let name = Escaped(&source.text[declaration.span.range()]);
        writeln!(out, "{position} {} {name}", declaration.kind)?;
    }
    Ok(())
}
