//! Lexes a reader. What it yields never depends on how the reader cuts its input.

mod buffer;

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::{self, BufRead};

use crate::cursor::Cursor;
use crate::error::Error;
use crate::lexer::Lexicon;
use crate::owned::OwnedToken;
use crate::position::Position;
use crate::token::Span;
use buffer::Buffer;

/// The tokens of a reader, in memory bounded by the longest token.
///
/// It yields what a [`Lexer`](crate::Lexer) finds in the same text, and reads only when the next
/// token cannot be told from what it has. Text that is discarded counts as a token here, and so
/// does text that the lexer must look through before it falls back.
#[derive(Debug)]
pub struct Stream<K, R> {
    reader: R,
    buffer: Buffer,
    cursor: Cursor,
    has_ended: bool,
    kind: PhantomData<K>,
}

/// What a [`Stream`] yields in place of a token. It displays as `line:column: message`.
#[derive(Debug)]
pub struct StreamError {
    /// What went wrong.
    pub failure: Failure,
    /// The bytes at fault. For a reader that failed, the end of what it gave.
    pub span: Span,
    /// The line and column at which the span starts.
    pub position: Position,
}

/// The cause of a [`StreamError`].
#[derive(Debug)]
pub enum Failure {
    /// The text is no token. Lexing goes on after it.
    Lexical(Error),
    /// The reader's own error, `InvalidData` if the input is not UTF-8, or `Unsupported` if the
    /// grammar has a `@scan`. The stream ends here, without the token that it was in.
    Io(io::Error),
}

impl<K: Lexicon, R: BufRead> Stream<K, R> {
    /// A stream at the start of `reader`. Nothing is read until a token is asked for.
    pub fn new(reader: R) -> Self {
        let (buffer, cursor) = (Buffer::new(), Cursor::new());
        Self { reader, buffer, cursor, has_ended: false, kind: PhantomData }
    }

    #[cold]
    fn read_more(&mut self) -> Result<(), StreamError> {
        if self.buffer.is_at_start() && K::machine().has_scanners() {
            let message = "a grammar with `@scan` cannot be streamed, since a scan sees all the \
                           rest of the input: read it into a string and call `tokens`";
            return Err(self.buffer.error(io::Error::new(io::ErrorKind::Unsupported, message), 0));
        }
        self.buffer.release(self.cursor.keep_from());
        self.buffer.read(&mut self.reader)
    }
}

impl<K: Lexicon, R: BufRead> Iterator for Stream<K, R> {
    type Item = Result<OwnedToken<K>, StreamError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = loop {
            if self.has_ended {
                return None;
            }
            match self.cursor.advance(K::machine(), self.buffer.window(), None) {
                Some(found) if found == K::COUNT => self.has_ended = true,
                Some(found) => break found,
                None => {
                    if let Err(error) = self.read_more() {
                        self.has_ended = true;
                        return Some(Err(error));
                    }
                }
            }
        };
        let span = self.cursor.span();
        let position = self.buffer.locate(span.start);
        let window = self.buffer.window();
        Some(if found < K::COUNT {
            Ok(OwnedToken::new(K::from_index(found), window.slice(span), span, position))
        } else {
            let failure = Failure::Lexical(self.cursor.error(K::machine(), window));
            Err(StreamError { failure, span, position })
        })
    }
}

impl<K: Lexicon, R: BufRead> FusedIterator for Stream<K, R> {}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.failure {
            Failure::Lexical(error) => write!(f, "{}: {error}", self.position),
            Failure::Io(error) => write!(f, "{}: {error}", self.position),
        }
    }
}

impl core::error::Error for StreamError {}
