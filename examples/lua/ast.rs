//! The syntax tree of Lua 5.4.
//!
//! Text is borrowed from the source and nodes from an arena, both for `'a`. So every type is
//! `Copy`, and a tree of any depth is dropped in one step.

use lox::Span;

pub type Expression<'a> = &'a Spanned<ExpressionKind<'a>>;
pub type Statement<'a> = &'a Spanned<StatementKind<'a>>;
pub type Name<'a> = Spanned<&'a str>;

/// A value, and the bytes of the source that it was read from.
#[derive(Clone, Copy)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// Statements, of which only the last can be a `return`.
pub type Block<'a> = &'a [Statement<'a>];

#[derive(Clone, Copy)]
pub enum StatementKind<'a> {
    Empty,
    Assign { targets: &'a [Expression<'a>], values: &'a [Expression<'a>] },
    Call(Expression<'a>),
    Label(Name<'a>),
    Break,
    Goto(Name<'a>),
    Do(Block<'a>),
    While { condition: Expression<'a>, body: Block<'a> },
    Repeat { body: Block<'a>, condition: Expression<'a> },
    If { branches: &'a [Branch<'a>], otherwise: Option<Block<'a>> },
    For { name: &'a Name<'a>, range: &'a Range<'a>, body: Block<'a> },
    ForIn { names: &'a [Name<'a>], values: &'a [Expression<'a>], body: Block<'a> },
    Function { path: &'a [Name<'a>], method: Option<&'a Name<'a>>, function: &'a Function<'a> },
    LocalFunction { name: Name<'a>, function: &'a Function<'a> },
    Local { locals: &'a [Local<'a>], values: &'a [Expression<'a>] },
    Return(&'a [Expression<'a>]),
}

/// The `if` or an `elseif` of an `if` statement.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub condition: Expression<'a>,
    pub body: Block<'a>,
}

/// What a numeric `for` counts over.
#[derive(Clone, Copy)]
pub struct Range<'a> {
    pub start: Expression<'a>,
    pub limit: Expression<'a>,
    pub step: Option<Expression<'a>>,
}

#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub name: Name<'a>,
    pub attribute: Option<Attribute>,
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Const,
    Close,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub parameters: Parameters<'a>,
    pub body: Block<'a>,
}

#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    pub names: &'a [Name<'a>],
    pub is_variadic: bool,
}

#[derive(Clone, Copy)]
pub enum ExpressionKind<'a> {
    Nil,
    Boolean(bool),
    /// As it is written.
    Number(&'a str),
    /// As it is written, with its quotes or brackets and its escapes.
    String(&'a str),
    Varargs,
    Function(&'a Function<'a>),
    Table(&'a [Field<'a>]),
    Name(&'a str),
    Index(Expression<'a>, Expression<'a>),
    Member(Expression<'a>, &'a Name<'a>),
    Call {
        callee: Expression<'a>,
        method: Option<&'a Name<'a>>,
        arguments: &'a [Expression<'a>],
    },
    /// Kept because parentheses cut a call or `...` down to one value.
    Parenthesized(Expression<'a>),
    Unary(UnaryOperator, Expression<'a>),
    Binary(BinaryOperator, Expression<'a>, Expression<'a>),
}

#[derive(Clone, Copy)]
pub enum Field<'a> {
    Indexed(Expression<'a>, Expression<'a>),
    Named(&'a Name<'a>, Expression<'a>),
    Positional(Expression<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum UnaryOperator {
    Negate,
    Not,
    Length,
    BitNot,
}

#[derive(Clone, Copy, Debug)]
pub enum BinaryOperator {
    Or,
    And,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    NotEqual,
    Equal,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Concat,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}
