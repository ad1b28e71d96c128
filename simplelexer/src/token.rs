//! What a lexer hands to a parser.

use core::ops::Range;

use crate::position::Position;

/// A range of byte offsets in the input.
///
/// ```
/// use simplelexer::Span;
///
/// let sum = Span::new(0, 1).to(Span::new(4, 5));
/// assert_eq!(&"1 + 2;"[sum.range()], "1 + 2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to, but not including, `end`.
    #[inline]
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// How many bytes it covers.
    #[inline]
    pub const fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    /// Whether it covers no bytes.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The smallest span that covers both.
    #[inline]
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The same bytes as a range, to index the input with.
    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

impl From<Span> for Range<usize> {
    #[inline]
    fn from(span: Span) -> Self {
        span.range()
    }
}

/// A piece of the input, and the kind of token that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token<'s, K> {
    kind: K,
    text: &'s str,
    span: Span,
}

impl<'s, K> Token<'s, K> {
    /// A token from a lexer of your own. The text need not be what the span covers.
    #[inline]
    pub const fn new(kind: K, text: &'s str, span: Span) -> Self {
        Self { kind, text, span }
    }

    /// Which token it is.
    #[inline]
    pub const fn kind(&self) -> K
    where
        K: Copy,
    {
        self.kind
    }

    /// Its text, which borrows from the input and not from the token.
    #[inline]
    pub const fn text(&self) -> &'s str {
        self.text
    }

    /// Its place in the input.
    #[inline]
    pub const fn span(&self) -> Span {
        self.span
    }
}

/// What a parser needs to know of a token. Implement it to parse tokens of your own type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is used as a token, so it must implement `lox::Lexeme`",
    label = "the parser asks each token for its kind and its span"
)]
pub trait Lexeme {
    /// The grammar's `TokenKind`.
    type Kind;

    /// Which token it is.
    fn kind(&self) -> Self::Kind;

    /// Its place in the input.
    fn span(&self) -> Span;

    /// The line and column at which it starts, if it knows them. A syntax error at it shows them.
    fn position(&self) -> Option<Position> {
        None
    }
}

impl<K: Copy> Lexeme for Token<'_, K> {
    type Kind = K;

    #[inline]
    fn kind(&self) -> K {
        self.kind
    }

    #[inline]
    fn span(&self) -> Span {
        self.span
    }
}
