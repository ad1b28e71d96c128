//! Runs a Brainfuck program, which it reads through the streaming lexer.
//!
//! ```text
//! cargo run --example bf -- examples/bf/hello.bf
//! ```

mod machine;
mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

use lox::simplelexer::Escaped;
use machine::{Machine, Stop};
use parser::Command;
use support::{Arguments, Failure, STDIN};

/// A stream keeps no text, so this much of the program is kept aside to show errors in.
const EXCERPT_BYTES: u64 = 1 << 20;

fn main() -> ExitCode {
    support::run(|out| {
        let arguments = Arguments::parse("bf [--tree] [FILE]", &["tree"])?;
        let program = match arguments.file()? {
            Some(path) => {
                let name = path.to_string_lossy();
                let file = File::open(path).map_err(|error| Failure::unreadable(&name, &error))?;
                Program::read(&name, BufReader::new(file))?
            }
            None => Program::read(STDIN, io::stdin().lock())?,
        };
        if arguments.has("tree") {
            Ok(print_tree(&program.commands, 0, out)?)
        } else {
            program.run(&mut io::stdin().lock(), out)
        }
    })
}

struct Program {
    name: String,
    excerpt: Vec<u8>,
    commands: Vec<Command>,
}

impl Program {
    fn read(name: &str, mut reader: impl BufRead) -> Result<Self, Failure> {
        let mut program = Self { name: name.to_owned(), excerpt: Vec::new(), commands: Vec::new() };
        let kept = reader.by_ref().take(EXCERPT_BYTES).read_to_end(&mut program.excerpt);
        kept.map_err(|error| Failure::unreadable(name, &error))?;
        // A terminal would wait for a second end of input.
        let rest = if (program.excerpt.len() as u64) < EXCERPT_BYTES { 0 } else { u64::MAX };
        let parsed = parser::parse(program.excerpt.as_slice().chain(reader.take(rest)));
        program.commands = parsed.map_err(|error| program.fail(&error))?;
        Ok(program)
    }

    fn run(&self, input: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        Machine::new(input, out).run(&self.commands).map_err(|stop| match stop {
            Stop::OffTape(error) => self.fail(&error),
            Stop::Input(error) => Failure::unreadable(STDIN, &error),
            Stop::Output(error) => Failure::Output(error),
        })
    }

    fn fail(&self, error: &lox::Error) -> Failure {
        Failure::Input(if error.span().start < self.excerpt.len() {
            error.render(&self.name, &String::from_utf8_lossy(&self.excerpt))
        } else {
            format!("error: {}:{error}", Escaped(&self.name))
        })
    }
}

/// This recursion, like that of running and of dropping, is bounded by the parser's `max_depth`.
fn print_tree(commands: &[Command], depth: usize, out: &mut dyn Write) -> io::Result<()> {
    for command in commands {
        writeln!(out, "{:indent$}{}", "", command.name(), indent = 2 * depth)?;
        if let Command::Loop(body) = command {
            print_tree(body, depth + 1, out)?;
        }
    }
    Ok(())
}
