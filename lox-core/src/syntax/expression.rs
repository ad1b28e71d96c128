//! Reads lexer expressions and the actions after them.

use super::ast::{Action, ActionKind, Class, Expression, Set};
use super::cursor::{Cursor, Parsed};
use super::habits::{self, Context};
use super::keywords::ACTIONS;
use super::quoted;
use super::scanner::Kind;
use crate::diagnostic::Diagnostic;
use crate::limits;

pub(super) fn expression(cursor: &mut Cursor) -> Parsed<Expression> {
    cursor.context = Context::Expression;
    let mut alternatives = vec![sequence(cursor)?];
    while cursor.eat("|") {
        alternatives.push(sequence(cursor)?);
    }
    Ok(one_or(Expression::Choice, alternatives))
}

fn sequence(cursor: &mut Cursor) -> Parsed<Expression> {
    let mut parts = vec![repeat(cursor)?];
    while matches!(cursor.peek().kind, Kind::Literal | Kind::Class | Kind::Name)
        || matches!(cursor.peek().text, "(" | "." | "~")
    {
        parts.push(repeat(cursor)?);
    }
    Ok(one_or(Expression::Sequence, parts))
}

fn one_or(many: fn(Vec<Expression>) -> Expression, mut parts: Vec<Expression>) -> Expression {
    if parts.len() == 1 { parts.remove(0) } else { many(parts) }
}

fn repeat(cursor: &mut Cursor) -> Parsed<Expression> {
    let mut expression = atom(cursor)?;
    for earlier in 0.. {
        let word = cursor.peek();
        let counted = word.text == "{" && matches!(cursor.rest()[1].kind, Kind::Number);
        if !counted && !matches!(word.text, "?" | "*" | "+") {
            break;
        }
        // `x{2}?` would be lazy to a reader of regexes, and optional to anyone else.
        if earlier == 2 || earlier == 1 && word.text == "?" {
            return cursor.fail(habits::stacked_repeat(word.location));
        }
        let (min, max) = match cursor.take().text {
            "?" => (0, Some(1)),
            "*" => (0, None),
            "+" => (1, None),
            _ => counts(cursor)?,
        };
        let lazy = matches!(word.text, "*" | "+") && cursor.is_adjacent() && cursor.eat("?");
        expression = Expression::Repeat { expression: Box::new(expression), min, max, lazy };
    }
    Ok(expression)
}

/// Reads what follows the `{` of a counted repeat.
fn counts(cursor: &mut Cursor) -> Parsed<(u32, Option<u32>)> {
    let open = cursor.previous();
    let min = count(cursor)?;
    let max = match cursor.eat(",") {
        false => Some(min),
        true if cursor.at("}") => None,
        true => Some(count(cursor)?),
    };
    cursor.expect("}")?;
    match max {
        Some(max) if max < min => cursor.fail(
            Diagnostic::error("bad-repeat", "the counts of this repeat are reversed")
                .label(cursor.since(open), "")
                .help(format!("write `{{{max},{min}}}`")),
        ),
        _ => Ok((min, max)),
    }
}

fn count(cursor: &mut Cursor) -> Parsed<u32> {
    match cursor.number("a count")? {
        Some(count) if count <= limits::REPEAT_COUNT => Ok(count),
        _ => cursor.fail(
            limits::exceeded("this count is too large", limits::REPEAT_COUNT as usize, "repeats")
                .label(cursor.previous(), "")
                .help("write `+`, and check the length in an action"),
        ),
    }
}

fn atom(cursor: &mut Cursor) -> Parsed<Expression> {
    let word = cursor.peek();
    match (word.kind, word.text) {
        (Kind::Literal, _) => {
            let text = quoted::literal(cursor)?;
            if let Some(warning) = habits::dotted_range(word, cursor.rest()) {
                cursor.report.add(warning);
            }
            Ok(Expression::Literal { text, caseless: cursor.is_adjacent() && cursor.eat("i") })
        }
        (Kind::Name, _) => Ok(Expression::Macro(cursor.take().to_name())),
        (Kind::Class, _) | (_, "~") => {
            let mut sets = vec![set(cursor)?];
            while cursor.rest().get(1).is_some_and(|next| next.text != ">") && cursor.eat("-") {
                sets.push(set(cursor)?);
            }
            Ok(Expression::Class(Class { sets, location: cursor.since(word.location) }))
        }
        (_, ".") => {
            cursor.take();
            Ok(Expression::Any)
        }
        // In a sequence of its own, `('a')` does not make a token "just a literal".
        (_, "(") => Ok(Expression::Sequence(vec![cursor.parenthesized(expression)?])),
        _ => Err(cursor.unexpected("a literal, a class or a macro's name")),
    }
}

fn set(cursor: &mut Cursor) -> Parsed<Set> {
    let negated = cursor.eat("~");
    if !matches!(cursor.peek().kind, Kind::Class) {
        return Err(cursor.unexpected("a class"));
    }
    Ok(Set { negated, items: quoted::class(cursor)? })
}

pub(super) fn actions(cursor: &mut Cursor) -> Parsed<Vec<Action>> {
    let mut actions = Vec::new();
    while ACTIONS.contains(&cursor.peek().text) {
        cursor.context = Context::Action;
        let keyword = cursor.take();
        let kind = match keyword.text {
            "@push_mode" => ActionKind::PushMode(cursor.parenthesized(|cursor| {
                if cursor.at(")") { Ok(None) } else { cursor.name("a mode's name").map(Some) }
            })?),
            "@pop_mode" => ActionKind::PopMode,
            "@emit" => ActionKind::Emit(cursor.parenthesized(|c| c.name("a token's name"))?),
            "@discard" => ActionKind::Discard,
            "@scan" => ActionKind::Scan(cursor.parenthesized(|c| c.name("a function's name"))?),
            "@name" => ActionKind::Name(cursor.parenthesized(quoted::literal)?),
            _ => ActionKind::Lookahead {
                expression: cursor.parenthesized(expression)?,
                negated: keyword.text == "@not_followed_by",
            },
        };
        cursor.context = Context::Action;
        actions.push(Action { kind, location: cursor.since(keyword.location) });
    }
    Ok(actions)
}
