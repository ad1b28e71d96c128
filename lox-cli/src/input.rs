//! The text that a grammar is run on: reads it, lexes it, and shows the errors in it.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use lox::simplelexer::{Escaped, Lexer, Locator, Machine};
use lox::{Error, Span, runtime};
use lox_core::diagnostic::Diagnostic;
use lox_core::grammar::TokenId;
use lox_core::id::Id;

use crate::console::{self, Failure, Out};
use crate::grammar::Loaded;

/// A snippet takes a pass over the text, so later errors get just a line.
const MAX_SNIPPETS: usize = 100;

pub struct Input {
    name: String,
    pub text: String,
}

impl Input {
    /// Reads a file. No path, or `-`, means standard input.
    pub fn read(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|&path| path != Path::new("-"));
        let name = path.map_or("<stdin>".into(), Path::to_string_lossy).into_owned();
        let message = match path.map_or_else(read_standard_input, fs::read).map(String::from_utf8) {
            Ok(Ok(text)) => return Ok(Self { name, text }),
            Ok(Err(invalid)) => {
                let offset = invalid.utf8_error().valid_up_to();
                let error = Error::new(Span::new(offset, offset), "the input is not valid UTF-8");
                error.render(&name, &String::from_utf8_lossy(invalid.as_bytes()))
            }
            Err(error) => format!("error: cannot read `{}`: {error}", Escaped(&name)),
        };
        console::say([message].into_iter());
        Err(Failure::Fault)
    }

    /// Ends a run whose result has been `written`, by showing its errors below that.
    pub fn finish(
        &self,
        grammar: &Loaded,
        written: io::Result<()>,
        errors: &[Error],
        out: &mut Out,
    ) -> Result<(), Failure> {
        let written = written.and_then(|()| out.flush());
        if errors.is_empty() {
            return Ok(written?);
        }
        let (first, others) = errors.split_at(errors.len().min(MAX_SNIPPETS));
        let snippets = first.iter().map(|error| error.render(&self.name, &self.text) + "\n");
        let lines = others.iter().map(|error| format!("error: {}:{error}", Escaped(&self.name)));
        console::say(snippets.chain(lines));
        if errors.iter().any(|error| error.kind() == lox::ErrorKind::Lexical) {
            warn_of_scanners(grammar);
        }
        Err(Failure::Fault)
    }
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

fn warn_of_scanners(grammar: &Loaded) {
    if let Some(scanner) = grammar.compiled.grammar.scanners.first() {
        let warning = Diagnostic::warning("scan", "the `lox` command cannot run `@scan` functions")
            .label(scanner.location, "this is Rust code")
            .note(
                "text that reaches a rule with `@scan` is an error here, but not in your program",
            );
        console::show(&[warning], &grammar.sources);
    }
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenId,
    pub span: Span,
}

/// The table lexer, as a source of tokens for the table parser.
pub struct Tokens<'s> {
    lexer: Lexer<'s>,
    token_count: usize,
    pub locator: Locator,
}

impl<'s> Tokens<'s> {
    pub fn new(machine: &'s Machine<'s>, text: &'s str) -> Self {
        let (lexer, locator) = (Lexer::new(machine, text, None), Locator::default());
        Self { lexer, token_count: machine.token_count(), locator }
    }
}

impl runtime::Input for Tokens<'_> {
    type Token = Token;
    type Held = Token;

    fn advance(&mut self, _expected: u128) -> usize {
        self.lexer.advance()
    }

    fn span(&self) -> Span {
        self.lexer.span()
    }

    fn take(&mut self, terminal: usize) -> Token {
        Token { kind: TokenId::new(terminal), span: self.span() }
    }

    fn peek(&self, terminal: usize) -> Option<Token> {
        (terminal < self.token_count)
            .then(|| Token { kind: TokenId::new(terminal), span: self.span() })
    }

    fn lexical_error(&mut self) -> Error {
        self.locate(self.lexer.error().into())
    }

    fn token(&self, held: Token) -> Token {
        held
    }

    fn span_of(held: &Token) -> Span {
        held.span
    }

    fn locate(&mut self, error: Error) -> Error {
        let position = self.locator.locate(self.lexer.input(), error.span().start);
        error.at(position)
    }
}
