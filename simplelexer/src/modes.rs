//! The mode stack, which can be put back to what it was at the start of the current token.
//!
//! Nothing is copied for that: only the modes that the token itself pops are kept aside.

use alloc::vec::Vec;

/// How many modes may be pushed at once. One more `@push_mode` is a lexical error.
pub const MAX_MODE_DEPTH: usize = 250_000;

/// How many modes a stack holds before it allocates.
const INLINE: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Modes {
    current: u16,
    outer: Stack,
    /// The start of the last token that changed modes. The fields below are about that token.
    token: usize,
    first: u16,
    /// How much of `outer` it has left untouched.
    kept: usize,
    /// What it took off `outer` to get down there.
    taken: Stack,
}

impl Modes {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { current: 0, outer: Stack::new(), token: 0, first: 0, kept: 0, taken: Stack::new() }
    }

    #[inline(always)]
    pub(crate) fn current(&self) -> u16 {
        self.current
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.outer.len == MAX_MODE_DEPTH
    }

    /// Enters a mode for the token that starts at `token`. Returns `false` if the stack is full.
    #[inline]
    pub(crate) fn push(&mut self, token: usize, mode: u16) -> bool {
        if self.is_full() {
            return false;
        }
        self.begin(token);
        self.outer.push(self.current);
        self.current = mode;
        true
    }

    /// Leaves a mode for the token that starts at `token`. Returns `false` if the stack is empty.
    #[inline]
    pub(crate) fn pop(&mut self, token: usize) -> bool {
        self.begin(token);
        let Some(mode) = self.outer.pop() else { return false };
        if self.outer.len < self.kept {
            self.kept = self.outer.len;
            self.taken.push(mode);
        }
        self.current = mode;
        true
    }

    /// Undoes the changes of the token that starts at `token`.
    pub(crate) fn restore(&mut self, token: usize) {
        if self.token == token {
            self.current = self.first;
            self.outer.len = self.kept;
            while let Some(mode) = self.taken.pop() {
                self.outer.push(mode);
            }
            self.kept = self.outer.len;
        }
    }

    #[inline]
    fn begin(&mut self, token: usize) {
        if self.token != token {
            self.token = token;
            self.first = self.current;
            self.kept = self.outer.len;
            self.taken.len = 0;
        }
    }
}

#[derive(Clone, Debug)]
struct Stack {
    len: usize,
    bottom: [u16; INLINE],
    /// The rest, and perhaps stale modes past `len`.
    top: Vec<u16>,
}

impl Stack {
    #[inline]
    const fn new() -> Self {
        Self { len: 0, bottom: [0; INLINE], top: Vec::new() }
    }

    #[inline]
    fn push(&mut self, mode: u16) {
        match self.bottom.get_mut(self.len) {
            Some(slot) => *slot = mode,
            None => self.spill(mode),
        }
        self.len += 1;
    }

    #[cold]
    fn spill(&mut self, mode: u16) {
        self.top.truncate(self.len - INLINE);
        self.top.push(mode);
    }

    #[inline]
    fn pop(&mut self) -> Option<u16> {
        self.len = self.len.checked_sub(1)?;
        self.bottom.get(self.len).or_else(|| self.top.get(self.len - INLINE)).copied()
    }
}
