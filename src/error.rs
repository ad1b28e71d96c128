//! The one error type of every lexer and parser.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use simplelexer::{Locator, Position, Span};

use crate::render;

/// What an action's error is converted into.
pub(crate) type BoxedError = Box<dyn core::error::Error + Send + Sync>;

/// Why some input was refused, and where.
///
/// `Display` gives one line, such as `1:5: unexpected '*', expected NUM or '('`, and
/// [`render`](Self::render) a snippet of the source.
///
/// ```
/// let error = lox::Error::new(lox::Span::new(4, 5), "unknown variable");
/// assert_eq!(error.to_string(), "byte 4: unknown variable");
/// assert_eq!(error.located("1 + x").to_string(), "1:5: unknown variable");
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    span: Span,
    position: Option<Position>,
    message: String,
    expected: Vec<&'static str>,
    is_incomplete: bool,
    source: Option<Arc<dyn core::error::Error + Send + Sync>>,
}

/// The stage at which an [`Error`] arose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is no token, or [`Error::new`] made the error.
    Lexical,
    /// A token, or the end of the input, cannot come here.
    Syntax,
    /// An action returned an error, which is the [`source`](core::error::Error::source).
    Action,
    /// The input is nested beyond `max_depth`, or beyond the lexer's limit on modes.
    TooDeep,
    /// A stream could not be read, or is not UTF-8. An `io::Error` is the source.
    Io,
}

impl Error {
    /// An error of your own, for a lexer to yield or an action to return.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Lexical, span, message.into())
    }

    /// The stage at which it arose.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The bytes of the input that are at fault.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// The line and column at which the span starts, unless the source was never seen.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// What is wrong, without the position.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether the input ended too early, so that more of it may mend the error.
    pub fn is_incomplete(&self) -> bool {
        self.0.is_incomplete
    }

    /// Every token that could have come in place of the one at a syntax error, in declaration
    /// order and named as messages show them: `'+'`, `NUM`, `end of input`.
    pub fn expected(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.0.expected.iter().copied()
    }

    /// The message with a snippet of `source`, in which the span is underlined. `name` is what to
    /// call the source. The result has no final newline.
    ///
    /// ```
    /// let error = lox::Error::new(lox::Span::new(4, 5), "unknown variable");
    /// let snippet = "\
    /// error: unknown variable
    ///  --> sum.txt:1:5
    ///   |
    /// 1 | 1 + x
    ///   |     ^";
    /// assert_eq!(error.render("sum.txt", "1 + x"), snippet);
    /// ```
    pub fn render(&self, name: &str, source: &str) -> String {
        render::render(self.message(), self.span(), name, source)
    }

    /// Gives an error from `parse_tokens` or [`Error::new`] its line and column in `source`.
    #[must_use]
    pub fn located(self, source: &str) -> Self {
        self.located_by(&mut Locator::default(), source)
    }

    /// Gives an error a line and column that you know, such as those of an
    /// [`OwnedToken`](crate::OwnedToken).
    #[must_use]
    pub fn at(mut self, position: Position) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Marks an error of your own as one that more input may mend.
    ///
    /// ```
    /// let error = lox::Error::new(lox::Span::new(0, 4), "unclosed quote");
    /// assert!(error.incomplete().is_incomplete());
    /// ```
    #[must_use]
    pub fn incomplete(mut self) -> Self {
        self.0.is_incomplete = true;
        self
    }

    pub(crate) fn of_kind(kind: ErrorKind, span: Span, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            span,
            position: None,
            message,
            expected: Vec::new(),
            is_incomplete: false,
            source: None,
        }))
    }

    pub(crate) fn syntax(span: Span, message: String, expected: Vec<&'static str>) -> Self {
        let mut error = Self::of_kind(ErrorKind::Syntax, span, message);
        error.0.expected = expected;
        error
    }

    pub(crate) fn too_deep(span: Span, max_depth: usize) -> Self {
        let message =
            format!("input is nested too deeply: the parser's `max_depth` is {max_depth}");
        Self::of_kind(ErrorKind::TooDeep, span, message)
    }

    pub(crate) fn from_action(span: Span, source: BoxedError) -> Self {
        match source.downcast::<Self>() {
            Ok(error) => *error,
            Err(source) => {
                Self::of_kind(ErrorKind::Action, span, source.to_string()).caused_by(source)
            }
        }
    }

    pub(crate) fn caused_by(mut self, source: BoxedError) -> Self {
        self.0.source = Some(source.into());
        self
    }

    pub(crate) fn located_by(self, locator: &mut Locator, source: &str) -> Self {
        match self.position() {
            Some(_) => self,
            None => {
                let position = locator.locate(source, self.span().start);
                self.at(position)
            }
        }
    }

    /// Whether the rest of the input is not worth reading, so that `@error` does not apply.
    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind(), ErrorKind::TooDeep | ErrorKind::Io)
    }
}

impl From<simplelexer::Error> for Error {
    fn from(lexical: simplelexer::Error) -> Self {
        let kind = if lexical.is_too_deep() { ErrorKind::TooDeep } else { ErrorKind::Lexical };
        let mut error = Self::of_kind(kind, lexical.span(), lexical.to_string());
        error.0.is_incomplete = lexical.is_incomplete();
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = render::printable(self.message());
        match self.position() {
            Some(position) => write!(f, "{position}: {message}"),
            None => write!(f, "byte {}: {message}", self.span().start),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind())
            .field("span", &self.span())
            .field("message", &self.message())
            .finish_non_exhaustive()
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}
