//! Turns a logos lexer on bytes into what the lexing task and LALRPOP need.

use contest::{Job, Tally};
use logos::{Lexer, Logos};

/// A logos lexer on bytes whose tokens all start and end between characters.
pub trait Kind: for<'s> Logos<'s, Source = [u8], Extras = (), Error = ()> + Copy {}

/// A token for the grammars whose actions read text.
#[derive(Clone, Copy, Debug)]
pub struct Token<'s, K>(pub K, pub &'s str);

/// The lexing task; `index` numbers a kind.
pub fn lex<'s, K: Kind>(input: &'s str, index: impl Fn(K) -> usize + 's) -> Job<'s> {
    Job::number(move || tally(located(input), &index))
}

pub fn tally<'s, K>(
    tokens: impl Iterator<Item = Result<Located<'s, K>, ()>>,
    index: impl Fn(K) -> usize,
) -> Option<u64> {
    let mut tally = Tally::default();
    for token in tokens {
        let (start, Token(kind, _), end) = token.ok()?;
        tally.add(index(kind), start, end);
    }
    Some(tally.checksum())
}

pub fn tokens<K: Kind>(input: &str) -> impl Iterator<Item = Result<Token<'_, K>, ()>> {
    located(input).map(|token| token.map(|(_, token, _)| token))
}

pub type Located<'s, K> = (usize, Token<'s, K>, usize);

pub fn located<K: Kind>(input: &str) -> impl Iterator<Item = Result<Located<'_, K>, ()>> {
    let mut lexer = K::lexer(input.as_bytes());
    std::iter::from_fn(move || {
        Some(
            lexer
                .next()?
                .map(|kind| (lexer.span().start, Token(kind, text(&lexer)), lexer.span().end)),
        )
    })
}

/// The text of the current token, of a lexer that was given a `str`'s bytes.
pub fn text<'s, K: Kind>(lexer: &Lexer<'s, K>) -> &'s str {
    // SAFETY: the input is a `str`, and a `Kind` does not split its characters.
    unsafe { str::from_utf8_unchecked(lexer.slice()) }
}

/// The tokens for a prelexed job. A lexical error has already failed the lexing task.
pub fn collect<T>(tokens: impl Iterator<Item = Result<T, ()>>) -> Vec<T> {
    tokens.map_while(Result::ok).collect()
}
