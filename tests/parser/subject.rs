//! Parsers that print their trees, and count their values and actions.

use std::cell::{Cell, RefCell};

use lox::Span;
use lox::simplelexer::{Lexicon, Token};

pub type Parser = fn(&str) -> Result<String, lox::Error>;

pub struct Subject {
    pub name: &'static str,
    pub grammar: &'static str,
    /// The rules whose actions take a `#[span]`, a bit for each.
    pub spanned: u64,
    /// The rules whose values go to `_on_bounds`.
    pub bounded: u64,
    pub tokens: fn(&str) -> Vec<Result<Lexed, lox::Error>>,
    /// For each start rule, `parse` and `parse_tokens`.
    pub parsers: &'static [[Parser; 2]],
}

pub struct Lexed {
    pub terminal: usize,
    pub kind: String,
    pub span: Span,
}

pub fn erase_kind<K: Lexicon + std::fmt::Debug>(token: Token<K>) -> Lexed {
    Lexed {
        terminal: token.kind().index(),
        kind: format!("{:?}", token.kind()),
        span: token.span(),
    }
}

thread_local! {
    /// Made, less dropped.
    pub static LIVE_NODES: Cell<isize> = const { Cell::new(0) };
    /// The rule of each action that has run.
    pub static ACTIONS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    /// Whether an `@error` is shown with the place of its error.
    pub static SHOWS_ERRORS: Cell<bool> = const { Cell::new(false) };
}

pub struct Node(String);

impl Node {
    pub fn new(rule: &str, span: Option<Span>, children: &[String]) -> Self {
        LIVE_NODES.set(LIVE_NODES.get() + 1);
        ACTIONS.with_borrow_mut(|actions| actions.push(rule.to_owned()));
        let span = span.map(|span| format!("@{:?}", span.range())).unwrap_or_default();
        Self(format!(
            "({rule}{span}{})",
            children.iter().map(|child| format!(" {child}")).collect::<String>()
        ))
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        LIVE_NODES.set(LIVE_NODES.get() - 1);
    }
}

pub struct Bounded(Node);

impl Bounded {
    pub fn new(rule: &str, span: Option<Span>, children: &[String]) -> Self {
        Self(Node::new(rule, span, children))
    }

    pub fn set_bounds(&mut self, begin: Span, end: Span) {
        self.0.0 += &format!("<{}-{}>", begin.start, end.start);
    }
}

/// An arbitrary rule, so that `*!` keeps some nodes and not others.
pub fn is_discarded(shown: &str) -> bool {
    shown.starts_with('"') || shown.len().is_multiple_of(2)
}

impl lox::Discard for Node {
    fn discard(&self) -> bool {
        is_discarded(&self.0)
    }
}

impl lox::Discard for Bounded {
    fn discard(&self) -> bool {
        self.0.discard()
    }
}

pub trait Show {
    fn show(&self) -> String;
}

impl Show for Node {
    fn show(&self) -> String {
        self.0.clone()
    }
}

impl Show for Bounded {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Show for String {
    fn show(&self) -> String {
        self.clone()
    }
}

impl Show for lox::Error {
    fn show(&self) -> String {
        if SHOWS_ERRORS.get() { describe(self) } else { "!".to_owned() }
    }
}

pub fn describe(error: &lox::Error) -> String {
    format!("!{}{:?}", error.span().start, error.expected().collect::<Vec<_>>())
}

impl<K: Copy> Show for Token<'_, K> {
    fn show(&self) -> String {
        format!("{:?}", self.text())
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self) -> String {
        self.as_ref().map_or("_".to_owned(), T::show)
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self) -> String {
        format!("[{}]", self.iter().map(T::show).collect::<Vec<_>>().join(" "))
    }
}

impl<A: Show, B: Show> Show for (A, B) {
    fn show(&self) -> String {
        format!("{{{} {}}}", self.0.show(), self.1.show())
    }
}
