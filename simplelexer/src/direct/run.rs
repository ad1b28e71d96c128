//! Skips a run of characters that keep the machine in one state.

use super::chunk::{ByteSet, CHUNK};
use super::{byte, chunk_at};
use crate::machine::Machine;

/// The bytes of a run, in two forms. Other characters than ASCII are all out, or all in but for
/// those that start with one byte.
#[derive(Clone, Copy, Debug)]
pub struct Run<const N: usize> {
    /// Not zero for each byte of the run.
    pub members: &'static [u8; 256],
    /// The same bytes, unless they make too many ranges.
    pub set: Option<ByteSet<N>>,
}

impl<const N: usize> Run<N> {
    /// Whether the byte at `at` is in the run.
    #[inline(always)]
    pub fn has(&self, text: &[u8], at: usize) -> bool {
        at < text.len() && self.members[text[at] as usize] != 0
    }

    /// Where the run from `at` ends. Within one chunk no branch depends on its length, and past
    /// that it is left to `rest`, a copy of [`skip_long`](Self::skip_long) that is not inlined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip(&self, text: &[u8], at: usize, rest: fn(&[u8], usize) -> usize) -> usize {
        match (&self.set, chunk_at(text, at)) {
            (Some(set), Some(chunk)) => match set.first_outside(chunk) {
                Some(len) => at + len,
                None => rest(text, at + CHUNK),
            },
            _ => self.skip_bytes(text, at),
        }
    }

    /// Where the run from `at` ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip_long(&self, text: &[u8], mut at: usize) -> usize {
        if let (Some(set), Some(rest)) = (&self.set, text.get(at..)) {
            for chunk in rest.as_chunks().0 {
                match set.first_outside(chunk) {
                    Some(len) => return at + len,
                    None => at += CHUNK,
                }
            }
        }
        self.skip_bytes(text, at)
    }

    #[inline]
    fn skip_bytes(&self, text: &[u8], mut at: usize) -> usize {
        while self.has(text, at) {
            at += 1;
        }
        at
    }
}

/// Goes on with a run that has stopped at `at`, if that is beyond ASCII. The run has the classes
/// that are not zero in `classes`.
#[inline(always)]
pub fn skip_wide(machine: &Machine, classes: &[u8], text: &[u8], at: usize) -> usize {
    if byte(text, at).is_ascii() { at } else { skip_classes(machine, classes, text, at) }
}

/// Moves past the character at `at`, if it is beyond ASCII and has one of `classes`.
#[inline]
pub fn pass_wide(machine: &Machine, classes: &[u8], text: &[u8], at: &mut usize) -> bool {
    let found =
        machine.class_at(text, *at).filter(|&(class, len)| len > 1 && classes[class as usize] != 0);
    found.map(|(_, len)| *at += len).is_some()
}

#[inline]
fn skip_classes(machine: &Machine, classes: &[u8], text: &[u8], mut at: usize) -> usize {
    while let Some((class, len)) = machine.class_at(text, at)
        && classes[class as usize] != 0
    {
        at += len;
    }
    at
}
