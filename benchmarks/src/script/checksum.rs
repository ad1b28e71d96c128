//! Sums up a script's tree: its shape, its text and every span. The peer includes this file too.

use contest::{mix_all, text_checksum};
use lox::Span;

use super::ast::{Block, Expr, ExprKind, Function, Statement, StatementKind, Step};

pub fn block(block: &Block) -> u64 {
    mix_all(1, block.iter().map(statement))
}

fn located(span: Span, inside: u64) -> u64 {
    mix_all(inside, [span.start as u64, span.end as u64])
}

fn statement(statement: &Statement) -> u64 {
    let inside = match &statement.node {
        StatementKind::Blank => 0,
        StatementKind::Let(name, value) => mix_all(1, [text_checksum(name), expr(value)]),
        StatementKind::Assign(name, value) => mix_all(2, [text_checksum(name), expr(value)]),
        StatementKind::Function(Function { name, parameters, body }) => {
            let parameters = mix_all(0, parameters.iter().copied().map(text_checksum));
            mix_all(3, [text_checksum(name), parameters, block(body)])
        }
        StatementKind::Return(value) => mix_all(4, value.iter().map(expr)),
        StatementKind::While(condition, body) => mix_all(5, [expr(condition), block(body)]),
        StatementKind::If { condition, then, otherwise } => {
            mix_all(6, [expr(condition), block(then), block(otherwise)])
        }
        StatementKind::Expr(value) => mix_all(7, [expr(value)]),
    };
    located(statement.span, inside)
}

fn expr(value: &Expr) -> u64 {
    let inside = match &value.node {
        ExprKind::Nil => 0,
        ExprKind::Boolean(truth) => mix_all(1, [u64::from(*truth)]),
        ExprKind::Number(number) => mix_all(2, [number.cast_unsigned()]),
        ExprKind::Text(text) => mix_all(3, [text_checksum(text)]),
        ExprKind::String(parts) => mix_all(4, parts.iter().map(expr)),
        ExprKind::Variable(name) => mix_all(5, [text_checksum(name)]),
        ExprKind::Call(name, arguments) => mix_all(text_checksum(name), arguments.iter().map(expr)),
        ExprKind::Negate(operand) => mix_all(6, [expr(operand)]),
        ExprKind::Not(operand) => mix_all(7, [expr(operand)]),
        ExprKind::Chain(first, steps) => mix_all(expr(first), steps.iter().map(step)),
    };
    located(value.span, inside)
}

fn step(step: &Step) -> u64 {
    located(step.span, mix_all(step.operator as u64, [expr(&step.right)]))
}
