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
    /// `None` until a mode changes, so that other lexers never set it up.
    history: Option<History>,
}

#[derive(Clone, Debug, Default)]
struct History {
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
        Self { current: 0, history: None }
    }

    #[inline(always)]
    pub(crate) fn current(&self) -> u16 {
        self.current
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.outer.len == MAX_MODE_DEPTH)
    }

    /// Enters a mode for the token that starts at `token`. Returns `false` if the stack is full.
    #[inline]
    pub(crate) fn push(&mut self, token: usize, mode: u16) -> bool {
        if self.is_full() {
            return false;
        }
        let current = self.current;
        self.history(token).outer.push(current);
        self.current = mode;
        true
    }

    /// Leaves a mode for the token that starts at `token`. Returns `false` if the stack is empty.
    #[inline]
    pub(crate) fn pop(&mut self, token: usize) -> bool {
        let history = self.history(token);
        let Some(mode) = history.outer.pop() else { return false };
        if history.outer.len < history.kept {
            history.kept = history.outer.len;
            history.taken.push(mode);
        }
        self.current = mode;
        true
    }

    /// Undoes the changes of the token that starts at `token`.
    #[inline]
    pub(crate) fn restore(&mut self, token: usize) {
        if let Some(history) = self.history.as_mut().filter(|history| history.token == token) {
            self.current = history.first;
            history.outer.len = history.kept;
            while let Some(mode) = history.taken.pop() {
                history.outer.push(mode);
            }
            history.kept = history.outer.len;
        }
    }

    /// The history, ready for a change by the token that starts at `token`.
    #[inline]
    fn history(&mut self, token: usize) -> &mut History {
        let history = self.history.get_or_insert_default();
        if history.token != token {
            history.token = token;
            history.first = self.current;
            history.kept = history.outer.len;
            history.taken.len = 0;
        }
        history
    }
}

#[derive(Clone, Debug, Default)]
struct Stack {
    len: usize,
    bottom: [u16; INLINE],
    /// The rest, and perhaps stale modes past `len`.
    top: Vec<u16>,
}

impl Stack {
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
