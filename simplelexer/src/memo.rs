//! Remembers where matches have failed, so that falling back takes linear time.
//!
//! This is the table of Reps, "Maximal-munch tokenization in linear time" (1998), kept only at the
//! first character boundary of each stride. A run that is bound to fail stops within one stride.

use alloc::boxed::Box;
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
    /// `None` until the first long fall-back, so that other lexers never set it up.
    failed: Option<Box<Failed>>,
    /// Nothing is known from this offset on.
    horizon: usize,
}

#[derive(Clone, Debug, Default)]
struct Failed {
    /// For each stride from `first_stride` on, its states in order.
    strides: VecDeque<Vec<u16>>,
    first_stride: usize,
}

impl Memo {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { failed: None, horizon: 0 }
    }

    /// Whether some failed run got past this offset.
    #[inline(always)]
    pub(crate) fn covers(&self, offset: usize) -> bool {
        offset < self.horizon
    }

    /// Whether a run is known to fail that is in `state` at `offset`, after a character of `len` bytes.
    #[inline(always)]
    pub(crate) fn fails(&self, state: u16, offset: usize, len: usize) -> bool {
        is_checkpoint(offset, len) && self.failed.as_ref().is_some_and(|it| it.has(state, offset))
    }

    /// Records the part of a finished attempt that came after its match.
    pub(crate) fn record(&mut self, machine: &Machine, window: &Window, attempt: &Attempt) {
        let failed = self.failed.get_or_insert_default();
        failed.forget_before(attempt.end);
        self.horizon = self.horizon.max(attempt.reached);

        let text = window.text.as_bytes();
        let (mut state, mut at) = (attempt.accepted, attempt.end - window.offset);
        while window.offset + at < attempt.reached
            && let Some((next, end)) = machine.step(state, text, at)
        {
            if is_checkpoint(window.offset + end, end - at) {
                failed.insert(next, window.offset + end);
            }
            (state, at) = (next, end);
        }
    }
}

impl Failed {
    fn has(&self, state: u16, offset: usize) -> bool {
        let states = self.strides.get(offset / STRIDE - self.first_stride);
        states.is_some_and(|states| states.binary_search(&state).is_ok())
    }

    fn forget_before(&mut self, offset: usize) {
        let passed = offset / STRIDE - self.first_stride;
        self.strides.drain(..passed.min(self.strides.len()));
        self.first_stride += passed;
    }

    fn insert(&mut self, state: u16, offset: usize) {
        let index = offset / STRIDE - self.first_stride;
        if index >= self.strides.len() {
            self.strides.resize(index + 1, Vec::new());
        }
        let states = &mut self.strides[index];
        if let Err(place) = states.binary_search(&state) {
            states.insert(place, state);
        }
    }
}

#[inline(always)]
fn is_checkpoint(offset: usize, len: usize) -> bool {
    offset % STRIDE < len
}
