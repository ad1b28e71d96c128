//! Tells keywords from names with a perfect hash, and with no branch that depends on the answer.

use super::{chunk_at, word};

/// Set in a lower-case ASCII letter, and clear in a capital.
const CASE_BITS: u64 = u64::from_le_bytes([0x20; 8]);

/// How a keyword's text leads to its slot. The generator searches for one that is perfect.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The multiplier of the hash.
    pub seed: u64,
    /// Whether letters match in either case. The keywords are then in lower case.
    pub caseless: bool,
    /// The logarithm of the number of buckets, at least 1.
    pub bucket_bits: u32,
    /// The logarithm of the number of slots.
    pub slot_bits: u32,
}

impl Layout {
    /// The most bytes that a keyword may have.
    pub const MAX_LEN: usize = 32;

    /// The bucket of a text that is padded with zeros to whole words, and its undisplaced slot.
    #[inline(always)]
    pub fn hash(&self, words: &[u64]) -> (usize, usize) {
        let fold = if self.caseless { CASE_BITS } else { 0 };
        let mut hash = 0u64;
        for word in words {
            hash = (hash.rotate_left(32) ^ (word | fold)).wrapping_mul(self.seed);
        }
        let bits = (hash >> (u64::BITS - self.bucket_bits - self.slot_bits)) as usize;
        (bits >> self.slot_bits, bits)
    }

    /// The slot after a bucket's displacement.
    #[inline(always)]
    pub fn displace(&self, slot: usize, displacement: usize) -> usize {
        (slot ^ displacement) & ((1 << self.slot_bits) - 1)
    }
}

/// The keywords that one rule also matches, none longer than `WORDS` times eight bytes.
#[derive(Clone, Copy, Debug)]
pub struct Keywords<const WORDS: usize> {
    /// How to find a slot.
    pub layout: Layout,
    /// Two bytes for each bucket.
    pub displacements: &'static [u8],
    /// For each slot, its keyword's text, padded to `WORDS` words.
    pub texts: &'static [u8],
    /// For each slot, the length of its keyword.
    pub lengths: &'static [u8],
    /// Two bytes for the rule's own token, and then for each slot's.
    pub tokens: &'static [u8],
}

impl<const WORDS: usize> Keywords<WORDS> {
    /// The token of the keyword from `start` to `end`, or else the rule's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find(&self, text: &[u8], start: usize, end: usize) -> usize {
        let len = end - start;
        let words = load::<WORDS>(text, start, len.min(8 * WORDS));
        let (bucket, slot) = self.layout.hash(&words);
        let slot = self.layout.displace(slot, word(self.displacements, bucket));

        let mut difference = (len ^ self.lengths[slot] as usize) as u64;
        for (index, found) in words.iter().enumerate() {
            let wanted = u64::from_le_bytes(self.texts.as_chunks().0[slot * WORDS + index]);
            // In a caseless keyword, only letters have both this bit and the one above it.
            let letters = if self.layout.caseless { wanted & (wanted >> 1) & CASE_BITS } else { 0 };
            difference |= (found | letters) ^ wanted;
        }
        // A choice between tokens, and not between their places, would become a branch again.
        word(self.tokens, core::hint::select_unpredictable(difference == 0, slot + 1, 0))
    }
}

/// The `len` bytes at `start`, padded with zeros.
#[cfg_attr(not(debug_assertions), inline(always))]
fn load<const WORDS: usize>(text: &[u8], start: usize, len: usize) -> [u64; WORDS] {
    const MASKS: &[u8] = [[0xff; Layout::MAX_LEN], [0; Layout::MAX_LEN]].as_flattened();

    let mut words = [0; WORDS];
    for (index, word) in words.iter_mut().enumerate() {
        let mask = eight_bytes(MASKS, Layout::MAX_LEN - len + 8 * index);
        *word = eight_bytes(text, start + 8 * index) & mask;
    }
    words
}

/// The bytes at `at`, with zeros past the end of the text.
#[inline]
fn eight_bytes(text: &[u8], at: usize) -> u64 {
    match chunk_at(text, at) {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => last_bytes(text, at),
    }
}

#[cold]
fn last_bytes(text: &[u8], at: usize) -> u64 {
    let rest = text.get(at..).unwrap_or_default();
    match text.last_chunk() {
        Some(last) if !rest.is_empty() => u64::from_le_bytes(*last) >> (64 - 8 * rest.len()),
        _ => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
