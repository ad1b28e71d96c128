//! Remembers where matches have failed, so that falling back takes linear time.
//!
//! This is the table of Reps, "Maximal-munch tokenization in linear time" (1998), kept only at the
//! first character boundary of each stride. A run that is bound to fail stops within one stride.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::attempt::Attempt;
use crate::cursor::Window;
use crate::machine::Machine;

/// Bytes between checkpoints. A shorter fall-back is not worth remembering.
pub(crate) const STRIDE: usize = 16;

/// The pairs of a state and an offset from which no match can be reached.
#[derive(Clone, Debug)]
pub(crate) struct Memo {
    /// For each stride from `first_stride` on, its failed states in order.
    failed: VecDeque<Vec<u16>>,
    first_stride: usize,
    /// Nothing is known from this offset on.
    horizon: usize,
}

impl Memo {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { failed: VecDeque::new(), first_stride: 0, horizon: 0 }
    }

    /// Whether some failed run got past this offset.
    #[inline(always)]
    pub(crate) fn covers(&self, offset: usize) -> bool {
        offset < self.horizon
    }

    /// Whether a run is known to fail that is in `state` at `offset`, after a character of `len` bytes.
    #[inline(always)]
    pub(crate) fn fails(&self, state: u16, offset: usize, len: usize) -> bool {
        is_checkpoint(offset, len)
            && (self.failed.get(offset / STRIDE - self.first_stride))
                .is_some_and(|states| states.binary_search(&state).is_ok())
    }

    /// Records the part of a finished attempt that came after its match.
    pub(crate) fn record(&mut self, machine: &Machine, window: &Window, attempt: &Attempt) {
        let passed = attempt.end / STRIDE - self.first_stride;
        self.failed.drain(..passed.min(self.failed.len()));
        self.first_stride += passed;
        self.horizon = self.horizon.max(attempt.reached);

        let text = window.text.as_bytes();
        let (mut state, mut at) = (attempt.accepted, attempt.end - window.offset);
        while window.offset + at < attempt.reached
            && let Some((next, end)) = machine.step(state, text, at)
        {
            if is_checkpoint(window.offset + end, end - at) {
                self.insert(next, (window.offset + end) / STRIDE - self.first_stride);
            }
            (state, at) = (next, end);
        }
    }

    fn insert(&mut self, state: u16, index: usize) {
        if index >= self.failed.len() {
            self.failed.resize(index + 1, Vec::new());
        }
        let states = &mut self.failed[index];
        if let Err(place) = states.binary_search(&state) {
            states.insert(place, state);
        }
    }
}

#[inline(always)]
fn is_checkpoint(offset: usize, len: usize) -> bool {
    offset % STRIDE < len
}
