//! Prints a tree as an outline: one node a line, with its span, and its children below it.
//!
//! A long sum or chain of calls is a tree as deep as it is long, so nothing here recurses.

use std::io::{self, Write};

use lox::Span;
use lox::simplelexer::Escaped;

use crate::ast::{
    Attribute, Block, Branch, Expression, ExpressionKind, Field, Function, Local, Name, Statement,
    StatementKind,
};

/// Deeper lines give their depth as a number, or the output would grow as its square.
const MAX_INDENT: usize = 32;

pub fn print(block: Block, out: &mut dyn Write) -> io::Result<()> {
    for (depth, line) in lines(block) {
        write!(out, "{:1$}", "", 2 * depth.min(MAX_INDENT))?;
        if depth > MAX_INDENT {
            write!(out, "[{depth}] ")?;
        }
        match line.span {
            Some(span) => writeln!(out, "{} @{:?}", line.label, span.range())?,
            None => writeln!(out, "{}", line.label)?,
        }
    }
    Ok(())
}

pub struct Line {
    pub label: String,
    span: Option<Span>,
}

/// Every line of the outline, with its depth.
pub fn lines(block: Block) -> impl Iterator<Item = (usize, Line)> {
    let mut pending = vec![(0, Node::Block(block))];
    std::iter::from_fn(move || {
        let (depth, node) = pending.pop()?;
        let span = node.span();
        let (label, children) = node.describe();
        pending.extend(children.into_iter().rev().map(|child| (depth + 1, child)));
        Some((depth, Line { label, span }))
    })
}

enum Node<'a> {
    Block(Block<'a>),
    Statement(Statement<'a>),
    Expression(Expression<'a>),
    Name(&'a Name<'a>),
    /// A heading for some parts of its parent.
    Group(&'static str, Vec<Node<'a>>),
}

/// A node's label and its children.
type Description<'a> = (String, Vec<Node<'a>>);

impl<'a> Node<'a> {
    fn span(&self) -> Option<Span> {
        match self {
            Self::Statement(statement) => Some(statement.span),
            Self::Expression(expression) => Some(expression.span),
            Self::Name(name) => Some(name.span),
            Self::Block(_) | Self::Group(..) => None,
        }
    }

    fn describe(self) -> Description<'a> {
        match self {
            Self::Block(block) => {
                ("block".into(), block.iter().copied().map(Self::Statement).collect())
            }
            Self::Statement(node) => {
                let (label, children) = statement(&node.value);
                (label.into(), children)
            }
            Self::Expression(node) => expression(&node.value),
            Self::Name(name) => (name.value.into(), vec![]),
            Self::Group(label, children) => (label.into(), children),
        }
    }
}

fn statement<'a>(statement: &'a StatementKind<'a>) -> (&'static str, Vec<Node<'a>>) {
    use Node::{Block, Expression, Group, Name};

    match statement {
        StatementKind::Empty => ("empty", vec![]),
        StatementKind::Assign { targets, values } => {
            ("assign", vec![Group("targets", list(targets)), Group("values", list(values))])
        }
        StatementKind::Call(call) => ("evaluate", vec![Expression(call)]),
        StatementKind::Label(name) => ("label", vec![Name(name)]),
        StatementKind::Break => ("break", vec![]),
        StatementKind::Goto(name) => ("goto", vec![Name(name)]),
        StatementKind::Do(body) => ("do", vec![Block(body)]),
        StatementKind::While { condition, body } => {
            ("while", vec![Expression(condition), Block(body)])
        }
        StatementKind::Repeat { body, condition } => {
            ("repeat", vec![Block(body), Expression(condition)])
        }
        StatementKind::If { branches, otherwise } => {
            ("if", branches.iter().map(branch).chain(otherwise.map(Block)).collect())
        }
        StatementKind::For { name, range, body } => {
            let bounds = [range.start, range.limit].into_iter().chain(range.step);
            ("for", vec![Name(name), Group("range", bounds.map(Expression).collect()), Block(body)])
        }
        StatementKind::ForIn { names: declared, values, body } => {
            ("for", vec![Group("names", names(declared)), Group("in", list(values)), Block(body)])
        }
        StatementKind::Function { path, method: name, function: definition } => {
            let path = [Group("path", names(path))].into_iter().chain(name.map(method));
            ("function", path.chain(function(definition)).collect())
        }
        StatementKind::LocalFunction { name, function: definition } => {
            ("local function", [Name(name)].into_iter().chain(function(definition)).collect())
        }
        StatementKind::Local { locals, values } => {
            let names = locals.iter().map(local).collect();
            ("local", vec![Group("names", names), Group("values", list(values))])
        }
        StatementKind::Return(values) => ("return", list(values)),
    }
}

