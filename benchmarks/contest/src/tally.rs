//! Checksums.

use std::hint::black_box;

/// Adds `item` to a checksum in which order matters.
#[inline]
pub fn mix(checksum: u64, item: u64) -> u64 {
    checksum.rotate_left(5).wrapping_add(item)
}

/// The checksum of a node: a number for its variant, and the checksums of its parts.
#[inline]
pub fn mix_all(variant: u64, parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(variant, mix)
}

pub fn text_checksum(text: &str) -> u64 {
    mix_all(3, text.bytes().map(u64::from))
}

/// What the lexing task does with each token.
#[derive(Default)]
pub struct Tally {
    spans: u64,
    kinds: usize,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, kind: usize, start: usize, end: usize) {
        self.spans = mix(self.spans ^ start as u64, end as u64);
        self.kinds = self.kinds.wrapping_add(kind);
    }

    /// Covers the spans. Each lexer numbers its kinds in its own way, so those are only kept from
    /// the optimiser here; the parsing tasks check them.
    #[inline]
    pub fn checksum(self) -> u64 {
        black_box(self.kinds);
        self.spans
    }
}
