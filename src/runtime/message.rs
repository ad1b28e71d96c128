//! The wording of syntax errors.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use simplelexer::{Span, without_article};

use super::Tables;
use crate::Error;

/// A longer list of expected tokens is shortened to `SHOWN`.
const MAX_LISTED: usize = 10;
const SHOWN: usize = 6;

pub(super) fn syntax_error(tables: &Tables, found: usize, span: Span, expected: &[usize]) -> Error {
    let names = |terminals: &[usize]| {
        let mut names: Vec<&str> =
            terminals.iter().map(|&terminal| tables.name(terminal)).collect();
        // Neighbouring tokens may share a `@name`.
        names.dedup();
        names
    };
    let mut message = format!("unexpected {}", without_article(tables.name(found)));
    let all = names(expected);
    if all.len() > MAX_LISTED {
        let shown = names(&most_telling(tables, expected));
        message +=
            &format!(", expected {} or one of {} more", shown.join(", "), all.len() - shown.len());
    } else if !all.is_empty() {
        message += &format!(", expected {}", either(&all));
    }
    let error = Error::syntax(span, message, all);
    if found == tables.end() { error.incomplete() } else { error }
}

fn most_telling(tables: &Tables, expected: &[usize]) -> Vec<usize> {
    let mut terminals = expected.to_vec();
    terminals.sort_by_key(|&terminal| tables.rank(terminal));
    terminals.truncate(SHOWN);
    terminals.sort_by_key(|&terminal| terminal);
    terminals
}

fn either(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
