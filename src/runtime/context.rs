//! The state of one parse, which direct code and the table engine share.

use alloc::vec::Vec;

use simplelexer::Span;

use super::track::MarkOf;
use super::{Input, Mark, Track};
use crate::Error;
use crate::error::BoxedError;

/// How much of the call stack direct code may use before the tables take over.
const CALL_STACK_BYTES: usize = 128 * 1024;
/// No call of direct code takes less.
const MIN_FRAME_BYTES: usize = 32;

/// The reason for a return is in the [`Context`]: an action failed, or values were spilled.
pub struct Stop;

/// What an action may fail with. It exists to word rustc's message.
#[diagnostic::on_unimplemented(
    message = "an action cannot fail with `{Self}`",
    label = "its error must convert into `Box<dyn Error + Send + Sync>`",
    note = "return a `lox::Error`, a `String`, or an error type that is `Send + Sync + 'static`"
)]
pub trait ActionError {
    fn boxed(self) -> BoxedError;
}

#[diagnostic::do_not_recommend]
impl<E: Into<BoxedError>> ActionError for E {
    fn boxed(self) -> BoxedError {
        self.into()
    }
}

/// A parse of the input `I` that tracks `T` and has values `V`.
pub struct Context<I: Input, T: Track<I>, V> {
    pub(super) input: I,
    pub(super) terminal: usize,
    pub(super) behind: T::Behind,
    /// The low end of the addresses within reach, whichever way the call stack grows.
    call_stack_floor: usize,
    /// The stack of direct code, top first.
    pub(super) spilled: Vec<Spilled<V, MarkOf<I, T>>>,
    pub(super) failure: Option<Error>,
}

pub(super) struct Spilled<V, M> {
    /// A terminal, or the number of terminals plus a nonterminal.
    pub(super) symbol: usize,
    pub(super) value: V,
    pub(super) mark: M,
}

impl<I: Input, T: Track<I>, V> Context<I, T, V> {
    /// The start of a parse. No lookahead has been read yet.
    #[inline]
    pub fn new(input: I) -> Self {
        Self {
            input,
            terminal: 0,
            behind: T::Behind::default(),
            call_stack_floor: call_stack_address().wrapping_sub(CALL_STACK_BYTES),
            spilled: Vec::new(),
            failure: None,
        }
    }

    /// Reads the next lookahead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn advance(&mut self, expected: u128) {
        self.terminal = self.input.advance(expected);
    }

    /// The lookahead's terminal.
    #[inline(always)]
    pub fn terminal(&self) -> usize {
        self.terminal
    }

    /// Whether the lookahead is in a set, which has a bit for each terminal.
    #[inline]
    pub fn sees(&self, set: u64) -> bool {
        set >> (self.terminal % 64) & 1 == 1
    }

    /// As [`Self::sees`], for a grammar of more terminals.
    #[inline]
    pub fn sees_wide(&self, set: u128) -> bool {
        set >> (self.terminal % 128) & 1 == 1
    }

    /// Takes the lookahead, which is a token of this terminal.
    #[inline]
    pub fn shift(&mut self, terminal: usize) -> I::Held {
        T::pass(&mut self.behind, &self.input, terminal);
        self.input.take(terminal)
    }

    /// Makes a token ready for an action.
    #[inline]
    pub fn token(&self, held: I::Held) -> I::Token {
        self.input.token(held)
    }

    /// A token's span.
    #[inline]
    pub fn span_of(&self, held: &I::Held) -> Span {
        I::span_of(held)
    }

    /// The place before the lookahead.
    #[inline]
    pub fn mark(&self) -> MarkOf<I, T> {
        Mark { behind: self.behind.clone(), ahead: T::ahead(&self.input, self.terminal) }
    }

    /// The value of a fallible action whose production covers `span`.
    #[inline]
    pub fn attempt<U, E: ActionError>(
        &mut self,
        result: Result<U, E>,
        span: Span,
    ) -> Result<U, Stop> {
        result.map_err(|error| self.fail(error.boxed(), span))
    }

    #[cold]
    fn fail(&mut self, error: BoxedError, span: Span) -> Stop {
        self.failure = Some(self.input.locate(Error::from_action(span, error)));
        Stop
    }

    /// Whether direct code that is `calls` deep must hand over to the tables.
    #[inline]
    pub fn is_deep(&self, calls: usize, max_depth: usize) -> bool {
        // Where the call stack is the tighter bound, the count is optimised away.
        let counts = max_depth < CALL_STACK_BYTES / MIN_FRAME_BYTES;
        (counts && calls >= max_depth)
            || call_stack_address().wrapping_sub(self.call_stack_floor) > 2 * CALL_STACK_BYTES
    }

    /// Hands the next value down the stack of direct code to the table engine.
    #[cold]
    #[inline(never)]
    pub fn spill(&mut self, symbol: usize, value: V) {
        self.spill_marked(symbol, value, Mark::default());
    }

    /// As [`Self::spill`], for a value whose mark will be read.
    #[cold]
    #[inline(never)]
    pub fn spill_marked(&mut self, symbol: usize, value: V, mark: MarkOf<I, T>) {
        self.spilled.push(Spilled { symbol, value, mark });
    }
}

/// The extent from the start of one token to the end of another, or an empty one if no token lies
/// in between.
#[inline]
pub fn span(start: usize, end: usize) -> Span {
    Span { start: start.min(end), end }
}

#[inline(always)]
fn call_stack_address() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}
