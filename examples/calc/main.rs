//! A calculator, whose actions are matched to productions by their signatures alone.
//!
//! `cargo run --example calc -- '2 * (1 + 3)'` prints `8`. With no argument, it evaluates each line
//! of standard input. It has `+ - * / % ^`, the constants `e` and `pi`, and the functions `abs`,
//! `ceil`, `cos`, `exp`, `floor`, `ln`, `max`, `min`, `round`, `sin`, `sqrt` and `tan`.

mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use parser::Calc;
use support::{Failure, STDIN, Source};

fn main() -> ExitCode {
    // There are no flags, since `-1` is an expression.
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    support::run(|out| {
        if words.is_empty() {
            let prompt = if io::stdin().is_terminal() { "> " } else { "" };
            repl(io::stdin().lock(), prompt, out, &mut io::stderr())
        } else {
            let expression = words.join(OsStr::new(" "));
            evaluate(&Source::decode("<argument>", expression.as_encoded_bytes())?, out)
        }
    })
}

fn evaluate(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let value = Calc.parse(&source.text).map_err(|error| source.fail(&error))?;
    // Adding zero turns -0 into 0.
    Ok(writeln!(out, "{}", value + 0.0)?)
}

/// Evaluates every line that is not blank, and fails at the end if any was bad.
fn repl(
    input: impl BufRead,
    prompt: &str,
    out: &mut dyn Write,
    errors: &mut dyn Write,
) -> Result<(), Failure> {
    let mut outcome = Ok(());
    show(prompt, out)?;
    for (index, line) in input.split(b'\n').enumerate() {
        let line = line.map_err(|error| Failure::unreadable(STDIN, &error))?;
        let name = format!("<line {}>", index + 1);
        let evaluated = Source::decode(&name, line.trim_ascii_end()).and_then(|source| {
            if source.text.is_empty() { Ok(()) } else { evaluate(&source, out) }
        });
        match evaluated {
            Err(Failure::Input(report)) => {
                writeln!(errors, "{report}")?;
                outcome = Err(Failure::Reported);
            }
            other => other?,
        }
        show(prompt, out)?;
    }
    outcome
}

fn show(prompt: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{prompt}")?;
    out.flush()
}
