//! The jobs that are the same in every language.

#![allow(dead_code, reason = "which of these a build uses depends on its features")]

use contest::{Job, Tally};
use lox::Lexeme;
use lox::simplelexer::Lexicon;

/// Lexes with `tokens`; `index` numbers a kind.
pub fn lex<'s, T: Lexeme, I: Iterator<Item = Result<T, lox::Error>>>(
    input: &'s str,
    tokens: impl Fn(&'s str) -> I + 's,
    index: impl Fn(T::Kind) -> usize + 's,
) -> Job<'s> {
    Job::number(move || {
        let mut tally = Tally::default();
        for token in tokens(input) {
            let token = token.ok()?;
            tally.add(index(token.kind()), token.span().start, token.span().end);
        }
        Some(tally.checksum())
    })
}

/// Lexes into owned tokens, from a reader with the standard library's buffer.
pub fn stream<'s, K: Lexicon>(input: &'s str, index: impl Fn(K) -> usize + 's) -> Job<'s> {
    lex(input, |input| lox::stream::<K>(reader(input)), index)
}

pub fn reader(input: &str) -> impl std::io::BufRead {
    std::io::BufReader::new(input.as_bytes())
}

/// The tokens for a prelexed job. A lexical error has already failed the lexing task.
pub fn collect<T>(tokens: impl Iterator<Item = Result<T, lox::Error>>) -> Vec<T> {
    tokens.map_while(Result::ok).collect()
}
