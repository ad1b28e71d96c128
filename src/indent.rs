//! Blocks by indentation, as in Python: an adapter between a lexer and `parse_tokens`.
//!
//! The grammar discards spaces and comments as usual, and makes a token of every line end. The
//! adapter keeps the line ends that end a statement, and adds a token where a block opens or closes.
//!
//! ```
//! use lox::Span;
//! use lox::indent::Layout;
//! use lox::simplelexer::Token;
//!
//! // With a grammar, these are its `TokenKind` and what its `tokens` yields.
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Kind { Word, Newline, Indent, Dedent }
//! use Kind::*;
//!
//! let source = "a\n\n b";
//! let tokens = [(Word, 0), (Newline, 1), (Newline, 2), (Word, 4)]
//!     .map(|(kind, at)| Ok(Token::new(kind, &source[at..=at], Span::new(at, at + 1))));
//!
//! let layout = Layout { newline: Newline, indent: Indent, dedent: Dedent, brackets: &[] };
//! let kinds: Vec<Kind> = layout.apply(source, tokens).map(|token| token.unwrap().kind()).collect();
//! assert_eq!(kinds, [Word, Newline, Indent, Word, Newline, Dedent]);
//! ```
//!
//! # Rules
//!
//! - A line's indentation is the spaces and tabs that it starts with. They are compared as text, so
//!   no width of a tab is assumed.
//! - A line that extends the indentation of its block opens a block. Any other must repeat the
//!   indentation of a block that is open, and closes those inside that one.
//! - A line with no token, so a blank one or a comment, counts for nothing. Nor does a line end
//!   inside brackets, or one that the lexer discards or makes part of another token.
//! - The end of the input ends the last line and closes every block. Inside brackets it does
//!   neither, so that the parser's error [is incomplete](Error::is_incomplete).
//! - Faulty indentation is a lexical error, once for a run of lines that share it. The line stays in
//!   the outermost block that it does not fit. The lexer's errors pass through and count as tokens.
//!   So `@error` can recover from both, and indents and dedents still pair up.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::{Fuse, FusedIterator};

use simplelexer::{Locator, Span, Token};

use crate::Error;

/// The token kinds that give a language its blocks.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'k, K> {
    /// What the lexer makes of a line end: `NEWLINE = '\r'? '\n'`. One that is added at the end of
    /// the input is empty.
    pub newline: K,
    /// Opens a block, and covers the indentation of its first line. It is `@external`.
    pub indent: K,
    /// Closes a block. It is empty, lies just after the block's last line, and is `@external`.
    pub dedent: K,
    /// The opening and closing brackets, between which lines are joined.
    pub brackets: &'k [(K, K)],
}

impl<'k, K: Copy + PartialEq> Layout<'k, K> {
    /// Lays out `tokens`, which were read from `source`. It is lazy, and takes linear time.
    pub fn apply<'s, I>(self, source: &'s str, tokens: I) -> Indented<'k, 's, K, I::IntoIter>
    where
        I: IntoIterator<Item = Result<Token<'s, K>, Error>>,
    {
        Indented {
            layout: self,
            source,
            tokens: tokens.into_iter().fuse(),
            ready: VecDeque::new(),
            line_start: Some(source.len() - source.trim_start_matches('\u{feff}').len()),
            last_line_end: 0,
            open_brackets: 0,
            indentation: "",
            outer_widths: Vec::new(),
            reported: None,
            locator: Locator::default(),
            closes_blocks: true,
        }
    }
}

/// The tokens that [`Layout::apply`] yields.
#[derive(Debug)]
pub struct Indented<'k, 's, K, I> {
    layout: Layout<'k, K>,
    source: &'s str,
    tokens: Fuse<I>,
    ready: VecDeque<Result<Token<'s, K>, Error>>,
    /// Where the current line starts, until it is seen to hold something.
    line_start: Option<usize>,
    /// The end of the last line that held something.
    last_line_end: usize,
    open_brackets: usize,
    /// That of the innermost block. Those of the blocks around it are its prefixes.
    indentation: &'s str,
    outer_widths: Vec<usize>,
    /// The indentation of the previous line, if it was faulty.
    reported: Option<&'s str>,
    locator: Locator,
    closes_blocks: bool,
}

