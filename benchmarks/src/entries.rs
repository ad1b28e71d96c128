//! The jobs that are the same in every language.

use contest::{Job, Tally};
use lox::simplelexer::Token;

/// Lexes with `tokens`; `index` numbers a kind.
pub fn lex<'s, K: Copy, I>(
    input: &'s str,
    tokens: impl Fn(&'s str) -> I + 's,
    index: impl Fn(K) -> usize + 's,
) -> Job<'s>
where
    I: Iterator<Item = Result<Token<'s, K>, lox::Error>>,
{
    Job::number(move || {
        let mut tally = Tally::default();
        for token in tokens(input) {
            let token = token.ok()?;
            tally.add(index(token.kind()), token.span().start, token.span().end);
        }
        Some(tally.checksum())
    })
}

/// The tokens for a prelexed job. A lexical error has already failed the lexing task.
pub fn collect<T>(tokens: impl Iterator<Item = Result<T, lox::Error>>) -> Vec<T> {
    tokens.map_while(Result::ok).collect()
}
