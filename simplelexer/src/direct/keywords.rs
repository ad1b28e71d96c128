//! Tells keywords from names with a perfect hash, and with no branch that depends on the answer.

use super::chunk_at;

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
    pub fn displace(&self, slot: usize, displacement: u16) -> usize {
        (slot ^ displacement as usize) & ((1 << self.slot_bits) - 1)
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
    /// For each slot, two bytes of length and two of token index.
    pub tokens: &'static [u8],
}

impl<const WORDS: usize> Keywords<WORDS> {
    /// The token of the keyword from `start` to `end`, or else `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find(&self, text: &[u8], start: usize, end: usize, name: usize) -> usize {
        let len = end - start;
        let words = load::<WORDS>(text, start, len.min(8 * WORDS));
        let (bucket, slot) = self.layout.hash(&words);
        let displacement = u16::from_le_bytes(self.displacements.as_chunks().0[bucket]);
        let slot = self.layout.displace(slot, displacement);

        let [len_low, len_high, token @ ..] = self.tokens.as_chunks::<4>().0[slot];
        let mut difference = (len ^ u16::from_le_bytes([len_low, len_high]) as usize) as u64;
        for (index, word) in words.iter().enumerate() {
            let wanted = u64::from_le_bytes(self.texts.as_chunks().0[slot * WORDS + index]);
            // In a caseless keyword, only letters have both this bit and the one above it.
            let letters = if self.layout.caseless { wanted & (wanted >> 1) & CASE_BITS } else { 0 };
            difference |= (word | letters) ^ wanted;
        }
        let token = u16::from_le_bytes(token) as usize;
        core::hint::select_unpredictable(difference == 0, token, name)
    }
}

/// The `len` bytes at `start`, padded with zeros.
#[cfg_attr(not(debug_assertions), inline(always))]
fn load<const WORDS: usize>(text: &[u8], start: usize, len: usize) -> [u64; WORDS] {
    const MASKS: &[u8] = [[0xff; Layout::MAX_LEN], [0; Layout::MAX_LEN]].as_flattened();

    let mut words = [0; WORDS];
    if let Some(bytes) = text.get(start..start + 8 * WORDS) {
        for (index, word) in words.iter_mut().enumerate() {
            let read = |bytes, at| chunk_at(bytes, at).map_or(0, |word| u64::from_le_bytes(*word));
            *word = read(bytes, 8 * index) & read(MASKS, Layout::MAX_LEN - len + 8 * index);
        }
    } else {
        for (word, bytes) in words.iter_mut().zip(text[start..start + len].chunks(8)) {
            *word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        }
    }
    words
}
