//! Tests 16 bytes at once, with SSE2 where the target has it and in two words elsewhere.
//!
//! All of this crate's unsafe code is here.

/// How many bytes are tested at once.
pub(super) const CHUNK: usize = 16;

/// A set of bytes that is quick to test.
#[derive(Clone, Copy, Debug)]
pub struct ByteSet<const N: usize> {
    /// The ASCII bytes that are listed, as inclusive ranges.
    pub ranges: [(u8, u8); N],
    /// Whether all other bytes than ASCII are listed too.
    pub wide: bool,
    /// Whether the set holds the bytes that are not listed.
    pub negated: bool,
    /// A byte that is not in the set, whatever the rest says.
    pub except: Option<u8>,
}

impl<const N: usize> ByteSet<N> {
    /// The place of the first byte that is not in the set.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(unsafe_code)]
    pub(super) fn first_outside(&self, chunk: &[u8; CHUNK]) -> Option<usize> {
        use core::arch::x86_64::{
            _mm_add_epi8, _mm_cmpeq_epi8, _mm_cmpgt_epi8, _mm_loadu_si128, _mm_movemask_epi8,
            _mm_or_si128, _mm_set1_epi8, _mm_setzero_si128,
        };

        // SAFETY: the target has SSE2, and the one load, which needs no alignment, reads exactly
        // the 16 bytes of `chunk`.
        let (listed, excepted) = unsafe {
            let splat = |byte: u8| _mm_set1_epi8(byte.cast_signed());
            let bytes = _mm_loadu_si128(chunk.as_ptr().cast());
            let mut listed = if self.wide { bytes } else { _mm_setzero_si128() };
            let mut index = 0;
            while index < N {
                let (first, last) = self.ranges[index];
                let hits = if first == last {
                    _mm_cmpeq_epi8(bytes, splat(first))
                } else {
                    // Moves the range to the top of the signed bytes.
                    let moved = _mm_add_epi8(bytes, splat(0x7f - last));
                    _mm_cmpgt_epi8(moved, splat((0x7e + first).wrapping_sub(last)))
                };
                listed = _mm_or_si128(listed, hits);
                index += 1;
            }
            let excepted = match self.except {
                Some(byte) => _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, splat(byte))),
                None => 0,
            };
            (_mm_movemask_epi8(listed), excepted)
        };
        let outside = excepted | if self.negated { listed } else { listed ^ 0xffff };
        if outside == 0 { None } else { Some(outside.trailing_zeros() as usize) }
    }

    /// The place of the first byte that is not in the set.
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    #[inline]
    pub(super) fn first_outside(&self, chunk: &[u8; CHUNK]) -> Option<usize> {
        self.first_outside_by_words(chunk)
    }

    #[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn first_outside_by_words(&self, chunk: &[u8; CHUNK]) -> Option<usize> {
        let splat = |byte: u8| u64::from_le_bytes([byte; 8]);
        for (index, word) in chunk.as_chunks().0.iter().enumerate() {
            let bytes = u64::from_le_bytes(*word);
            // With each top bit cleared, no sum carries into the next byte.
            let low = bytes & splat(0x7f);
            let mut listed = if self.wide { bytes } else { 0 };
            for (first, last) in self.ranges {
                listed |= (low + splat(0x80 - first)) & !(low + splat(0x7f - last)) & !bytes;
            }
            let excepted = self.except.map_or(0, |byte| {
                let differences = bytes ^ splat(byte);
                !(((differences & splat(0x7f)) + splat(0x7f)) | differences)
            });
            let outside = splat(0x80) & (excepted | if self.negated { listed } else { !listed });
            if outside != 0 {
                return Some(8 * index + outside.trailing_zeros() as usize / 8);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::{ByteSet, CHUNK};

    #[test]
    fn both_paths_find_the_first_byte_outside_the_set() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let ranges = [(); 3].map(|()| {
                let mut bound = || [0, 0x7f, rng.u8(..0x80), rng.u8(..0x80)][rng.usize(..4)];
                let (a, b) = (bound(), bound());
                (a.min(b), a.max(b))
            });
            let except = rng.bool().then(|| rng.u8(..));
            let set = ByteSet { ranges, wide: rng.bool(), negated: rng.bool(), except };
            let is_outside = |byte: &u8| {
                let in_range = ranges.iter().any(|(first, last)| (first..=last).contains(&byte));
                (in_range || set.wide && !byte.is_ascii()) == set.negated || except == Some(*byte)
            };
            // Mostly members, so that late places are tested too.
            let chunk = [(); CHUNK].map(|()| {
                let bytes = [(); 4].map(|()| rng.u8(..));
                bytes.into_iter().find(|byte| !is_outside(byte)).unwrap_or(bytes[0])
            });
            let expected = chunk.iter().position(is_outside);
            assert_eq!(set.first_outside(&chunk), expected, "{set:?} {chunk:?}");
            assert_eq!(set.first_outside_by_words(&chunk), expected, "{set:?} {chunk:?}");
        }
    }
}
