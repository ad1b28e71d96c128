//! What generated lexers call. None of it is public API.
//!
//! Direct code only ever finds what the tables would. When in doubt it returns [`HAND_OVER`], and
//! the tables start the token again.

mod chunk;
mod keywords;
mod run;

pub use chunk::ByteSet;
pub use keywords::{Keywords, Layout};
pub use run::{Run, pass_wide, skip_wide};

use crate::lexer::Lexer;
use crate::machine::{Machine, read};
use crate::token::Span;

/// The outcome of a match that ended no token.
pub const AGAIN: usize = usize::MAX - 1;
/// The outcome of a match that direct code cannot finish.
pub const HAND_OVER: usize = usize::MAX;

/// Stands for the end of the input. It is not a byte of UTF-8.
pub const END: u8 = 0xff;
/// The [`symbol`] of class 0.
pub const FIRST_CLASS_SYMBOL: usize = 0x100;

/// The byte at `at`, or [`END`].
#[inline(always)]
pub fn byte(text: &[u8], at: usize) -> u8 {
    if at < text.len() { text[at] } else { END }
}

/// The length of the character that starts at `at`.
#[inline]
pub fn width(text: &[u8], at: usize) -> usize {
    byte(text, at).leading_ones().max(1) as usize
}

/// Like [`byte`], but any other character than ASCII is given by its class.
#[inline]
pub fn symbol(machine: &Machine, text: &[u8], at: usize) -> usize {
    let first = byte(text, at);
    if first.is_ascii() { first.into() } else { wide_symbol(machine, text, at) }
}

#[inline]
fn wide_symbol(machine: &Machine, text: &[u8], at: usize) -> usize {
    machine.class_at(text, at).map_or(END.into(), |(class, _)| FIRST_CLASS_SYMBOL + class as usize)
}

/// Whether `literal` comes at `at`.
#[inline]
pub fn has<const N: usize>(text: &[u8], at: usize, literal: &[u8; N]) -> bool {
    chunk_at(text, at) == Some(literal)
}

#[inline(always)]
fn chunk_at<const N: usize>(text: &[u8], at: usize) -> Option<&[u8; N]> {
    text.get(at..)?.first_chunk()
}

/// An entry of a table of 16-bit words.
#[inline]
pub fn word(table: &[u8], index: usize) -> usize {
    read(table.as_chunks().0[index]) as usize
}

/// Where the next match starts.
#[inline(always)]
pub fn position(lexer: &Lexer) -> usize {
    lexer.cursor.end
}

/// Starts a token at `at`, with no text accumulated.
#[inline(always)]
pub fn begin(lexer: &mut Lexer, at: usize) {
    (lexer.cursor.start, lexer.cursor.end) = (at, at);
}

/// Ends a match at `at`, and passes its outcome on.
#[inline(always)]
pub fn finish(lexer: &mut Lexer, at: usize, outcome: usize) -> usize {
    lexer.cursor.end = at;
    outcome
}

/// Goes back to the start of the current token.
#[inline]
pub fn rewind(lexer: &mut Lexer) {
    let start = lexer.cursor.start;
    lexer.cursor.end = start;
    lexer.cursor.modes.restore(start);
}

/// Has the tables find the current token.
#[inline(always)]
pub fn hand_over(lexer: &mut Lexer) -> usize {
    // Storing the end here too lets the caller keep the position in a register between tokens.
    let (found, end) = advance_by_tables(lexer);
    finish(lexer, end, found)
}

#[cold]
#[inline(never)]
fn advance_by_tables(lexer: &mut Lexer) -> (usize, usize) {
    rewind(lexer);
    (lexer.advance(), position(lexer))
}

/// Whether a failed match got past `at`, so that only the tables can stay linear there.
#[inline(always)]
pub fn has_failed_past(lexer: &Lexer, at: usize) -> bool {
    lexer.cursor.memo.covers(at)
}

/// The current mode.
#[inline(always)]
pub fn mode(lexer: &Lexer) -> usize {
    lexer.cursor.modes.current() as usize
}

/// Whether another mode may be pushed.
#[inline]
pub fn may_push(lexer: &Lexer) -> bool {
    !lexer.cursor.modes.is_full()
}

/// Pushes a mode, unless there are too many.
#[inline]
pub fn push(lexer: &mut Lexer, mode: u16) -> bool {
    lexer.cursor.modes.push(lexer.cursor.start, mode)
}

/// Pops a mode, unless there is none.
#[inline]
pub fn pop(lexer: &mut Lexer) -> bool {
    lexer.cursor.modes.pop(lexer.cursor.start)
}

/// Moves `at` past what a `@scan` adds to the match from `start`, unless that is an error.
pub fn scan(lexer: &Lexer, scanner: usize, start: usize, at: &mut usize) -> bool {
    let (matched, refusals) = (Span::new(start, *at), lexer.cursor.refusals());
    let end = crate::scan::scan(lexer.scanner, scanner, &lexer.window(), matched, refusals);
    end.map(|end| *at = end).is_ok()
}
