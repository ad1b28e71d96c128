//! Checksums.

use std::hint::black_box;

/// Adds `item` to a checksum in which order matters.
#[inline]
pub fn mix(checksum: u64, item: u64) -> u64 {
    checksum.rotate_left(5).wrapping_add(item)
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
