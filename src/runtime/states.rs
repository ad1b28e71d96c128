//! The stack of LR states, and every question about which terminals it can take.
//!
//! Reductions are first made on the states alone, and undone if the terminal is refused. So merged
//! states and default reductions never show: errors are those of canonical LR(1).

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::stack::Buffer;
use super::tables::Action;
use super::{Stack, Tables};

/// Answers are remembered once in this many levels of the stack, so that each of many errors above
/// one long chain of reductions does not walk all of it.
const STRIDE: usize = 64;

pub(super) struct States<'a> {
    tables: &'a Tables<'a>,
    /// The stack is the first `len`. Popped states stay, for `undo`.
    cells: Stack<'a, u16>,
    len: usize,
    /// The writes to `cells` since the last shift.
    steps: Stack<'a, Step>,
    /// At this length the depth is measured again.
    measure_at: usize,
    /// How many states at the bottom have not changed since `Memory` was last checked.
    unchanged: usize,
    memory: Memory,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) production: u16,
    index: usize,
    overwritten: u16,
}

#[derive(Default)]
struct Memory {
    /// By the stack's length, its top state and a terminal.
    can_take: BTreeMap<(usize, u16, usize), bool>,
    /// By terminal: no prefix up to this length can resume at it.
    cannot_resume: Vec<usize>,
}

/// What a terminal does, after its reductions.
pub(super) enum Taken {
    Shift(u16),
    Accept,
}

enum Outcome {
    Taken(Taken),
    Refused,
    Paused,
}

impl<'a> States<'a> {
    #[inline]
    pub(super) fn new(
        tables: &'a Tables<'a>,
        start: u16,
        buffers: &'a mut (Buffer<256>, Buffer<1024>),
    ) -> Self {
        let (mut cells, steps) = (Stack::new(&mut buffers.0), Stack::new(&mut buffers.1));
        cells.push(start);
        Self {
            tables,
            cells,
            len: 1,
            steps,
            measure_at: 0,
            unchanged: 0,
            memory: Memory::default(),
        }
    }

    /// Makes the reductions that let `terminal` be taken, or changes nothing.
    #[inline(always)]
    pub(super) fn take(&mut self, terminal: usize) -> Option<Taken> {
        let len = self.len;
        self.steps.truncate(0);
        match self.reduce(terminal, len.saturating_sub(STRIDE)) {
            Outcome::Taken(taken) => Some(taken),
            Outcome::Refused | Outcome::Paused => self.take_after_asking(terminal, len),
        }
    }

    #[cold]
    fn take_after_asking(&mut self, terminal: usize, len: usize) -> Option<Taken> {
        self.undo(len);
        self.can_take(terminal).then(|| self.reduce_fully(terminal))?
    }

    /// The reductions that the last `take` made.
    #[inline(always)]
    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Ends a `take`, whose reductions left this many states untouched.
    #[inline(always)]
    pub(super) fn shift(&mut self, state: u16, untouched: usize) {
        self.unchanged = self.unchanged.min(untouched);
        self.write(self.len, state);
    }

    /// Pushes the state that follows a symbol which direct code has read.
    pub(super) fn replay(&mut self, symbol: usize) {
        let top = self.cells[self.len - 1];
        let state = match symbol.checked_sub(self.tables.error() + 1) {
            Some(nonterminal) => self.tables.goto(top, nonterminal),
            None => match self.tables.action(top, symbol) {
                Action::Shift(state) => state,
                _ => super::unreachable(),
            },
        };
        self.write(self.len, state);
    }

    /// Whether more than `max_depth` productions are open.
    #[inline(always)]
    pub(super) fn is_too_deep(&mut self, max_depth: usize) -> bool {
        self.len > self.measure_at && self.measure(max_depth)
    }

    #[cold]
    fn measure(&mut self, max_depth: usize) -> bool {
        let (mut open, mut top) = (0, self.len - 1);
        while top > 0 {
            top = top.saturating_sub(self.tables.dot(self.cells[top]).max(1));
            open += 1;
        }
        // A state opens at most one production. The sixteenth keeps measuring linear in all.
        self.measure_at =
            self.len.saturating_add(max_depth.saturating_sub(open).max(self.len / 16));
        open > max_depth
    }