fn expression<'a>(expression: &ExpressionKind<'a>) -> Description<'a> {
    match *expression {
        ExpressionKind::Nil => ("nil".into(), vec![]),
        ExpressionKind::Boolean(value) => (value.to_string(), vec![]),
        ExpressionKind::Number(text)
        | ExpressionKind::String(text)
        | ExpressionKind::Name(text) => (Escaped(text).to_string(), vec![]),
        ExpressionKind::Varargs => ("...".into(), vec![]),
        ExpressionKind::Function(definition) => ("function".into(), function(definition).into()),
        ExpressionKind::Table(fields) => ("table".into(), fields.iter().map(field).collect()),
        ExpressionKind::Index(table, key) => ("index".into(), list(&[table, key])),
        ExpressionKind::Member(table, key) => {
            ("member".into(), vec![Node::Expression(table), Node::Name(key)])
        }
        ExpressionKind::Call { callee, method: name, arguments } => {
            let callee = [Node::Expression(callee)].into_iter().chain(name.map(method));
            ("call".into(), callee.chain(list(arguments)).collect())
        }
        ExpressionKind::Parenthesized(inner) => ("parenthesized".into(), list(&[inner])),
        ExpressionKind::Unary(operator, operand) => (format!("{operator:?}"), list(&[operand])),
        ExpressionKind::Binary(operator, left, right) => {
            (format!("{operator:?}"), list(&[left, right]))
        }
    }
}

fn branch<'a>(branch: &Branch<'a>) -> Node<'a> {
    Node::Group("branch", vec![Node::Expression(branch.condition), Node::Block(branch.body)])
}

fn local<'a>(local: &'a Local<'a>) -> Node<'a> {
    let name = Node::Name(&local.name);
    match local.attribute {
        None => name,
        Some(Attribute::Const) => Node::Group("const", vec![name]),
        Some(Attribute::Close) => Node::Group("close", vec![name]),
    }
}

fn function<'a>(function: &Function<'a>) -> [Node<'a>; 2] {
    let mut parameters = names(function.parameters.names);
    parameters.extend(function.parameters.is_variadic.then(|| Node::Group("...", vec![])));
    [Node::Group("parameters", parameters), Node::Block(function.body)]
}

fn field<'a>(field: &Field<'a>) -> Node<'a> {
    match *field {
        Field::Indexed(key, value) => Node::Group("indexed", list(&[key, value])),
        Field::Named(key, value) => {
            Node::Group("named", vec![Node::Name(key), Node::Expression(value)])
        }
        Field::Positional(value) => Node::Expression(value),
    }
}

fn method<'a>(name: &'a Name<'a>) -> Node<'a> {
    Node::Group("method", vec![Node::Name(name)])
}

fn names<'a>(names: &'a [Name<'a>]) -> Vec<Node<'a>> {
    names.iter().map(Node::Name).collect()
}

fn list<'a>(expressions: &[Expression<'a>]) -> Vec<Node<'a>> {
    expressions.iter().copied().map(Node::Expression).collect()
}
