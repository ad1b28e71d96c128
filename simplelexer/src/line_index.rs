//! Finds the line and column of any offset in constant time, however long its line is.
//!
//! It keeps the position at the start of every block of the text, and counts on from there.

use alloc::vec::Vec;

use crate::position::{Position, boundary, without_bom};

/// The most bytes that a lookup counts through.
const BLOCK: usize = 256;

/// The positions of a text's offsets, in any order. They agree with those of a
/// [`Locator`](crate::Locator), which is cheaper for a few offsets or for rising ones.
///
/// ```
/// let text = "one\r\n🦀 two";
/// let index = simplelexer::LineIndex::new(text);
/// let offset = text.find("two").unwrap();
/// assert_eq!(index.position(offset).to_string(), "2:3");
/// assert_eq!(index.utf16_position(offset).to_string(), "2:4");
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex<'s> {
    text: &'s str,
    /// The place of the character that holds each block's first byte.
    blocks: Vec<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    position: Position,
    utf16_column: usize,
}

impl<'s> LineIndex<'s> {
    /// Indexes a text, in one pass.
    pub fn new(text: &'s str) -> Self {
        let mut blocks = Vec::with_capacity(text.len() / BLOCK + 1);
        let (mut start, mut place) = (0, Place { position: Position::START, utf16_column: 1 });
        for block in 0..=text.len() / BLOCK {
            let end = boundary(text, block * BLOCK);
            place = place.after(without_bom(&text[start..end], start));
            blocks.push(place);
            start = end;
        }
        Self { text, blocks }
    }

    /// The position of the character that holds `offset`, or else of the end of the text.
    pub fn position(&self, offset: usize) -> Position {
        self.place(offset).position
    }

    /// As [`position`](Self::position), with the column in UTF-16 units. The Language Server
    /// Protocol wants one less than each of its numbers.
    pub fn utf16_position(&self, offset: usize) -> Position {
        let Place { position, utf16_column } = self.place(offset);
        Position { column: utf16_column, ..position }
    }

    fn place(&self, offset: usize) -> Place {
        let end = boundary(self.text, offset);
        let start = boundary(self.text, end / BLOCK * BLOCK);
        self.blocks[end / BLOCK].after(without_bom(&self.text[start..end], start))
    }
}

impl Place {
    fn after(self, text: &str) -> Self {
        let (column, last_line) =
            text.rsplit_once('\n').map_or((self.utf16_column, text), |(_, last)| (1, last));
        let utf16_column = column + last_line.encode_utf16().count();
        Self { position: self.position.after(text), utf16_column }
    }
}
