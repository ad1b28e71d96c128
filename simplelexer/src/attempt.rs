//! Finds the longest match at one place. It can stop at the end of a window and go on in the next.

use crate::cursor::Window;
use crate::machine::{Machine, read};
use crate::memo::Memo;
use crate::table::{DEAD, NONE, PEEK};

/// A run of the machine from the start of one match. Offsets count from the start of the input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub(crate) start: usize,
    /// How far the machine has got, and its state there.
    pub(crate) reached: usize,
    pub(crate) state: u16,
    /// Where the longest match so far ends, and the state there, which is `DEAD` if there is none.
    pub(crate) end: usize,
    pub(crate) accepted: u16,
}

impl Attempt {
    #[inline(always)]
    pub(crate) fn new(start: usize, state: u16) -> Self {
        Self { start, reached: start, state, end: start, accepted: DEAD }
    }

    /// Runs until no longer match is possible. Returns `false` if it takes more input to tell.
    #[inline(always)]
    pub(crate) fn run(&mut self, machine: &Machine, window: &Window, memo: &Memo) -> bool {
        let text = window.text.as_bytes();
        let mut at = self.reached - window.offset;
        let mut state = self.state;
        let mut len = 0;
        let is_done = loop {
            let mut accept = machine.accept(state);
            if accept == PEEK {
                let Some(decided) = machine.look_ahead(state, text, at, window.is_last) else {
                    break false;
                };
                state = decided;
                accept = machine.accept(state);
            }
            let is_remembered = memo.covers(window.offset + at);
            // Without a match to fall back to, the run goes on to find the extent of the error.
            if is_remembered && self.accepted != DEAD && memo.fails(state, window.offset + at, len)
            {
                break true;
            }
            let row = machine.row(state);
            let step = loop {
                let Some((class, len)) = machine.class_at(text, at) else { break None };
                let next = read(row[class as usize]);
                if next != state || is_remembered {
                    break Some((next, len));
                }
                at += len;
            };
            if accept != NONE {
                self.end = window.offset + at;
                self.accepted = state;
            }
            match step {
                Some((DEAD, _)) => break true,
                Some(step) => (state, len) = step,
                None if window.is_last => break true,
                // An interactive reader must not wait for input that cannot matter.
                None => break accept != NONE && machine.successors(state).next().is_none(),
            }
            at += len;
        };
        self.reached = window.offset + at;
        self.state = state;
        is_done
    }
}
