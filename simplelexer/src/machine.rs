//! Reads a lexer's tables. Nothing else in the run time knows their layout.

use core::fmt;

use crate::error::without_article;
use crate::table::{
    ACCEPT_COLUMN, BLOCK_SIZE, DEAD, END_OF_INPUT, FIRST_CLASS_COLUMN, GOAL_COLUMN, NONE, PEEK,
    Tables,
};

type Word = [u8; 2];

/// A grammar's lexer rules as a state machine, for a [`Lexer`] or a [`Cursor`] to run.
///
/// The generated `TokenKind` gives it through [`Lexicon::machine`].
///
/// [`Lexer`]: crate::Lexer
/// [`Cursor`]: crate::Cursor
/// [`Lexicon::machine`]: crate::Lexicon::machine
#[derive(Clone, Copy)]
pub struct Machine<'t> {
    blocks: &'t [Word],
    classes: &'t [Word],
    row_len: usize,
    rows: &'t [Word],
    starts: &'t [Word],
    rules: &'t [[Word; 4]],
    mode_changes: &'t [Word],
    names: &'t str,
    displays: &'t str,
    display_ends: &'t [usize],
}

/// What happens when a lexer rule has matched.
pub(crate) struct Rule<'t> {
    pub(crate) effect: u16,
    pub(crate) scanner: u16,
    pub(crate) mode_changes: &'t [Word],
}

// Debug builds lex too, and there only `inline(always)` removes a call.
#[inline(always)]
pub(crate) const fn read(word: Word) -> u16 {
    u16::from_le_bytes(word)
}

impl<'t> Machine<'t> {
    #[doc(hidden)]
    pub const fn new(tables: Tables<'t>) -> Self {
        Self {
            blocks: tables.blocks.as_chunks().0,
            classes: tables.classes.as_chunks().0,
            row_len: tables.row_len,
            rows: tables.rows.as_chunks().0,
            starts: tables.starts.as_chunks().0,
            rules: tables.rules.as_chunks().0.as_chunks().0,
            mode_changes: tables.mode_changes.as_chunks().0,
            names: tables.names,
            displays: tables.displays,
            display_ends: tables.display_ends,
        }
    }

    /// How many kinds of token there are.
    #[inline]
    pub const fn token_count(&self) -> usize {
        self.display_ends.len()
    }

    /// What messages call a token. The two indices after the last token's are the end of the
    /// input and a lexical error.
    pub fn display(&self, token: usize) -> &'t str {
        match self.display_ends.get(token) {
            Some(&end) if token == 0 => &self.displays[..end],
            Some(&end) => &self.displays[self.display_ends[token - 1]..end],
            None if token == self.token_count() => "end of input",
            None => "invalid text",
        }
    }

    /// What messages call a token that is unfinished. A literal may be only its closing quote.
    pub(crate) fn noun(&self, token: usize) -> &'t str {
        let display = self.display(token);
        let is_delimiter = display.starts_with('\'') && !display.contains(char::is_alphabetic);
        let name = is_delimiter.then(|| self.names.split(' ').nth(token));
        name.flatten().unwrap_or(without_article(display))
    }

    /// Whether any rule has a `@scan`, which needs all the rest of the input at once.
    pub fn has_scanners(&self) -> bool {
        self.rules.iter().any(|&[_, scanner, ..]| read(scanner) != NONE)
    }

    /// The class and the length of the character that starts at `at`, if the text goes that far.
    #[inline(always)]
    pub(crate) fn class_at(&self, text: &[u8], at: usize) -> Option<(u16, usize)> {
        if at >= text.len() {
            return None;
        }
        let first = text[at] as usize;
        if first < 0x80 {
            return Some((read(self.classes[first]), 1));
        }
        let bits = |index: usize| text[at + index] as usize & 0x3f;
        let (code, len) = match first {
            ..0xe0 => ((first & 0x1f) << 6 | bits(1), 2),
            0xe0..0xf0 => ((first & 0x0f) << 12 | bits(1) << 6 | bits(2), 3),
            _ => ((first & 0x07) << 18 | bits(1) << 12 | bits(2) << 6 | bits(3), 4),
        };
        let block = read(self.blocks[(code / BLOCK_SIZE).min(self.blocks.len() - 1)]) as usize;
        Some((read(self.classes[block * BLOCK_SIZE + code % BLOCK_SIZE]), len))
    }

    #[inline(always)]
    pub(crate) fn start(&self, mode: u16) -> u16 {
        read(self.starts[mode as usize])
    }

    #[inline(always)]
    pub(crate) fn next(&self, state: u16, class: u16) -> u16 {
        self.cell(state, FIRST_CLASS_COLUMN + class as usize)
    }

    /// The next state for each class.
    #[inline(always)]
    pub(crate) fn row(&self, state: u16) -> &'t [Word] {
        let start = state as usize * self.row_len;
        &self.rows[start + FIRST_CLASS_COLUMN..start + self.row_len]
    }

    /// The rule that a state accepts, `NONE` or `PEEK`.
    #[inline(always)]
    pub(crate) fn accept(&self, state: u16) -> u16 {
        self.cell(state, ACCEPT_COLUMN)
    }

    /// The only token that a match through this state can end in, or `NONE`.
    pub(crate) fn goal(&self, state: u16) -> u16 {
        self.cell(state, GOAL_COLUMN)
    }

    /// Every state that one character leads to, `DEAD` left out.
    pub(crate) fn successors(&self, state: u16) -> impl Iterator<Item = u16> {
        let columns = FIRST_CLASS_COLUMN..self.row_len;
        columns.map(move |column| self.cell(state, column)).filter(|&next| next != DEAD)
    }

    /// Decides the lookaheads of a state by the text from `at`. `None` if that takes more text.
    pub(crate) fn look_ahead(
        &self,
        mut state: u16,
        text: &[u8],
        mut at: usize,
        is_last: bool,
    ) -> Option<u16> {
        while self.accept(state) == PEEK {
            let (class, len) = self.class_at(text, at).or(is_last.then_some((END_OF_INPUT, 0)))?;
            state = self.next(state, class);
            at += len;
        }
        Some(state)
    }

    /// The state after the character at `at`, with lookaheads decided, and where that character
    /// ends. `None` if the match cannot go on.
    pub(crate) fn step(&self, state: u16, text: &[u8], at: usize) -> Option<(u16, usize)> {
        let (class, len) = self.class_at(text, at)?;
        let next = self.look_ahead(self.next(state, class), text, at + len, true)?;
        (next != DEAD).then_some((next, at + len))
    }

    #[inline(always)]
    pub(crate) fn rule(&self, rule: u16) -> Rule<'t> {
        let [effect, scanner, first_change, last_change] = self.rules[rule as usize];
        let changes = read(first_change) as usize..read(last_change) as usize;
        Rule {
            effect: read(effect),
            scanner: read(scanner),
            mode_changes: &self.mode_changes[changes],
        }
    }

    #[inline(always)]
    fn cell(&self, state: u16, column: usize) -> u16 {
        read(self.rows[state as usize * self.row_len + column])
    }
}

impl fmt::Debug for Machine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("tokens", &self.token_count())
            .field("modes", &self.starts.len())
            .field("states", &(self.rows.len() / self.row_len))
            .finish()
    }
}
