//! Lexical errors, and the escaping that keeps input in a message harmless and visible.

use alloc::string::String;
use core::fmt;

use crate::token::Span;

/// Input that is not a token. It displays as its message, without a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: Kind,
    span: Span,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Invalid,
    Incomplete,
    TooDeep,
}

impl Error {
    pub(crate) fn new(kind: Kind, span: Span, message: String) -> Self {
        Self { kind, span, message }
    }

    /// From where the token would have started to where the attempt failed.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Whether more input might mend it: the input ended inside a token or with text accumulated,
    /// or a `@scan` function found no end.
    pub fn is_incomplete(&self) -> bool {
        self.kind == Kind::Incomplete
    }

    /// Whether more than [`MAX_MODE_DEPTH`](crate::MAX_MODE_DEPTH) modes were pushed.
    pub fn is_too_deep(&self) -> bool {
        self.kind == Kind::TooDeep
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// A `@name` such as "a number" is worded to follow "expected". This is the form for elsewhere.
#[doc(hidden)]
pub fn without_article(name: &str) -> &str {
    name.strip_prefix("a ").or_else(|| name.strip_prefix("an ")).unwrap_or(name)
}

/// Displays text with its control and invisible characters escaped. Quotes and backslashes stay.
///
/// ```
/// let shown = simplelexer::Escaped("é\t\u{1b}\u{200b}").to_string();
/// assert_eq!(shown, r"é\t\u{1b}\u{200b}");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = 0;
        for (at, character) in self.0.char_indices() {
            // The Hangul fillers are letters, but show as nothing.
            let is_filler = matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
            if matches!(character, ' '..='~') || (character.is_alphabetic() && !is_filler) {
                continue;
            }
            f.write_str(&self.0[written..at])?;
            if is_filler {
                character.escape_unicode().fmt(f)
            } else {
                character.escape_debug().fmt(f)
            }?;
            written = at + character.len_utf8();
        }
        f.write_str(&self.0[written..])
    }
}
