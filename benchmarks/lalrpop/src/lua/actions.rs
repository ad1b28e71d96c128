//! What the Lua grammar's actions share. They allocate just as the example's do.

use bumpalo::Bump;
use lox::Span;

use super::ast::{BinaryOperator, Expression, ExpressionKind, Spanned};

/// A list that is still growing.
pub type Expressions<'s> = bumpalo::collections::Vec<'s, Expression<'s>>;

pub fn node<T>(arena: &Bump, start: usize, value: T, end: usize) -> &Spanned<T> {
    arena.alloc(Spanned { value, span: Span { start, end } })
}

pub fn slice<'s, T: Copy>(arena: &'s Bump, items: &[T]) -> &'s [T] {
    arena.alloc_slice_copy(items)
}

pub fn binary<'s>(
    arena: &'s Bump,
    left: Expression<'s>,
    operator: BinaryOperator,
    right: Expression<'s>,
) -> Expression<'s> {
    node(arena, left.span.start, ExpressionKind::Binary(operator, left, right), right.span.end)
}

pub fn first<'s>(arena: &'s Bump, item: Expression<'s>) -> Expressions<'s> {
    next(Expressions::with_capacity_in(2, arena), item)
}

pub fn next<'s>(mut list: Expressions<'s>, item: Expression<'s>) -> Expressions<'s> {
    list.push(item);
    list
}
