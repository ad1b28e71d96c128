//! Holds the part of a stream's input that is still needed, as valid text with a known position.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, BufRead};

use super::{Failure, StreamError};
use crate::cursor::Window;
use crate::position::{Position, without_bom};
use crate::token::Span;

/// The most that is taken from a reader at once. A slice offers all that it has.
const CHUNK: usize = 32 * 1024;

#[derive(Debug)]
pub(super) struct Buffer {
    text: String,
    /// Where `text` starts in the input.
    offset: usize,
    is_last: bool,
    /// What was read after `text`: part of a character, or bytes that start with invalid ones.
    undecoded: Vec<u8>,
    /// An offset within `text`, counted from the start of the input, and its position.
    located: (usize, Position),
}

impl Buffer {
    pub(super) const fn new() -> Self {
        Self {
            text: String::new(),
            offset: 0,
            is_last: false,
            undecoded: Vec::new(),
            located: (0, Position::START),
        }
    }

    #[inline]
    pub(super) fn window(&self) -> Window<'_> {
        Window { text: &self.text, offset: self.offset, is_last: self.is_last }
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.end() == 0
    }

    /// The position of an offset that is not before the last one asked for.
    #[inline]
    pub(super) fn locate(&mut self, offset: usize) -> Position {
        let (from, position) = self.located;
        let passed = self.window().slice(Span::new(from, offset));
        self.located = (offset, position.after(without_bom(passed, from)));
        self.located.1
    }

    /// Lets go of the text before `offset`, once that frees as much as it moves.
    pub(super) fn release(&mut self, offset: usize) {
        if offset - self.offset >= self.end() - offset {
            self.locate(offset);
            self.text.drain(..offset - self.offset);
            self.offset = offset;
        }
    }

    /// Reads once. Invalid bytes are an error only when the text before them has been used up.
    pub(super) fn read(&mut self, reader: &mut dyn BufRead) -> Result<(), StreamError> {
        if let Some(len) = str::from_utf8(&self.undecoded).err().and_then(|bad| bad.error_len()) {
            return Err(self.invalid(len));
        }
        match reader.fill_buf() {
            Ok([]) if self.undecoded.is_empty() => self.is_last = true,
            Ok([]) => return Err(self.invalid(self.undecoded.len())),
            Ok(bytes) => {
                let len = bytes.len().min(CHUNK);
                self.undecoded.extend_from_slice(&bytes[..len]);
                reader.consume(len);
                self.decode();
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(self.error(error, 0)),
        }
        Ok(())
    }

    /// An error about the `len` bytes after the text.
    pub(super) fn error(&mut self, error: io::Error, len: usize) -> StreamError {
        let span = Span::new(self.end(), self.end() + len);
        StreamError { failure: Failure::Io(error), span, position: self.locate(span.start) }
    }

    fn decode(&mut self) {
        // `utf8_chunks` alone would do, but is several times slower.
        let valid = str::from_utf8(&self.undecoded).unwrap_or_else(|_| {
            self.undecoded.utf8_chunks().next().map_or("", |chunk| chunk.valid())
        });
        self.text.push_str(valid);
        self.undecoded.drain(..valid.len());
    }

    fn invalid(&mut self, len: usize) -> StreamError {
        let message = format!("invalid UTF-8: {}", self.undecoded[..len].escape_ascii());
        self.error(io::Error::new(io::ErrorKind::InvalidData, message), len)
    }

    fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_text_takes_no_room() {
        let input = "€".repeat(20 * CHUNK);
        let (mut buffer, mut reader) = (Buffer::new(), input.as_bytes());
        while !buffer.is_last {
            buffer.release(buffer.end().saturating_sub(300));
            buffer.read(&mut reader).unwrap();
        }
        assert_eq!(buffer.end(), input.len());
        assert!(buffer.text.capacity() + buffer.undecoded.capacity() < 5 * CHUNK);
    }
}
