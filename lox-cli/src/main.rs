//! The `lox` command: works on a grammar that has no Rust code yet.
//!
//! It holds no lexer or parser of its own, but runs the engines that generated code runs.

mod actions;
mod arguments;
mod characters;
mod check;
mod console;
mod doc;
mod grammar;
mod input;
mod json;
mod parse;
mod report;
mod tokens;

use std::process::ExitCode;

use clap::Parser;

use arguments::Command;
use console::{Failure, Out};

fn main() -> ExitCode {
    let command = Command::parse();
    console::run(|out| run(command, out))
}

fn run(command: Command, out: &mut Out) -> Result<(), Failure> {
    match command {
        Command::Check { files, format } => check::run(&files.grammar, format, out),
        Command::Tokens(run) => tokens::run(&run, out),
        Command::Parse { run, start } => parse::run(&run, start.as_deref(), out),
        Command::Report { files, dot, only } => report::run(&files.grammar, dot, only, out),
        Command::Actions(files) => actions::run(&files.grammar, out),
        Command::Doc(files) => doc::run(&files.grammar, out),
    }
}
