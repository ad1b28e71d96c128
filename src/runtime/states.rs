//! The stack of LR states, and every question about which terminals it can take.
//!
//! The reductions on a terminal that is then refused are undone. So merged states and default
//! reductions never show: errors are those of canonical LR(1).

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
    /// The writes to `cells` since `begin`.
    steps: Stack<'a, Step>,
    /// At this length the depth is measured again.
    measure_at: usize,
    /// How many states at the bottom have not changed since `Memory` was last checked.
    unchanged: usize,
    memory: Memory,
}

struct Step {
    index: usize,
    overwritten: u16,
    production: u16,
}

#[derive(Default)]
struct Memory {
    /// By the stack's length, its top state and a terminal.
    can_take: BTreeMap<(usize, u16, usize), bool>,
    /// By terminal: no prefix up to this length can resume at it.
    cannot_resume: Vec<usize>,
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

    #[inline]
    pub(super) fn top(&self) -> u16 {
        self.cells[self.len - 1]
    }

    /// Starts the reductions for a terminal, and returns what `undo` needs.
    #[inline(always)]
    pub(super) fn begin(&mut self) -> usize {
        self.steps.truncate(0);
        self.len
    }

    /// Makes a reduction that can be undone, and returns the new top. `tables` are this stack's own:
    /// in a generated parser, the caller's reference is a constant.
    #[inline(always)]
    pub(super) fn reduce(&mut self, tables: &Tables, number: u16) -> u16 {
        let production = tables.production(number);
        let index = self.len - production.length;
        let state = tables.goto(|| self.cells[index - 1], production.nonterminal);
        self.write_undoably(index, state, number);
        state
    }

    /// Whether the reductions since `begin` are so many that `can_take` should be asked first.
    #[inline(always)]
    pub(super) fn has_gone_far(&self) -> bool {
        self.steps.len() > 2 * STRIDE
    }

    /// The productions reduced since `begin`, which will not be undone.
    #[inline(always)]
    pub(super) fn commit(&mut self) -> impl Iterator<Item = u16> {
        self.steps.iter().map(|step| {
            self.unchanged = self.unchanged.min(step.index);
            step.production
        })
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, state: u16) {
        self.write(self.len, state);
    }

    /// Pushes the state that follows a symbol which direct code has read.
    pub(super) fn replay(&mut self, symbol: usize) {
        let top = self.top();
        let state = match symbol.checked_sub(self.tables.error() + 1) {
            Some(nonterminal) => self.tables.goto(|| top, nonterminal),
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
        self.forget_changed(self.len);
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
        self.len = prefix;
        self.begin();
        let mut resumes = false;
        if let Some(Action::Shift(state)) = self.run(self.tables.error(), 0) {
            self.write_undoably(self.len, state, 0);
            resumes = !matches!(self.run(terminal, 0), Some(Action::Refuse));
        }
        self.undo(prefix);
        resumes
    }

    /// Whether `terminal` is shifted or accepted, after any reductions.
    pub(super) fn can_take(&mut self, terminal: usize) -> bool {
        let len = self.begin();
        let answer = match self.run(terminal, len.saturating_sub(STRIDE) / STRIDE * STRIDE) {
            Some(last) => !matches!(last, Action::Refuse),
            None => self.recall(terminal, len),
        };
        self.undo(len);
        answer
    }

    /// Goes on with a long run that began at the length `len`.
    #[cold]
    fn recall(&mut self, terminal: usize, len: usize) -> bool {
        self.forget_changed(len);
        let mut visited = Vec::new();
        let answer = loop {
            let question = (self.len, self.top(), terminal);
            match self.memory.can_take.get(&question) {
                Some(&answer) => break answer,
                None => visited.push(question),
            }
            if let Some(last) = self.run(terminal, (self.len - 1) / STRIDE * STRIDE) {
                break !matches!(last, Action::Refuse);
            }
        };
        self.memory.can_take.extend(visited.into_iter().map(|question| (question, answer)));
        answer
    }

    fn forget_changed(&mut self, len: usize) {
        self.memory.can_take.split_off(&(self.unchanged + 2, 0, 0));
        for known in &mut self.memory.cannot_resume {
            *known = self.unchanged.min(*known);
        }
        self.unchanged = len;
    }

    /// Reduces on `terminal`, and returns the action that follows. Pauses instead if the stack
    /// shrinks to `floor` states.
    #[inline(always)]
    fn run(&mut self, terminal: usize, floor: usize) -> Option<Action> {
        let (tables, mut state) = (self.tables, self.top());
        loop {
            match tables.action(state, terminal) {
                Action::Reduce(production) => state = self.reduce(tables, production),
                last => return Some(last),
            }
            if self.len <= floor {
                return None;
            }
        }
    }

    #[inline(always)]
    fn write_undoably(&mut self, index: usize, state: u16, production: u16) {
        let overwritten = self.write(index, state);
        self.steps.push(Step { index, overwritten, production });
    }

    /// Makes `state` the top, at `index`, and returns what was there.
    #[inline(always)]
    fn write(&mut self, index: usize, state: u16) -> u16 {
        self.len = index + 1;
        match self.cells.get_mut(index) {
            Some(cell) => core::mem::replace(cell, state),
            None => {
                self.cells.push(state);
                state
            }
        }
    }

    /// Takes back all since `begin`, which returned `len`.
    #[inline]
    pub(super) fn undo(&mut self, len: usize) {
        for &Step { index, overwritten, .. } in self.steps.iter().rev() {
            self.cells[index] = overwritten;
        }
        self.steps.truncate(0);
        self.len = len;
    }
}
