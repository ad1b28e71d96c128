//! A token that outlives its input.

use alloc::boxed::Box;
use core::fmt;

use crate::position::Position;
use crate::token::{Lexeme, Span};

/// The longest text that is kept in the token itself. It takes no more room than a `String`.
const SHORT: usize = 22;

/// A token that owns its text and knows its line and column. Short text needs no allocation.
///
/// ```
/// use simplelexer::{OwnedToken, Position, Span};
///
/// let token = OwnedToken::new('n', "42", Span::new(0, 2), Position::START);
/// assert_eq!((token.kind(), token.text()), ('n', "42"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnedToken<K> {
    kind: K,
    text: Text,
    span: Span,
    position: Position,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Text {
    Short { len: u8, bytes: [u8; SHORT] },
    Long(Box<str>),
}

impl<K> OwnedToken<K> {
    /// A token with a copy of `text`.
    #[inline]
    pub fn new(kind: K, text: &str, span: Span, position: Position) -> Self {
        Self { kind, text: Text::new(text), span, position }
    }

    /// Which token it is.
    #[inline]
    pub const fn kind(&self) -> K
    where
        K: Copy,
    {
        self.kind
    }

    /// Its text.
    #[inline]
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Its place in the input.
    #[inline]
    pub const fn span(&self) -> Span {
        self.span
    }

    /// The line and column at which it starts.
    #[inline]
    pub const fn position(&self) -> Position {
        self.position
    }
}

impl<K: Copy> Lexeme for OwnedToken<K> {
    type Kind = K;

    #[inline]
    fn kind(&self) -> K {
        self.kind
    }

    #[inline]
    fn span(&self) -> Span {
        self.span
    }

    fn position(&self) -> Option<Position> {
        Some(self.position)
    }
}

impl Text {
    #[inline]
    fn new(text: &str) -> Self {
        match u8::try_from(text.len()) {
            Ok(len) if text.len() <= SHORT => {
                let mut bytes = [0; SHORT];
                bytes[..text.len()].copy_from_slice(text.as_bytes());
                Self::Short { len, bytes }
            }
            _ => Self::Long(text.into()),
        }
    }

    #[inline]
    fn as_str(&self) -> &str {
        match self {
            Self::Short { len, bytes } => {
                str::from_utf8(&bytes[..usize::from(*len)]).expect("it was copied from a `str`")
            }
            Self::Long(text) => text,
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
