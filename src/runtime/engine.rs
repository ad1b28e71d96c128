//! The table-driven parser, with recovery.
//!
//! With `@error`, an action runs only once its lookahead is known to be taken, so at an error the
//! values are as they were after the last shift. Without it, only the states need to be.

use alloc::vec::Vec;

use super::context::Spilled;
use super::message::syntax_error;
use super::stack::Buffer;
use super::states::States;
use super::tables::Action;
use super::track::MarkOf;
use super::{ANY_TERMINAL, Context, Input, Stack, Stop, Tables, Track};
use crate::Error;

/// Anything that can be on a parser's stack.
pub trait Value<Held> {
    /// The value of a token.
    fn from_token(held: Held) -> Self;
    /// The value of `@error`.
    fn from_error(error: Error) -> Self;
}

impl<I: Input, T: Track<I>, V: Value<I::Held>> Context<I, T, V> {
    /// Parses the rest of the input, from the state `start` and whatever has been spilled. The
    /// lookahead has been read.
    ///
    /// `reduce` gets the number of a production's reducer and the marks of its symbols. It replaces
    /// their values, on top of the stack, with the production's.
    // Inlined, so that the tables are constants.
    #[inline(always)]
    pub fn run_tables(
        &mut self,
        tables: &Tables,
        start: u16,
        max_depth: usize,
        mut reduce: impl FnMut(&mut Self, &mut Stack<V>, &[MarkOf<I, T>], usize) -> Result<(), Stop>,
    ) -> Result<V, Error> {
        self.check_failure()?;
        let mut state_buffers = (Buffer::new(), Buffer::new());
        let (mut value_buffer, mut mark_buffer) = (Buffer::<8192>::new(), Buffer::<4096>::new());
        let mut states = States::new(tables, start, &mut state_buffers);
        let mut stack = Entries {
            values: Stack::new(&mut value_buffer),
            marks: Stack::new(&mut mark_buffer),
            unseen_errors: Vec::new(),
        };
        while let Some(Spilled { symbol, value, mark }) = self.spilled.pop() {
            states.replay(symbol);
            stack.push(value, mark);
        }

        // Set while `@error` stands in front of the lookahead.
        let mut recovery: Option<Recovery<I, T>> = None;
        let mut state = states.top();
        loop {
            let terminal = match &recovery {
                Some(_) => tables.error(),
                None if self.terminal == tables.error() => {
                    recovery = Some(self.recover(tables, &mut states, &mut stack)?);
                    state = states.top();
                    continue;
                }
                None => self.terminal,
            };
            let next_mark =
                recovery.as_ref().map_or_else(|| self.mark(), |recovery| recovery.mark.clone());
            let len = states.begin();
            let mut is_sure = false;
            let last = loop {
                let production = match tables.action(state, terminal) {
                    Action::Reduce(production) => production,
                    last => break last,
                };
                state = states.reduce(tables, production);
                if !tables.recovers {
                    self.apply(tables, production, &mut stack, &next_mark, &mut reduce)?;
                } else if !is_sure && states.has_gone_far() {
                    states.undo(len);
                    is_sure = states.can_take(terminal);
                    if !is_sure {
                        break Action::Refuse;
                    }
                    state = states.top();
                }
            };
            if let Action::Refuse = last {
                states.undo(len);
                recovery = Some(self.recover(tables, &mut states, &mut stack)?);
                state = states.top();
                continue;
            }
            if tables.recovers {
                for production in states.commit() {
                    self.apply(tables, production, &mut stack, &next_mark, &mut reduce)?;
                }
            }
            let Action::Shift(target) = last else { return Ok(stack.values.pop()) };

            state = target;
            states.shift(state);
            if states.is_too_deep(max_depth) {
                return Err(self.input.locate(Error::too_deep(self.input.span(), max_depth)));
            }
            if let Some(Recovery { error, behind, .. }) = recovery.take() {
                self.behind = behind;
                stack.unseen_errors.push((stack.values.len(), error.clone()));
                stack.push(V::from_error(error), next_mark);
            } else {
                stack.push(V::from_token(self.shift(self.terminal)), next_mark);
                self.advance(ANY_TERMINAL);
            }
        }
    }