    /// The terminals that can be taken, in order.
    pub(super) fn expected(&mut self) -> Vec<usize> {
        (0..=self.tables.end()).filter(|&terminal| self.can_take(terminal)).collect()
    }

    /// Cuts the stack to its longest prefix that can take `@error` and then `terminal`, and returns
    /// how many values that keeps.
    pub(super) fn cut_for(&mut self, terminal: usize) -> Option<usize> {
        self.forget_changed();
        self.memory.cannot_resume.resize(self.tables.error(), 0);
        let (len, known) = (self.len, self.memory.cannot_resume[terminal]);
        let kept = (known + 1..=len).rfind(|&prefix| self.can_resume(prefix, terminal));
        self.len = kept.unwrap_or(len);
        self.unchanged = self.len;
        if kept.is_none() {
            self.memory.cannot_resume[terminal] = len;
        }
        Some(kept? - 1)
    }

    fn can_resume(&mut self, prefix: usize, terminal: usize) -> bool {
        self.steps.truncate(0);
        self.len = prefix;
        let mut resumes = false;
        if let Some(Taken::Shift(state)) = self.reduce_fully(self.tables.error()) {
            self.write_undoably(self.len, state, 0);
            resumes = self.reduce_fully(terminal).is_some();
        }
        self.undo(prefix);
        resumes
    }

    fn can_take(&mut self, terminal: usize) -> bool {
        self.forget_changed();
        self.steps.truncate(0);
        let len = self.len;
        let mut visited = Vec::new();
        let answer = loop {
            match self.reduce(terminal, (self.len - 1) / STRIDE * STRIDE) {
                Outcome::Taken(_) => break true,
                Outcome::Refused => break false,
                Outcome::Paused => {}
            }
            let question = (self.len, self.cells[self.len - 1], terminal);
            match self.memory.can_take.get(&question) {
                Some(&answer) => break answer,
                None => visited.push(question),
            }
        };
        self.memory.can_take.extend(visited.into_iter().map(|question| (question, answer)));
        self.undo(len);
        answer
    }

    fn forget_changed(&mut self) {
        if self.unchanged < self.len {
            self.memory.can_take.split_off(&(self.unchanged + 2, 0, 0));
            self.memory
                .cannot_resume
                .iter_mut()
                .for_each(|known| *known = self.unchanged.min(*known));
        }
        self.unchanged = self.len;
    }

    #[inline(never)]
    fn reduce_fully(&mut self, terminal: usize) -> Option<Taken> {
        match self.reduce(terminal, 0) {
            Outcome::Taken(taken) => Some(taken),
            Outcome::Refused | Outcome::Paused => None,
        }
    }

    /// Reduces on `terminal`, and pauses if the stack shrinks to `floor` states.
    #[inline(always)]
    fn reduce(&mut self, terminal: usize, floor: usize) -> Outcome {
        let mut state = self.cells[self.len - 1];
        loop {
            let number = match self.tables.action(state, terminal) {
                Action::Shift(state) => return Outcome::Taken(Taken::Shift(state)),
                Action::Reduce(production) => production,
                Action::Accept => return Outcome::Taken(Taken::Accept),
                Action::Refuse => return Outcome::Refused,
            };
            let production = self.tables.production(number);
            let index = self.len - production.length;
            state = self.tables.goto(self.cells[index - 1], production.nonterminal);
            self.write_undoably(index, state, number);
            if index < floor {
                return Outcome::Paused;
            }
        }
    }

    #[inline(always)]
    fn write_undoably(&mut self, index: usize, state: u16, production: u16) {
        let overwritten = self.write(index, state);
        self.steps.push(Step { production, index, overwritten });
    }

    /// Makes `state` the top, at `index`, and returns what was there.
    #[inline(always)]
    fn write(&mut self, index: usize, state: u16) -> u16 {
        self.len = index + 1;
        if index == self.cells.len() {
            self.cells.push(state);
        }
        core::mem::replace(&mut self.cells[index], state)
    }

    fn undo(&mut self, len: usize) {
        for step in self.steps.iter().rev() {
            self.cells[step.index] = step.overwritten;
        }
        self.steps.truncate(0);
        self.len = len;
    }
}
