//! Standard output for results, standard error for messages, and the exit code.
//!
//! A closed pipe is no error and hides none.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use lox_core::diagnostic::Diagnostic;
use lox_core::source::Sources;

const BUFFER_BYTES: usize = 64 * 1024;

pub type Out = BufWriter<StdoutLock<'static>>;

/// Why the exit code may not be 0.
pub enum Failure {
    /// The grammar or the input is at fault, and that has been reported.
    Fault,
    /// The arguments do not suit the grammar.
    Misuse(Box<Diagnostic>),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn run(job: impl FnOnce(&mut Out) -> Result<(), Failure>) -> ExitCode {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let outcome = job(&mut out);
    let (diagnostic, code) = match outcome.and(out.flush().map_err(Failure::Output)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Fault) => return ExitCode::FAILURE,
        Err(Failure::Output(error)) => {
            (Diagnostic::error("output", format!("cannot write the output: {error}")), 1)
        }
        Err(Failure::Misuse(diagnostic)) => (*diagnostic, 2),
    };
    show(&[diagnostic], &Sources::default());
    ExitCode::from(code)
}

pub fn show(diagnostics: &[Diagnostic], sources: &Sources) {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    say(diagnostics.iter().map(|diagnostic| diagnostic.render(sources, colour) + "\n"));
}

/// Writes lines to standard error. If that fails, there is nowhere left to say so.
pub fn say(mut lines: impl Iterator<Item = String>) {
    let mut stream = BufWriter::new(anstream::stderr());
    let _ = lines.try_for_each(|line| writeln!(stream, "{line}"));
}
