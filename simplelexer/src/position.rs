//! Lines and columns, as messages show them.
//!
//! A line ends with LF, so CRLF is one line end. A byte order mark at the start takes no column.

use core::fmt;

/// A line and a column in characters, both counted from 1. It displays as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    /// The start of the input.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position after `text`, which starts here.
    ///
    /// ```
    /// assert_eq!(simplelexer::Position::START.after("one\r\ntwö").to_string(), "2:4");
    /// ```
    #[must_use]
    #[inline]
    pub fn after(self, text: &str) -> Self {
        // Most steps are a token long, and then setting up a search costs more than it saves.
        const SHORT: usize = 32;
        if text.len() > SHORT {
            return self.after_long(text);
        }
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }

    fn after_long(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((lines, last)) => Self {
                line: self.line + lines.matches('\n').count() + 1,
                column: last.chars().count() + 1,
            },
            None => Self { column: self.column + text.chars().count(), ..self },
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Finds the positions of offsets in one text without allocating, in linear time if they rise.
///
/// ```
/// let (mut locator, text) = (simplelexer::Locator::default(), "a\nbc");
/// assert_eq!(locator.locate(text, 1).to_string(), "1:2");
/// assert_eq!(locator.locate(text, 3).to_string(), "2:2");
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Locator {
    offset: usize,
    /// What `offset` adds to [`Position::START`].
    lines: usize,
    columns: usize,
}

impl Locator {
    /// The position of the character that holds `offset`, or else of the end of `text`.
    pub fn locate(&mut self, text: &str, offset: usize) -> Position {
        let offset = boundary(text, offset);
        if text.get(self.offset..offset).is_none() {
            *self = Self::default();
        }
        let passed = without_bom(&text[self.offset..offset], self.offset);
        let position = Position { line: self.lines + 1, column: self.columns + 1 }.after(passed);
        *self = Self { offset, lines: position.line - 1, columns: position.column - 1 };
        position
    }
}

/// The start of the character that holds `offset`, or else the end of `text`.
pub(crate) fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// What takes up columns, of a piece of the input that starts at `offset`.
#[inline]
pub(crate) fn without_bom(piece: &str, offset: usize) -> &str {
    if offset == 0 { piece.strip_prefix('\u{feff}').unwrap_or(piece) } else { piece }
}
