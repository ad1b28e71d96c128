//! The tree of a script, which borrows its names and text from the source.
//!
//! A run of operators is a list, so a tree is only as deep as its source is nested, and the
//! parser's `max_depth` bounds that.

use lox::Span;

/// A node, and the source that it came from.
pub struct Located<T> {
    pub node: T,
    pub span: Span,
}

impl<T> From<T> for Located<T> {
    /// The parser's `_on_bounds` fills in the span.
    fn from(node: T) -> Self {
        Self { node, span: Span::default() }
    }
}

pub type Statement<'s> = Located<StatementKind<'s>>;
pub type Expr<'s> = Located<ExprKind<'s>>;
pub type Block<'s> = Vec<Statement<'s>>;

pub enum StatementKind<'s> {
    /// An empty line, or one with a syntax error.
    Blank,
    Let(&'s str, Expr<'s>),
    Assign(&'s str, Expr<'s>),
    Function(Function<'s>),
    Return(Option<Expr<'s>>),
    While(Expr<'s>, Block<'s>),
    If {
        condition: Expr<'s>,
        then: Block<'s>,
        otherwise: Block<'s>,
    },
    Expr(Expr<'s>),
}

pub struct Function<'s> {
    pub name: &'s str,
    pub parameters: Vec<&'s str>,
    pub body: Block<'s>,
}

pub enum ExprKind<'s> {
    Nil,
    Boolean(bool),
    Number(i64),
    /// A part of a string that is not interpolated.
    Text(&'s str),
    /// The parts, printed one after another.
    String(Vec<Expr<'s>>),
    Variable(&'s str),
    Call(&'s str, Vec<Expr<'s>>),
    Negate(Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    /// A value, and steps to apply to it in order: `a * b + c` is `a`, then `* b`, then `+ c`.
    Chain(Box<Expr<'s>>, Vec<Step<'s>>),
}

pub struct Step<'s> {
    pub operator: Operator,
    pub right: Expr<'s>,
    /// The operator with both its operands.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
