//! Lexes a whole string.

use crate::cursor::{Cursor, Window};
use crate::error::Error;
use crate::machine::Machine;
use crate::scan::Scanner;
use crate::token::Span;

/// The token kinds of a grammar. The generated `TokenKind` implements it.
pub trait Lexicon: Copy + 'static {
    /// How many kinds there are.
    const COUNT: usize;

    /// The state machine that finds them.
    fn machine() -> &'static Machine<'static>;

    /// The kind's place in declaration order.
    fn index(self) -> usize;

    /// The kind at an index below [`COUNT`](Self::COUNT). Any other index gives some kind.
    fn from_index(index: usize) -> Self;

    /// Does what [`Lexer::advance`] does, by generated code.
    ///
    /// `expected` is a constant that only says what to inline: bit `i` for the result `i`, all
    /// bits for everything, and none for a plain call.
    #[doc(hidden)]
    fn advance(lexer: &mut Lexer<'_>, expected: u128) -> usize;
}

/// Runs a [`Machine`] over a string. Tokens are indices, which [`Lexicon::from_index`] turns into kinds.
#[derive(Clone, Debug)]
pub struct Lexer<'s> {
    pub(crate) machine: &'s Machine<'s>,
    pub(crate) input: &'s str,
    pub(crate) scanner: Option<Scanner>,
    pub(crate) cursor: Cursor,
}

impl<'s> Lexer<'s> {
    /// A lexer at the start of `input`. Without a scanner, a rule with `@scan` gives an error.
    ///
    /// A byte order mark at the start is skipped, unless a rule matches it.
    #[inline]
    pub fn new(machine: &'s Machine<'s>, input: &'s str, scanner: Option<Scanner>) -> Self {
        Self { machine, input, scanner, cursor: Cursor::new() }
    }

    /// Finds the next token and returns its index.
    ///
    /// At the end of the input it returns [`Machine::token_count`], again and again. For a lexical
    /// error it returns one more than that, and lexing goes on after the error.
    pub fn advance(&mut self) -> usize {
        let found = self.cursor.advance(self.machine, self.window(), self.scanner);
        found.unwrap_or(self.machine.token_count())
    }

    /// The place of what [`advance`](Self::advance) last found.
    #[inline]
    pub fn span(&self) -> Span {
        self.cursor.span()
    }

    /// The text of what [`advance`](Self::advance) last found.
    #[inline]
    pub fn text(&self) -> &'s str {
        // Indexing would keep its checks even where the text is never used.
        self.input.get(self.span().range()).unwrap_or_default()
    }

    /// The whole input.
    #[inline]
    pub fn input(&self) -> &'s str {
        self.input
    }

    /// The last lexical error.
    ///
    /// # Panics
    /// If there has been none.
    pub fn error(&self) -> Error {
        self.cursor.error(self.machine, self.window())
    }

    #[inline(always)]
    pub(crate) fn window(&self) -> Window<'s> {
        Window { text: self.input, offset: 0, is_last: true }
    }
}
