//! Sums up a Lua tree: its shape, its text and every span. The peer includes this file too.

use contest::{mix_all, text_checksum};

use super::ast::{
    Block, Expression, ExpressionKind, Field, Function, Name, Spanned, Statement, StatementKind,
};

pub fn block(block: &Block) -> u64 {
    all(*block, statement)
}

fn all<'t, T: 't>(items: impl IntoIterator<Item = &'t T>, checksum: impl Fn(&T) -> u64) -> u64 {
    mix_all(1, items.into_iter().map(checksum))
}

fn spanned<T>(node: &Spanned<T>, inside: u64) -> u64 {
    mix_all(inside, [node.span.start as u64, node.span.end as u64])
}

fn name(name: &Name) -> u64 {
    spanned(name, text_checksum(name.value))
}

fn statement(node: &Statement) -> u64 {
    let inside = match &node.value {
        StatementKind::Empty => 0,
        StatementKind::Assign { targets, values } => {
            mix_all(1, [expressions(targets), expressions(values)])
        }
        StatementKind::Call(call) => mix_all(2, [expression(call)]),
        StatementKind::Label(label) => mix_all(3, [name(label)]),
        StatementKind::Break => 4,
        StatementKind::Goto(label) => mix_all(5, [name(label)]),
        StatementKind::Do(body) => mix_all(6, [block(body)]),
        StatementKind::While { condition, body } => {
            mix_all(7, [expression(condition), block(body)])
        }
        StatementKind::Repeat { body, condition } => {
            mix_all(8, [block(body), expression(condition)])
        }
        StatementKind::If { branches, otherwise } => {
            let branches = all(*branches, |it| expression(&it.condition) ^ block(&it.body));
            mix_all(9, [branches, all(otherwise, block)])
        }
        StatementKind::For { name: counter, range, body } => {
            let bounds = [range.start, range.limit];
            let step = all(&range.step, expression);
            mix_all(10, [name(counter), expressions(&bounds), step, block(body)])
        }
        StatementKind::ForIn { names, values, body } => {
            mix_all(11, [all(*names, name), expressions(values), block(body)])
        }
        StatementKind::Function { path, method, function: definition } => {
            mix_all(12, [all(*path, name), all(*method, name), function(definition)])
        }
        StatementKind::LocalFunction { name: local, function: definition } => {
            mix_all(13, [name(local), function(definition)])
        }
        StatementKind::Local { locals, values } => {
            let locals = all(*locals, |it| mix_all(name(&it.name), it.attribute.map(|a| a as u64)));
            mix_all(14, [locals, expressions(values)])
        }
        StatementKind::Return(values) => mix_all(15, [expressions(values)]),
    };
    spanned(node, inside)
}

fn function(Function { parameters, body }: &Function) -> u64 {
    mix_all(parameters.is_variadic.into(), [all(parameters.names, name), block(body)])
}

fn expressions(list: &[Expression]) -> u64 {
    all(list, expression)
}

fn expression(node: &Expression) -> u64 {
    let inside = match node.value {
        ExpressionKind::Nil => 0,
        ExpressionKind::Boolean(truth) => mix_all(1, [truth.into()]),
        ExpressionKind::Number(text) => mix_all(2, [text_checksum(text)]),
        ExpressionKind::String(text) => mix_all(3, [text_checksum(text)]),
        ExpressionKind::Varargs => 4,
        ExpressionKind::Function(definition) => mix_all(5, [function(definition)]),
        ExpressionKind::Table(fields) => mix_all(6, fields.iter().map(field)),
        ExpressionKind::Name(text) => mix_all(7, [text_checksum(text)]),
        ExpressionKind::Index(table, key) => mix_all(8, [expressions(&[table, key])]),
        ExpressionKind::Member(table, key) => mix_all(9, [expression(&table), name(key)]),
        ExpressionKind::Call { callee, method, arguments } => {
            mix_all(10, [expression(&callee), all(method, name), expressions(arguments)])
        }
        ExpressionKind::Parenthesized(inner) => mix_all(11, [expression(&inner)]),
        ExpressionKind::Unary(operator, operand) => {
            mix_all(12, [operator as u64, expression(&operand)])
        }
        ExpressionKind::Binary(operator, left, right) => {
            mix_all(13, [operator as u64, expressions(&[left, right])])
        }
    };
    spanned(node, inside)
}

fn field(field: &Field) -> u64 {
    match *field {
        Field::Indexed(key, value) => expressions(&[key, value]),
        Field::Named(key, value) => mix_all(name(key), [expression(&value)]),
        Field::Positional(value) => expression(&value),
    }
}