impl<'s, K, I> Iterator for Indented<'_, 's, K, I>
where
    K: Copy + PartialEq,
    I: Iterator<Item = Result<Token<'s, K>, Error>>,
{
    type Item = Result<Token<'s, K>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.tokens.next() {
                Some(Ok(token)) if token.kind() == self.layout.newline => self.end_line(token),
                Some(item) => self.continue_line(item),
                None => {
                    self.end_input();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}

impl<'s, K, I> FusedIterator for Indented<'_, 's, K, I>
where
    K: Copy + PartialEq,
    I: Iterator<Item = Result<Token<'s, K>, Error>>,
{
}

impl<'s, K: Copy + PartialEq, I> Indented<'_, 's, K, I> {
    /// Leaves blocks open at the end of the input, so that a parse that ends in one fails with an
    /// error that [is incomplete](Error::is_incomplete). A REPL does this until it reads a blank line.
    #[must_use]
    pub fn leave_blocks_open(mut self) -> Self {
        self.closes_blocks = false;
        self
    }

    fn continue_line(&mut self, item: Result<Token<'s, K>, Error>) {
        if let Some(start) = self.line_start.take() {
            self.start_line(start);
        }
        if let Ok(token) = &item {
            let brackets = self.layout.brackets;
            if brackets.iter().any(|&(open, _)| open == token.kind()) {
                self.open_brackets += 1;
            } else if brackets.iter().any(|&(_, close)| close == token.kind()) {
                self.open_brackets = self.open_brackets.saturating_sub(1);
            }
        }
        self.ready.push_back(item);
    }

    fn end_line(&mut self, newline: Token<'s, K>) {
        if self.open_brackets > 0 {
            return;
        }
        // The token may have taken in the next line's indentation.
        let text = self.source.get(newline.span().range()).unwrap_or_default();
        let end = newline.span().end - (text.len() - text.trim_end_matches(BLANKS).len());
        if self.line_start.replace(end).is_none() {
            self.last_line_end = newline.span().end;
            self.ready.push_back(Ok(newline));
        }
    }

    fn end_input(&mut self) {
        let end = self.source.len();
        self.end_line(Token::new(self.layout.newline, "", Span::new(end, end)));
        if self.closes_blocks && self.open_brackets == 0 {
            self.close_blocks_from(0);
        }
    }

    fn start_line(&mut self, start: usize) {
        let line = self.source.get(start..).unwrap_or_default();
        let indentation = &line[..line.len() - line.trim_start_matches(BLANKS).len()];
        let span = Span::new(start, start + indentation.len());
        let pairs = indentation.bytes().zip(self.indentation.bytes());
        let shared = pairs.take_while(|(new, old)| new == old).count();
        let reported = self.reported.take();

        if shared == self.indentation.len() {
            if indentation.len() > shared {
                self.outer_widths.push(shared);
                self.indentation = indentation;
                self.ready.push_back(Ok(Token::new(self.layout.indent, indentation, span)));
            }
            return;
        }
        self.close_blocks_from(shared + 1);
        let problem = if indentation.len() > shared {
            "inconsistent mix of tabs and spaces: this line and its block are indented differently"
        } else if self.outer_widths.last() != Some(&shared) {
            "inconsistent dedent: no enclosing block is indented as this line is"
        } else {
            return self.close_blocks_from(shared);
        };
        self.reported = Some(indentation);
        if reported != self.reported {
            let error = Error::new(span, problem).located_by(&mut self.locator, self.source);
            self.ready.push_back(Err(error));
        }
    }

    /// Closes each block that lies inside one indented by `width` or more.
    fn close_blocks_from(&mut self, width: usize) {
        let span = Span::new(self.last_line_end, self.last_line_end);
        while let Some(outer) = self.outer_widths.pop_if(|outer| *outer >= width) {
            self.indentation = &self.indentation[..outer];
            self.ready.push_back(Ok(Token::new(self.layout.dedent, "", span)));
        }
    }
}

const BLANKS: [char; 2] = [' ', '\t'];
