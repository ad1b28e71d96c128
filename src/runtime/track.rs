//! What a parser remembers about places in the input: as little as its actions need.
//!
//! A [`Mark`] is taken between two tokens. Each value on the stack has the mark at which it began,
//! so any run of values lies between two marks.

use super::Input;

/// The place between two tokens.
#[derive(Clone, Copy)]
pub struct Mark<Behind, Ahead> {
    pub(super) behind: Behind,
    pub(super) ahead: Ahead,
}

/// A level of detail.
pub trait Track<I: Input> {
    /// What is known about the input before a mark.
    type Behind: Clone + Default;
    /// What is known about the token after it.
    type Ahead: Clone + Default;

    /// Describes the lookahead.
    fn ahead(input: &I, terminal: usize) -> Self::Ahead;
    /// Moves past the lookahead, which may be a lexical error.
    fn pass(behind: &mut Self::Behind, input: &I, terminal: usize);
    /// Takes from a later lookahead what a lexical error could not give.
    fn complete(_ahead: &mut Self::Ahead, _later: Self::Ahead) {}
}

/// The mark that a level of detail takes.
pub type MarkOf<I, T> = Mark<<T as Track<I>>::Behind, <T as Track<I>>::Ahead>;

impl<Behind: Default, Ahead: Default> Default for Mark<Behind, Ahead> {
    #[inline]
    fn default() -> Self {
        Self { behind: Behind::default(), ahead: Ahead::default() }
    }
}

/// Nothing is remembered.
pub struct Untracked;

impl<I: Input> Track<I> for Untracked {
    type Behind = ();
    type Ahead = ();

    #[inline]
    fn ahead(_: &I, _: usize) {}

    #[inline]
    fn pass((): &mut (), _: &I, _: usize) {}
}

/// Offsets, for `#[span]` and for the errors of actions.
pub struct Extents;

impl<I: Input> Track<I> for Extents {
    type Behind = usize;
    type Ahead = usize;

    #[inline]
    fn ahead(input: &I, _: usize) -> usize {
        input.span().start
    }

    #[inline]
    fn pass(end: &mut usize, input: &I, _: usize) {
        *end = input.span().end;
    }
}

impl Mark<usize, usize> {
    /// Where the token after the mark starts.
    #[inline]
    pub fn start(&self) -> usize {
        self.ahead
    }

    /// Where the token before the mark ends.
    #[inline]
    pub fn end(&self) -> usize {
        self.behind
    }
}

/// Offsets and tokens, for `_on_bounds`.
pub struct Bounds;

/// One side of a mark that [`Bounds`] takes.
#[derive(Clone)]
pub struct Side<Held> {
    offset: usize,
    token: Option<Held>,
}

impl<Held> Default for Side<Held> {
    #[inline]
    fn default() -> Self {
        Self { offset: 0, token: None }
    }
}

impl<I: Input<Held: Clone>> Track<I> for Bounds {
    /// With the number of tokens so far: offsets cannot tell no token from one of no width.
    type Behind = (Side<I::Held>, usize);
    type Ahead = Side<I::Held>;

    #[inline]
    fn ahead(input: &I, terminal: usize) -> Self::Ahead {
        Side { offset: input.span().start, token: input.peek(terminal) }
    }

    #[inline]
    fn pass((side, count): &mut Self::Behind, input: &I, terminal: usize) {
        side.offset = input.span().end;
        if let Some(token) = input.peek(terminal) {
            side.token = Some(token);
            *count += 1;
        }
    }

    fn complete(ahead: &mut Self::Ahead, later: Self::Ahead) {
        ahead.token = ahead.token.take().or(later.token);
    }
}

impl<Held: Clone> Mark<(Side<Held>, usize), Side<Held>> {
    /// Where the token after the mark starts.
    #[inline]
    pub fn start(&self) -> usize {
        self.ahead.offset
    }

    /// Where the token before the mark ends.
    #[inline]
    pub fn end(&self) -> usize {
        self.behind.0.offset
    }

    /// The first and the last token between this mark and a later one, if there are any.
    #[inline]
    pub fn tokens_until(&self, later: &Self) -> Option<(Held, Held)> {
        if self.behind.1 == later.behind.1 {
            return None;
        }
        self.ahead.token.clone().zip(later.behind.0.token.clone())
    }
}
