//! An interpreter for a small imperative language, all of which is in `tour.script`.
//!
//! `cargo run --example script -- examples/script/tour.script`
//!
//! It shows string interpolation through lexer modes, statements that end with their line, a tree
//! that `_on_bounds` locates, and `@error` recovery that reports every syntax error in one run.

mod ast;
mod interpreter;
mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;
mod value;

use std::io::Write;
use std::process::ExitCode;
use std::{panic, thread};

use support::{Arguments, Failure, Source};

fn main() -> ExitCode {
    on_large_stack(|| {
        support::run(|out| run(&Arguments::parse("script [FILE]", &[])?.source()?, out))
    })
}

fn run(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    match parser::parse(&source.text) {
        Ok(program) => interpreter::run(&program, source, out),
        Err(errors) => source.fail_if_any(&errors),
    }
}

/// The main thread's stack is whatever the system gives, so the interpreter gets its own.
fn on_large_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(interpreter::STACK_SIZE);
        let thread = builder.spawn_scoped(scope, job).expect("no memory for the stack");
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
