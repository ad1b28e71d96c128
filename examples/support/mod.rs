//! What the examples share: arguments, input, output and the exit code. None of it is about parsing.
//!
//! An example exits with 0 if all went well or its output pipe was closed, with 1 on bad input, and
//! with 2 on bad arguments.

#![allow(dead_code, reason = "no example uses all of it")]

#[cfg(test)]
mod testing;

use std::ffi::OsString;
use std::fmt::{self, Debug};
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::{fs, slice};

use lox::Span;
use lox::simplelexer::{Escaped, Locator, Token};
#[cfg(test)]
#[allow(unused_imports, reason = "no example uses all of it")]
pub use testing::{check, deepest, transcript};

/// Runs an example's `main` with buffered standard output, and reports how it ended.
pub fn run(main: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = main(&mut out);
    let flushed = out.flush().map_err(Failure::Output);
    match outcome.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

/// Why an example stopped early.
#[derive(Debug)]
pub enum Failure {
    /// `--help` was given. This is the usage line.
    Help(&'static str),
    /// The arguments make no sense.
    Usage { problem: String, usage: &'static str },
    /// The input is at fault. This is the whole report.
    Input(String),
    /// The input is at fault, and that has been said already.
    Reported,
    /// Standard output could not be written. `?` turns an `io::Error` into this.
    Output(io::Error),
}

impl Failure {
    /// The input called `name` could not be read.
    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        Self::Input(format!("error: cannot read {}: {error}", Escaped(name)))
    }

    /// Prints it, and gives the code to exit with.
    pub fn report(&self) -> ExitCode {
        let (mut stream, code): (Box<dyn Write>, u8) = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported => return ExitCode::FAILURE,
            Self::Help(_) => (Box::new(io::stdout()), 0),
            Self::Input(_) | Self::Output(_) => (Box::new(io::stderr()), 1),
            Self::Usage { .. } => (Box::new(io::stderr()), 2),
        };
        // If this fails too, there is nowhere left to say so.
        let _ = writeln!(stream, "{self}");
        ExitCode::from(code)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Help(usage) => write!(f, "usage: {usage}"),
            Self::Usage { problem, usage } => {
                write!(f, "error: {}\nusage: {usage}", Escaped(problem))
            }
            Self::Input(report) => f.write_str(report),
            Self::Reported => Ok(()),
            Self::Output(error) => write!(f, "error: cannot write the output: {error}"),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// The command line of an example.
pub struct Arguments {
    usage: &'static str,
    flags: Vec<String>,
    /// All that is not a flag, in order.
    pub operands: Vec<OsString>,
}

impl Arguments {
    /// Reads the command line, on which `flags` may appear, each after `--`.
    pub fn parse(usage: &'static str, flags: &[&str]) -> Result<Self, Failure> {
        use lexopt::Arg::{Long, Short, Value};

        let mut arguments = Self { usage, flags: Vec::new(), operands: Vec::new() };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next().map_err(|error| arguments.misuse(error))? {
            match argument {
                Long(flag) if flags.contains(&flag) => arguments.flags.push(flag.to_owned()),
                Long("help") | Short('h') => return Err(Failure::Help(usage)),
                Value(operand) => arguments.operands.push(operand),
                _ => return Err(arguments.misuse(argument.unexpected())),
            }
        }
        Ok(arguments)
    }

    /// Whether `--flag` was given.
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// The file that the only operand names. No operand, or `-`, means standard input.
    pub fn file(&self) -> Result<Option<&OsString>, Failure> {
        match self.operands.as_slice() {
            [] => Ok(None),
            [path] => Ok(Some(path).filter(|&path| path != "-")),
            _ => Err(self.misuse("expected at most one file")),
        }
    }

    /// Reads the [`file`](Self::file).
    pub fn source(&self) -> Result<Source, Failure> {
        Source::read(self.file()?)
    }

    /// Runs `job` on each file that an operand names, or else on standard input. Bad input in one
    /// does not stop the others.
    pub fn for_each_source(
        &self,
        mut job: impl FnMut(&Source) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let standard_input = self.operands.is_empty().then_some(None);
        let paths = self.operands.iter().map(|path| Some(path).filter(|&path| path != "-"));
        let mut reports = Vec::new();
        for path in paths.chain(standard_input) {
            match Source::read(path).and_then(|source| job(&source)) {
                Err(Failure::Input(report)) => reports.push(report),
                outcome => outcome?,
            }
        }
        fail_with(&reports)
    }

    /// A complaint about these arguments.
    pub fn misuse(&self, problem: impl fmt::Display) -> Failure {
        Failure::Usage { problem: problem.to_string(), usage: self.usage }
    }
}

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";

/// An input text, and what messages call it.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// A text that may start with a byte order mark, which is dropped.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// Reads a file, or else standard input.
    pub fn read(path: Option<&OsString>) -> Result<Self, Failure> {
        let name = path.map_or(STDIN.into(), |path| path.to_string_lossy());
        let bytes = path.map_or_else(read_standard_input, fs::read);
        Self::decode(&name, &bytes.map_err(|error| Failure::unreadable(&name, &error))?)
    }

    /// Takes bytes as UTF-8, or shows the first that is not.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Failure> {
        str::from_utf8(bytes).map(|text| Self::new(name, text)).map_err(|invalid| {
            let span = Span::new(invalid.valid_up_to(), invalid.valid_up_to());
            let error = lox::Error::new(span, "the input is not valid UTF-8");
            Failure::Input(error.render(name, &String::from_utf8_lossy(bytes)))
        })
    }

    /// Shows an error under this text.
    pub fn fail(&self, error: &lox::Error) -> Failure {
        Failure::Input(self.render(slice::from_ref(error)).concat())
    }

    /// Shows all the errors under this text, if there are any.
    pub fn fail_if_any(&self, errors: &[lox::Error]) -> Result<(), Failure> {
        fail_with(&self.render(errors))
    }

    /// Lists the tokens of this text, one a line, as `LINE:COL KIND TEXT`. It goes on after a
    /// lexical error, and then fails with all of them.
    pub fn list_tokens<'s, K: Copy + Debug>(
        &self,
        tokens: impl IntoIterator<Item = Result<Token<'s, K>, lox::Error>>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let mut locator = Locator::default();
        let mut errors = Vec::new();
        for token in tokens {
            match token {
                Ok(token) => {
                    let position = locator.locate(&self.text, token.span().start);
                    writeln!(out, "{position} {:?} {}", token.kind(), Escaped(token.text()))?;
                }
                Err(error) => errors.push(error),
            }
        }
        self.fail_if_any(&errors)
    }

    fn render(&self, errors: &[lox::Error]) -> Vec<String> {
        // A snippet takes a pass over the text, so only the first errors get one.
        const MAX_SNIPPETS: usize = 100;
        let (first, others) = errors.split_at(errors.len().min(MAX_SNIPPETS));
        let snippets = first.iter().map(|error| error.render(&self.name, &self.text));
        let mut locator = Locator::default();
        let lines = others.iter().map(|error| {
            let position = locator.locate(&self.text, error.span().start);
            format!("error: {}:{position}: {}", Escaped(&self.name), Escaped(error.message()))
        });
        snippets.chain(lines).collect()
    }
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn fail_with(reports: &[String]) -> Result<(), Failure> {
    if reports.is_empty() { Ok(()) } else { Err(Failure::Input(reports.join("\n\n"))) }
}