    /// Makes a reduction on the values. `next_mark` is where an empty one begins.
    #[inline(always)]
    fn apply(
        &mut self,
        tables: &Tables,
        production: u16,
        stack: &mut Entries<V, MarkOf<I, T>>,
        next_mark: &MarkOf<I, T>,
        reduce: &mut impl FnMut(&mut Self, &mut Stack<V>, &[MarkOf<I, T>], usize) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let production = tables.production(production);
        let base = stack.values.len() - production.length;
        if size_of::<MarkOf<I, T>>() > 0 && production.length == 0 {
            stack.marks.push(next_mark.clone());
        }
        let marks = stack.marks.get(base..).unwrap_or_default();
        if reduce(self, &mut stack.values, marks, production.reducer).is_err() {
            self.check_failure()?;
        }
        stack.marks.truncate(base + 1);
        if tables.recovers && !stack.unseen_errors.is_empty() {
            stack.reduce_unseen_errors(base, production.holds_error);
        }
        Ok(())
    }

    fn check_failure(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Drops tokens and cuts the stack, until `@error` and then the lookahead can be taken.
    #[cold]
    fn recover(
        &mut self,
        tables: &Tables,
        states: &mut States,
        stack: &mut Entries<V, MarkOf<I, T>>,
    ) -> Result<Recovery<I, T>, Error> {
        let mut mark = self.mark();
        let error = if self.terminal == tables.error() {
            self.input.lexical_error()
        } else {
            self.input.locate(syntax_error(
                tables,
                self.terminal,
                self.input.span(),
                &states.expected(),
            ))
        };
        if !tables.recovers || error.is_fatal() {
            return Err(error);
        }
        let kept = loop {
            let is_lexical_error = self.terminal == tables.error();
            if !is_lexical_error && let Some(kept) = states.cut_for(self.terminal) {
                break kept;
            }
            if self.terminal == tables.end() {
                return Err(stack.cut(0).unwrap_or(error));
            } else if is_lexical_error {
                T::pass(&mut self.behind, &self.input, self.terminal);
            } else {
                self.shift(self.terminal);
            }
            self.advance(0);
            T::complete(&mut mark.ahead, self.mark().ahead);
            if self.terminal == tables.error()
                && let dropped = self.input.lexical_error()
                && dropped.is_fatal()
            {
                return Err(dropped);
            }
        };
        let mark = stack.marks.get(kept).cloned().unwrap_or(mark);
        let behind = core::mem::replace(&mut self.behind, mark.behind.clone());
        Ok(Recovery { error: stack.cut(kept).unwrap_or(error), mark, behind })
    }
}

/// An `@error` that is about to be shifted.
struct Recovery<I: Input, T: Track<I>> {
    error: Error,
    /// The place before all that was cut and dropped.
    mark: MarkOf<I, T>,
    /// The place after it.
    behind: T::Behind,
}

/// What the stack holds beside its states.
struct Entries<'b, V, M> {
    values: Stack<'b, V>,
    /// Empty if marks hold nothing.
    marks: Stack<'b, M>,
    /// Each `@error` whose action has not run, with the index of the value that holds it.
    unseen_errors: Vec<(usize, Error)>,
}

impl<V, M> Entries<'_, V, M> {
    #[inline(always)]
    fn push(&mut self, value: V, mark: M) {
        self.values.push(value);
        if size_of::<M>() > 0 {
            self.marks.push(mark);
        }
    }

    /// Keeps `len` values, and returns the earliest unseen error among the others.
    fn cut(&mut self, len: usize) -> Option<Error> {
        self.values.truncate(len);
        self.marks.truncate(len);
        self.take_unseen_errors(len)
    }

    #[cold]
    fn reduce_unseen_errors(&mut self, base: usize, still_unseen: bool) {
        let earliest = self.take_unseen_errors(base).filter(|_| still_unseen);
        self.unseen_errors.extend(earliest.map(|error| (base, error)));
    }

    fn take_unseen_errors(&mut self, from: usize) -> Option<Error> {
        core::iter::from_fn(|| self.unseen_errors.pop_if(|(index, _)| *index >= from))
            .last()
            .map(|(_, error)| error)
    }
}
