//! What the script grammar's actions share. They allocate just as the example's do.

use lox::Span;

use super::ast::{Expr, ExprKind, Located, Operator, Step};

pub fn at<T>(start: usize, node: T, end: usize) -> Located<T> {
    Located { node, span: Span { start, end } }
}

pub fn binary<'s>(mut left: Expr<'s>, operator: Operator, right: Expr<'s>) -> Expr<'s> {
    let span = Span { start: left.span.start, end: right.span.end };
    let step = Step { operator, right, span };
    let node = if let ExprKind::Chain(_, steps) = &mut left.node {
        steps.push(step);
        left.node
    } else {
        ExprKind::Chain(Box::new(left), vec![step])
    };
    Located { node, span }
}

pub fn unescape(escape: &str) -> Option<&str> {
    match &escape[1..] {
        "n" => Some("\n"),
        "t" => Some("\t"),
        itself @ ("\"" | "\\") => Some(itself),
        _ => None,
    }
}
