//! The syntax tree. Text is borrowed from the source and nodes from an arena, both for `'a`, so a
//! tree of any depth is dropped in one step.

use lox::Span;

use crate::parser::Token;

pub type Block<'a> = &'a [Statement<'a>];

#[derive(Clone, Copy)]
pub enum Statement<'a> {
    Assign(&'a str, &'a Expression<'a>),
    Evaluate(&'a Expression<'a>),
    Return(Option<&'a Expression<'a>>, Span),
    Pass,
    If(&'a [Branch<'a>], Block<'a>),
    While(Branch<'a>),
    Define(&'a Function<'a>),
}

#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub condition: &'a Expression<'a>,
    pub body: Block<'a>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: &'a [Token<'a>],
    pub body: Block<'a>,
}

pub enum Expression<'a> {
    None,
    Boolean(bool),
    Integer(i64),
    String(&'a str),
    Name(Token<'a>),
    Call(Token<'a>, &'a [&'a Expression<'a>]),
    Not(&'a Expression<'a>),
    Logical(&'a Expression<'a>, Token<'a>, &'a Expression<'a>),
    Binary(&'a Expression<'a>, Token<'a>, &'a Expression<'a>),
}
