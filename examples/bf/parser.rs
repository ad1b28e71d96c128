//! Parses a stream into commands.

use std::io::BufRead;

use lox::Span;
use lox::simplelexer::Position;

type Token = lox::OwnedToken<TokenKind>;

pub enum Command {
    Right(Place),
    Left(Place),
    Increment,
    Decrement,
    Write,
    Read,
    Loop(Vec<Command>),
}

/// Where a token was.
pub struct Place(Span, Position);

pub fn parse(reader: impl BufRead) -> Result<Vec<Command>, lox::Error> {
    Parser.parse_tokens(lox::stream(reader))
}

struct Parser;

#[lox::parser(grammar = "bf.lox", token = Token)]
impl Parser {
    fn on_program(commands: Vec<Command>) -> Vec<Command> {
        commands
    }

    fn on_program__unopened(
        _: Vec<Command>,
        close: Token,
        _: lox::Error,
    ) -> Result<Vec<Command>, lox::Error> {
        Err(Place::of(&close).error("unmatched ']': no loop is open"))
    }

    fn on_command__right(token: Token) -> Command {
        Command::Right(Place::of(&token))
    }

    fn on_command__left(token: Token) -> Command {
        Command::Left(Place::of(&token))
    }

    fn on_command__increment(_: Token) -> Command {
        Command::Increment
    }

    fn on_command__decrement(_: Token) -> Command {
        Command::Decrement
    }

    fn on_command__write(_: Token) -> Command {
        Command::Write
    }

    fn on_command__read(_: Token) -> Command {
        Command::Read
    }

    fn on_command__loop(_: Token, body: Vec<Command>, _: Token) -> Command {
        Command::Loop(body)
    }

    fn on_command__unclosed(
        open: Token,
        _: Vec<Command>,
        _: lox::Error,
    ) -> Result<Command, lox::Error> {
        Err(Place::of(&open).error("unmatched '[': the loop is never closed"))
    }
}

impl Command {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Right(_) => "right",
            Self::Left(_) => "left",
            Self::Increment => "increment",
            Self::Decrement => "decrement",
            Self::Write => "write",
            Self::Read => "read",
            Self::Loop(_) => "loop",
        }
    }
}

impl Place {
    fn of(token: &Token) -> Self {
        Self(token.span(), token.position())
    }

    pub fn error(&self, message: &str) -> lox::Error {
        lox::Error::new(self.0, message).at(self.1)
    }
}
