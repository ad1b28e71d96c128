//! Parses strict JSON into a tree that borrows from the input, and pretty-prints it.
//!
//! `echo '{"a": [1, "\u00e9"]}' | cargo run --example json`

mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;
mod value;

use std::io::Write;
use std::process::ExitCode;

use parser::Json;
use support::{Arguments, Failure, Source};

fn main() -> ExitCode {
    support::run(|out| pretty_print(&Arguments::parse("json [FILE]", &[])?.source()?, out))
}

fn pretty_print(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let value = Json.parse(&source.text).map_err(|error| source.fail(&error))?;
    Ok(writeln!(out, "{value}")?)
}
