//! A small language with Python's indentation: integers, strings, `if`, `while`, `def` and `print`.
//!
//! It runs a file or standard input. On a terminal, or with `--repl`, it runs each statement as
//! soon as it is complete, and a blank line ends a block.
//!
//! ```text
//! $ cargo run --example indent
//! >>> def double(n):
//! ...     return (n +
//! ...             n)
//! ...
//! >>> double(21)
//! 42
//! ```

mod ast;
mod interpreter;
mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;
mod value;

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use bumpalo::Bump;

use interpreter::{Globals, Origin};
use support::{Arguments, Failure, STDIN, Source};

fn main() -> ExitCode {
    support::run(|out| {
        let arguments = Arguments::parse("indent [--repl | FILE]", &["repl"])?;
        match (arguments.has("repl"), arguments.file()?) {
            (true, Some(_)) => Err(arguments.misuse("--repl takes no file")),
            (asked, None) if asked || io::stdin().is_terminal() => {
                repl(&mut io::stdin().lock(), out, &mut io::stderr())
            }
            _ => run_program(&arguments.source()?, out),
        }
    })
}

fn run_program(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    run(source, &Bump::new(), &mut Globals::default(), false, out)
}

/// Runs entries until the input ends. An error ends only its entry.
fn repl(
    input: &mut dyn BufRead,
    out: &mut dyn Write,
    errors: &mut dyn Write,
) -> Result<(), Failure> {
    let arena = Bump::new();
    let mut globals = Globals::default();
    while let Some(entry) = read_entry(input, out)? {
        let source = Source::decode(STDIN, &entry);
        match source.and_then(|source| run(&source, &arena, &mut globals, true, out)) {
            Err(Failure::Input(report)) => {
                out.flush()?;
                writeln!(errors, "{report}")?;
            }
            outcome => outcome?,
        }
    }
    Ok(writeln!(out)?)
}

/// Reads lines for as long as the parser finds them incomplete.
fn read_entry(input: &mut dyn BufRead, out: &mut dyn Write) -> Result<Option<Vec<u8>>, Failure> {
    let mut entry = Vec::new();
    loop {
        out.write_all(if entry.is_empty() { b">>> " } else { b"... " })?;
        out.flush()?;
        let start = entry.len();
        let read = input.read_until(b'\n', &mut entry);
        if read.map_err(|error| Failure::unreadable(STDIN, &error))? == 0 {
            return Ok((start > 0).then_some(entry));
        }
        let is_blank = entry[start..].trim_ascii().is_empty();
        let source = Source::decode(STDIN, &entry);
        if !source.is_ok_and(|source| parser::is_incomplete(&source.text, is_blank)) {
            return Ok(Some(entry));
        }
    }
}

/// The text is copied into the arena, since the functions that it defines outlive `source`.
fn run<'a>(
    source: &Source,
    arena: &'a Bump,
    globals: &mut Globals<'a>,
    echoes: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let origin =
        Origin { name: arena.alloc_str(&source.name), text: arena.alloc_str(&source.text) };
    match parser::parse(origin.text, arena) {
        Ok(program) => interpreter::run(program, origin, globals, echoes, out),
        Err(errors) => source.fail_if_any(&errors),
    }
}
