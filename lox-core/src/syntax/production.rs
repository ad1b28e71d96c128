//! Reads the productions of a parser rule.

use super::ast::{Production, Term, TermKind};
use super::cursor::{Cursor, Parsed};
use super::habits::{self, Context};
use super::quoted;
use super::scanner::Kind;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Associativity, Precedence};
use crate::limits;
use crate::source::Location;

pub(super) fn productions(cursor: &mut Cursor) -> Parsed<Vec<Production>> {
    cursor.context = Context::Production;
    let mut productions = vec![production(cursor)?];
    while cursor.eat("|") {
        productions.push(production(cursor)?);
    }
    Ok(productions)
}

fn production(cursor: &mut Cursor) -> Parsed<Production> {
    let start = cursor.peek().location;
    let terms = terms(cursor)?;
    let mut production =
        Production { terms, precedence: None, label: None, location: cursor.since(start) };
    loop {
        let keyword = cursor.peek();
        let (what, earlier) = match keyword.text {
            "@left" | "@right" | "@nonassoc" => {
                let earlier = production.precedence.replace(qualifier(cursor)?);
                ("qualifier", earlier.map(|earlier| earlier.location))
            }
            "@as" => {
                cursor.take();
                let label = cursor.parenthesized(|cursor| cursor.name("an action's suffix"))?;
                ("`@as`", production.label.replace(label).map(|earlier| earlier.location))
            }
            _ => return Ok(production),
        };
        if let Some(earlier) = earlier {
            cursor.report.add(
                Diagnostic::error("bad-qualifier", format!("a production takes only one {what}"))
                    .label(cursor.since(keyword.location), "")
                    .label(earlier, "it already has this one"),
            );
        }
    }
}

/// Reads `@left(n)`, `@right(n)` or `@nonassoc(n)`.
pub(super) fn qualifier(cursor: &mut Cursor) -> Parsed<Precedence> {
    let keyword = cursor.take();
    let associativity = match keyword.text {
        "@left" => Associativity::Left,
        "@right" => Associativity::Right,
        _ => Associativity::None,
    };
    let level = match cursor.at("(") {
        true => cursor.parenthesized(|cursor| cursor.number("a level"))?,
        false => None,
    };
    let location = cursor.since(keyword.location);
    if level.is_none_or(|level| level == 0) {
        let message = format!("`{}` needs a level from 1 to {}", keyword.text, u32::MAX);
        let help = format!("write `{}(1)`; a higher level binds tighter", keyword.text);
        cursor.report.add_once(&message, location, &|| {
            Diagnostic::error("bad-qualifier", &message).label(location, "").help(&help)
        });
    }
    Ok(Precedence { level: level.unwrap_or(1), associativity, location })
}

fn terms(cursor: &mut Cursor) -> Parsed<Vec<Term>> {
    if cursor.eat("@empty") {
        return Ok(Vec::new());
    }
    let mut terms = vec![term(cursor)?];
    while matches!(cursor.peek().kind, Kind::Name | Kind::Literal)
        || matches!(cursor.peek().text, "(" | "@error" | "@list")
    {
        if terms.len() == limits::TERMS {
            let error = limits::exceeded("this production is too long", limits::TERMS, "terms");
            let error = error.label(cursor.peek().location, "one too many");
            return cursor.fail(error.help("move a part of it into a rule of its own"));
        }
        terms.push(term(cursor)?);
    }
    Ok(terms)
}

fn term(cursor: &mut Cursor) -> Parsed<Term> {
    let mut term = atom(cursor)?;
    let mut cardinalities = 0;
    while matches!(cursor.peek().text, "?" | "*" | "+") {
        cardinalities += 1;
        let cardinality = cursor.take();
        if cardinalities > 2 {
            return cursor.fail(habits::stacked_repeat(cardinality.location));
        }
        let start = term.location;
        let kind = match (cardinality.text, term.kind) {
            ("?", TermKind::List { item, separator: separator @ Some(_), .. })
                if cardinalities == 1 =>
            {
                TermKind::List { item, separator, may_be_empty: true, filtered: false }
            }
            ("?", kind) => TermKind::Optional(Box::new(Term { kind, location: start })),
            (sign, kind) => TermKind::List {
                item: Box::new(Term { kind, location: start }),
                separator: None,
                may_be_empty: sign == "*",
                filtered: sign == "*" && cursor.eat("!"),
            },
        };
        term = finish(cursor, start, kind);
    }
    Ok(term)
}

fn atom(cursor: &mut Cursor) -> Parsed<Term> {
    let start = cursor.peek();
    let kind = match start.text {
        "(" => cursor.parenthesized(group)?,
        "@error" => {
            cursor.take();
            TermKind::Error
        }
        "@list" => {
            cursor.take();
            cursor.parenthesized(list)?
        }
        _ => return symbol(cursor, "a term"),
    };
    Ok(finish(cursor, start.location, kind))
}

/// Reads a name or a literal.
pub(super) fn symbol(cursor: &mut Cursor, expected: &str) -> Parsed<Term> {
    let start = cursor.peek();
    let kind = match start.kind {
        Kind::Literal => TermKind::Literal(quoted::literal(cursor)?),
        _ => TermKind::Name(cursor.name(expected)?.text),
    };
    Ok(Term { kind, location: start.location })
}

fn group(cursor: &mut Cursor) -> Parsed<TermKind> {
    let mut alternatives = vec![terms(cursor)?];
    while cursor.eat("|") {
        alternatives.push(terms(cursor)?);
    }
    Ok(TermKind::Group(alternatives))
}

fn list(cursor: &mut Cursor) -> Parsed<TermKind> {
    let item = Box::new(term(cursor)?);
    if !cursor.eat(",") {
        let outer = std::mem::replace(&mut cursor.context, Context::List);
        let reported = cursor.unexpected("`,`");
        cursor.context = outer;
        return Err(reported);
    }
    let separator = Some(Box::new(term(cursor)?));
    Ok(TermKind::List { item, separator, may_be_empty: false, filtered: false })
}

fn finish(cursor: &Cursor, start: Location, kind: TermKind) -> Term {
    Term { kind, location: cursor.since(start) }
}
