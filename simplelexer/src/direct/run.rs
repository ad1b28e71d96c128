//! Skips a run of characters that keep the machine in one state.

use super::chunk::{ByteSet, CHUNK};
use super::{byte, chunk_at};
use crate::machine::Machine;

/// The bytes of a run, in two forms. Other characters than ASCII are all in it, or all out.
#[derive(Clone, Copy, Debug)]
pub struct Run<const N: usize> {
    /// Not zero for each byte of the run. [`END`](super::END) is never one.
    pub members: &'static [u8; 256],
    /// The same bytes, unless they make too many ranges.
    pub set: Option<ByteSet<N>>,
}

impl<const N: usize> Run<N> {
    /// Whether the byte at `at` is in the run.
    #[inline(always)]
    pub fn has(&self, text: &[u8], at: usize) -> bool {
        self.members[byte(text, at) as usize] != 0
    }

    /// Where the run from `at` ends. Within a chunk, no branch depends on its length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip(&self, text: &[u8], mut at: usize) -> usize {
        if let Some(set) = &self.set {
            while let Some(chunk) = chunk_at(text, at) {
                match set.first_outside(chunk) {
                    Some(len) => return at + len,
                    None => at += CHUNK,
                }
            }
        }
        while at < text.len() && self.members[text[at] as usize] != 0 {
            at += 1;
        }
        at
    }

    /// Like [`skip`](Self::skip), for a run that also has the classes that are not zero in `classes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip_mixed(&self, machine: &Machine, classes: &[u8], text: &[u8], at: usize) -> usize {
        let at = self.skip(text, at);
        if byte(text, at).is_ascii() { at } else { skip_classes(machine, classes, text, at) }
    }
}

fn skip_classes(machine: &Machine, classes: &[u8], text: &[u8], mut at: usize) -> usize {
    while let Some((class, len)) = machine.class_at(text, at)
        && classes[class as usize] != 0
    {
        at += len;
    }
    at
}
