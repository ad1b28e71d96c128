//! Where a parser gets its tokens: from text, or from any iterator.
//!
//! A terminal is a token kind's index. The next number is the end of the input, and the one after
//! it a lexical error.

use core::marker::PhantomData;

use simplelexer::{Lexeme, Lexer, Lexicon, Locator, Scanner, Span, Token};

use crate::{Error, Tokens};

/// The hint to [`Input::advance`] where nothing is known.
pub const ANY_TERMINAL: u128 = u128::MAX;

/// A source of tokens with one token of lookahead.
pub trait Input {
    /// What actions get.
    type Token;
    /// A token while it waits for its action.
    type Held;

    /// Reads the next lookahead and returns its terminal. `expected` has a bit for each likely
    /// terminal, and affects only speed.
    fn advance(&mut self, expected: u128) -> usize;
    /// The lookahead's span.
    fn span(&self) -> Span;
    /// Takes the lookahead, which is a token of this terminal.
    fn take(&mut self, terminal: usize) -> Self::Held;
    /// A copy of the lookahead, if it is a token.
    fn peek(&self, terminal: usize) -> Option<Self::Held>
    where
        Self::Held: Clone;
    /// Takes the lookahead, which is a lexical error.
    fn lexical_error(&mut self) -> Error;
    /// Makes a token ready for an action.
    fn token(&self, held: Self::Held) -> Self::Token;
    /// A token's span.
    fn span_of(held: &Self::Held) -> Span;
    /// Adds the line and column, if they can be known.
    fn locate(&mut self, error: Error) -> Error;
}

/// Text, read by the generated lexer.
pub struct Text<'s, K> {
    lexer: Lexer<'s>,
    locator: Locator,
    kind: PhantomData<K>,
}

impl<'s, K: Lexicon> Text<'s, K> {
    /// The start of `input`.
    #[inline]
    pub fn new(input: &'s str, scanner: Option<Scanner>) -> Self {
        let lexer = Lexer::new(K::machine(), input, scanner);
        Self { lexer, locator: Locator::default(), kind: PhantomData }
    }

    /// The tokens, for a user to iterate over.
    #[inline]
    pub fn tokens(self) -> Tokens<'s, K> {
        Tokens(self)
    }
}

impl<'s, K: Lexicon> Input for Text<'s, K> {
    type Token = Token<'s, K>;
    type Held = (K, Span);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, expected: u128) -> usize {
        K::advance(&mut self.lexer, expected)
    }

    #[inline]
    fn span(&self) -> Span {
        self.lexer.span()
    }

    #[inline]
    fn take(&mut self, terminal: usize) -> Self::Held {
        (K::from_index(terminal), self.span())
    }

    #[inline]
    fn peek(&self, terminal: usize) -> Option<Self::Held> {
        (terminal < K::COUNT).then(|| (K::from_index(terminal), self.span()))
    }

    #[cold]
    fn lexical_error(&mut self) -> Error {
        self.locate(self.lexer.error().into())
    }

    #[inline]
    fn token(&self, (kind, span): Self::Held) -> Self::Token {
        // With no way to panic, the slicing vanishes where an action ignores the text.
        Token::new(kind, self.lexer.input().get(span.start..span.end).unwrap_or_default(), span)
    }

    #[inline]
    fn span_of(held: &Self::Held) -> Span {
        held.1
    }

    fn locate(&mut self, error: Error) -> Error {
        error.located_by(&mut self.locator, self.lexer.input())
    }
}

/// The tokens of an iterator. The input ends where its last token does.
pub struct Iterated<K, T, I> {
    tokens: I,
    token: Option<T>,
    error: Option<Error>,
    span: Span,
    kind: PhantomData<K>,
}

impl<K, T, I> Iterated<K, T, I> {
    /// The start of `tokens`.
    #[inline]
    pub fn new(tokens: impl IntoIterator<IntoIter = I>) -> Self {
        let tokens = tokens.into_iter();
        Self { tokens, token: None, error: None, span: Span::default(), kind: PhantomData }
    }
}

impl<K, T, I> Iterated<K, T, I>
where
    K: Lexicon,
    T: Lexeme<Kind = K>,
    I: Iterator<Item = Result<T, Error>>,
{
    // Not `inline(always)`: the iterator may be a whole lexer, and a parser reads in many places.
    #[inline]
    fn read(&mut self) -> usize {
        match self.tokens.next() {
            Some(Ok(token)) => {
                self.span = token.span();
                self.token.insert(token).kind().index()
            }
            Some(Err(error)) => {
                self.span = self.error.insert(error).span();
                K::COUNT + 1
            }
            None => {
                self.span.start = self.span.end;
                K::COUNT
            }
        }
    }
}

impl<K, T, I> Input for Iterated<K, T, I>
where
    K: Lexicon,
    T: Lexeme<Kind = K>,
    I: Iterator<Item = Result<T, Error>>,
{
    type Token = T;
    type Held = T;

    #[inline]
    fn advance(&mut self, _expected: u128) -> usize {
        self.read()
    }

    #[inline]
    fn span(&self) -> Span {
        self.span
    }

    #[inline]
    fn take(&mut self, _terminal: usize) -> T {
        self.token.take().unwrap_or_else(|| super::unreachable())
    }

    #[inline]
    fn peek(&self, _terminal: usize) -> Option<T>
    where
        T: Clone,
    {
        self.token.clone()
    }

    fn lexical_error(&mut self) -> Error {
        self.error.take().unwrap_or_else(|| super::unreachable())
    }

    #[inline]
    fn token(&self, held: T) -> T {
        held
    }

    #[inline]
    fn span_of(held: &T) -> Span {
        held.span()
    }

    fn locate(&mut self, error: Error) -> Error {
        let at_fault = self.token.as_ref().filter(|token| token.span().start == error.span().start);
        match at_fault.and_then(Lexeme::position) {
            Some(position) if error.position().is_none() => error.at(position),
            _ => error,
        }
    }
}
