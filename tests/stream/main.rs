//! The streaming lexer and the line index, held against `tokens` and `Locator`.

mod cuts;
mod failures;
mod lines;

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

type Token = lox::OwnedToken<TokenKind>;

struct Awkward;

#[lox::parser(grammar = "awkward.lox", token = Token)]
impl Awkward {
    fn on_statements(statements: Vec<String>) -> String {
        statements.join(" ")
    }

    fn on_statement(name: Token, semicolons: Vec<Token>, _: Token) -> String {
        assert!(semicolons.is_empty());
        format!("{}@{}", name.text(), name.position())
    }

    fn on_statement__broken(error: lox::Error, _: Token) -> String {
        format!("<{error}>")
    }
}

/// Gives one of its results for each read, and then the end of the input.
struct Pieces<'a>(VecDeque<io::Result<&'a [u8]>>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().unwrap_or(Ok(&[]))?.read(buffer)
    }
}

fn reader<'a>(pieces: impl IntoIterator<Item = io::Result<&'a [u8]>>) -> impl BufRead {
    BufReader::new(Pieces(pieces.into_iter().collect()))
}

/// All that can be seen of each token or error of a stream.
fn streamed(reader: impl BufRead) -> Vec<String> {
    let describe = |found: Result<Token, lox::Error>| match found {
        Ok(token) => {
            format!("{} {:?} {:?} {}", token.position(), token.kind(), token.span(), token.text())
        }
        Err(error) => describe_error(&error),
    };
    lox::stream(reader).map(describe).collect()
}

fn describe_error(error: &lox::Error) -> String {
    format!("{error} {:?} {:?} {}", error.kind(), error.span().range(), error.is_incomplete())
}

fn random_text(random: &mut fastrand::Rng, pieces: &[&str], count: usize) -> String {
    (0..random.usize(..count)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}
