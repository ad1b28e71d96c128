//! Puts a conflict into words: where it is, an input that reaches it, and its two readings.

use super::search::Finding;
use super::{Example, draw};
use crate::bnf::Symbol;
use crate::diagnostic::Diagnostic;
use crate::lr::{Names, Rival, Unsettled};
use crate::source::Location;

/// The most tokens on either side of the conflict in an example. Past it, rules stay unexpanded.
const MAX_TOKENS: u64 = 40;

/// The most tokens that a note lists.
const MAX_LISTED: usize = 8;

pub(super) fn describe(example: &Example) -> Diagnostic {
    let mut error = labelled(example, Diagnostic::error("conflict", title(example)));
    error.notes.extend(input(example));
    error.notes.extend(drawings(example));
    error.notes.extend(finding(example.finding));
    error.notes.extend(unsettled(example));
    error.notes.extend(other_terminals(example));
    error
}

fn title(example: &Example) -> String {
    let names @ Names { bnf, .. } = example.context.names;
    let items = example.items.iter().filter_map(|items| items.iter().find(|item| item.dot > 0));
    let read = items.rev().max_by_key(|item| item.dot);
    let place = read.map_or("at the start".to_owned(), |item| {
        format!("after `{}`", names.symbols(&bnf.productions[item.production].symbols[..item.dot]))
    });

    let terminal = example.terminal();
    match example.conflict.rival {
        Rival::Shift(_) => {
            format!("shift/reduce conflict: {place}, {terminal} can be read in two ways")
        }
        Rival::Reduce(_) => {
            format!("reduce/reduce conflict: {place}, two things can end before {terminal}")
        }
    }
}

fn labelled(example: &Example, error: Diagnostic) -> Diagnostic {
    let names = example.context.names;
    let terminal = example.terminal();
    let text = |side: usize| {
        let item = example.items[side][0];
        let verb = match (item.next(names.bnf), item.dot) {
            (None, 0) => "is empty before",
            (None, _) => "ends before",
            (Some(_), 0) => "starts with",
            (Some(_), _) => "goes on with",
        };
        format!("in reading {}, `{}` {verb} {terminal}", side + 1, example.subject(side))
    };
    error.label(location(example, 0), text(0)).label(location(example, 1), text(1))
}

fn location(example: &Example, side: usize) -> Location {
    let Names { grammar, bnf } = example.context.names;
    match example.site(side) {
        Some(site) => {
            site.term(grammar).map_or(site.written.get(grammar).location, |at| at.location)
        }
        None => bnf.productions[example.items[side][0].production].location,
    }
}

fn input(example: &Example) -> Option<String> {
    let names = example.context.names;
    let spell = |symbols: &[Symbol]| {
        let tokens = example.context.shortest.input(symbols, MAX_TOKENS);
        let shown = tokens.as_deref().unwrap_or(symbols);
        shown.iter().map(|&symbol| names.symbol(symbol)).collect::<Vec<_>>()
    };
    let stack = &example.path.as_ref()?.symbols;
    let (lead, rest) = match &example.readings {
        Some([reading, _]) if example.finding == Finding::Ambiguous => (
            "the grammar is ambiguous; both readings fit this input",
            spell(&reading.leaves[stack.len()..]),
        ),
        _ => ("a shortest input that gets here", vec![names.terminal(example.conflict.terminal)]),
    };
    Some(format!("{lead}: {}", [spell(stack), vec!["•".to_owned()], rest].concat().join(" ")))
}

fn drawings(example: &Example) -> [String; 2] {
    let names = example.context.names;
    let draw = if example.finding == Finding::Ambiguous { draw::ambiguous } else { draw::parting };
    let drawn = example.readings.as_ref().and_then(|readings| draw(names, readings));
    [0, 1].map(|side| {
        let picture = match &drawn {
            Some(pictures) => pictures[side].replace('\n', "\n    "),
            None => names.item(example.items[side][0]),
        };
        format!("reading {}:\n    {picture}", side + 1)
    })
}

fn finding(finding: Finding) -> Option<String> {
    Some(match finding {
        Finding::Ambiguous => return None,
        Finding::NeedsLookahead(count) => {
            let count = count.map_or("more".to_owned(), |count| count.to_string());
            format!(
                "this input is not ambiguous, but choosing takes {count} tokens of lookahead, \
                 and the parser has one"
            )
        }
        Finding::Unknown => "a bounded search found no input that has both readings, \
                             so choosing may only take more than one token of lookahead"
            .to_owned(),
    })
}

fn unsettled(example: &Example) -> Option<String> {
    let terminal = example.terminal();
    match example.conflict.rival {
        Rival::Reduce(_) | Rival::Shift(Unsettled::NoLevel) => None,
        Rival::Shift(Unsettled::DifferentRules) => {
            Some("the qualifiers do not apply, since they are in different rules".to_owned())
        }
        Rival::Shift(Unsettled::ShiftsDisagree) => Some(format!(
            "the qualifiers do not apply, since the productions that take {terminal} \
             have different levels"
        )),
        Rival::Shift(Unsettled::MixedTie) => {
            Some("the qualifiers have one level, and differ in associativity".to_owned())
        }
    }
}

fn other_terminals(example: &Example) -> Option<String> {
    let terminals = example.cause.terminals();
    let others = terminals.iter().filter(|&other| other != example.conflict.terminal);
    let mut listed: Vec<_> = others.map(|other| example.context.names.terminal(other)).collect();
    let more = format!("{} more", listed.len().saturating_sub(MAX_LISTED - 1));
    if listed.len() > MAX_LISTED {
        listed.splice(MAX_LISTED - 1.., [more]);
    }
    let list = match listed.split_last()? {
        (last, []) => last.clone(),
        (last, first) => format!("{} and {last}", first.join(", ")),
    };
    Some(format!("the same cause gives conflicts before {list}"))
}
