//! Draws a rule or a lexer expression as an SVG railroad diagram.

use lox_core::grammar::{Grammar, Pattern, Rule, Term, TermKind, quote};
use railroad::{
    Choice, Comment, Diagram, Empty, Link, Node, NodeGeometry, NonTerminal, Optional, Repeat,
    Sequence, SimpleEnd, SimpleStart, Stack, Terminal,
};

use crate::characters;

/// A longer sequence is folded into rows. The width is in pixels.
const MAX_WIDTH: i64 = 800;

type Track = Box<dyn Node>;

pub fn of_rule(grammar: &Grammar, rule: &Rule) -> String {
    finish(choice(rule.productions.iter().map(|production| terms(grammar, &production.terms))))
}

pub fn of_pattern(expression: &Pattern) -> String {
    finish(pattern(expression))
}

fn finish(track: Track) -> String {
    let parts: Vec<Track> = vec![Box::new(SimpleStart), track, Box::new(SimpleEnd)];
    let mut diagram = Diagram::new(Sequence::new(parts));
    // Without a size, each diagram would be stretched to the width of the page.
    let NodeGeometry { width, height, .. } = diagram.compute_geometry();
    diagram.attr("width".to_owned()).or_insert(width.to_string());
    diagram.attr("height".to_owned()).or_insert(height.to_string());
    diagram.to_string()
}

fn terms(grammar: &Grammar, terms: &[Term]) -> Track {
    sequence(terms.iter().map(|each| term(grammar, each)))
}

fn term(grammar: &Grammar, drawn: &Term) -> Track {
    let label = || grammar.spell(drawn);
    match &drawn.kind {
        TermKind::Token(token) => {
            let anchor = format!("#{}", grammar.tokens[*token].name.text);
            Box::new(Link::new(Terminal::new(label()), anchor))
        }
        TermKind::Rule(_) => {
            Box::new(Link::new(NonTerminal::new(label()), format!("#{}", label())))
        }
        TermKind::Error => Box::new(Comment::new(label())),
        TermKind::Group(alternatives) => {
            choice(alternatives.iter().map(|each| terms(grammar, each)))
        }
        TermKind::Optional(item) => optional(term(grammar, item), true),
        TermKind::List { item, separator, may_be_empty, .. } => {
            let back = separator.as_ref().map_or(Box::new(Empty) as Track, |it| term(grammar, it));
            optional(Box::new(Repeat::new(term(grammar, item), back)), *may_be_empty)
        }
    }
}

fn pattern(drawn: &Pattern) -> Track {
    match drawn {
        Pattern::Literal(text) => Box::new(Terminal::new(quote(text))),
        Pattern::Class(class) => {
            let ranges: Vec<_> = class.iter().map(|range| range.start()..=range.end()).collect();
            Box::new(Terminal::new(characters::spell(&ranges)))
        }
        Pattern::Sequence(parts) => sequence(parts.iter().map(pattern)),
        Pattern::Choice(alternatives) => choice(alternatives.iter().map(pattern)),
        Pattern::Repeat { pattern: item, min, max: Some(1), .. } => {
            optional(pattern(item), *min == 0)
        }
        Pattern::Repeat { pattern: item, min, max, lazy } => {
            let note = match (min, max) {
                _ if *lazy => "as few as will do".to_owned(),
                (0 | 1, None) => String::new(),
                (_, None) => format!("{min} or more"),
                (_, Some(max)) if max == min => format!("{min} in all"),
                (_, Some(max)) => format!("{min} to {max}"),
            };
            let back: Track =
                if note.is_empty() { Box::new(Empty) } else { Box::new(Comment::new(note)) };
            optional(Box::new(Repeat::new(pattern(item), back)), *min == 0)
        }
    }
}

fn sequence(parts: impl Iterator<Item = Track>) -> Track {
    let (mut rows, mut width): (Vec<Sequence<Track>>, _) = (Vec::new(), 0);
    for part in parts {
        // `width` takes exponential time on nested nodes.
        let part_width = part.compute_geometry().width;
        match rows.last_mut() {
            Some(row) if width + part_width <= MAX_WIDTH => {
                row.push(part);
                width += part_width;
            }
            _ => {
                rows.push(Sequence::new(vec![part]));
                width = part_width;
            }
        }
    }
    match rows.len() {
        0 => Box::new(Empty),
        1 => Box::new(rows.remove(0)),
        _ => Box::new(Stack::new(rows)),
    }
}

fn choice(alternatives: impl Iterator<Item = Track>) -> Track {
    let mut alternatives: Vec<_> = alternatives.collect();
    if alternatives.len() == 1 {
        alternatives.remove(0)
    } else {
        Box::new(Choice::new(alternatives))
    }
}

fn optional(track: Track, may_be_skipped: bool) -> Track {
    if may_be_skipped { Box::new(Optional::new(track)) } else { track }
}
