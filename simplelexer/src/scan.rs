//! Calls the function of a `@scan`.
//!
//! One that refuses may have searched all the rest of the input, so many refusals would take
//! quadratic time. After `MAX_FULL_REFUSALS`, a function must first accept a preview of the rest.

use crate::cursor::Window;
use crate::fault::Cause;
use crate::position::boundary;
use crate::token::Span;

pub(crate) const MAX_FULL_REFUSALS: u8 = 32;
pub(crate) const PREVIEW_BYTES: usize = 1024;

/// Serves every `@scan` of a grammar, which are numbered in order of first use.
///
/// It returns how many bytes of `rest` also belong to the match, or `None` for a lexical error.
/// After 32 such errors, it is first tried with the next 1,024 bytes alone.
pub type Scanner = fn(scanner: usize, matched: &str, rest: &str) -> Option<usize>;

/// Where a match ends once a `@scan` has extended it. `refusals` counts those of earlier calls.
pub(crate) fn scan(
    scanner: Option<Scanner>,
    index: usize,
    window: &Window,
    matched: Span,
    refusals: u8,
) -> Result<usize, Cause> {
    let scanner = scanner.ok_or(Cause::NoScanner)?;
    let (text, rest) = (window.slice(matched), window.rest(matched.end));
    if refusals >= MAX_FULL_REFUSALS && rest.len() > PREVIEW_BYTES {
        let preview = &rest[..boundary(rest, PREVIEW_BYTES)];
        scanner(index, text, preview).ok_or(Cause::PreviewRefused)?;
    }
    let len = scanner(index, text, rest).ok_or(Cause::ScanRefused)?;
    if rest.is_char_boundary(len) { Ok(matched.end + len) } else { Err(Cause::ScanLength(len)) }
}
