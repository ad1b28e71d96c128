//! Writes a set of characters as a grammar would, short enough for a label.

use std::ops::RangeInclusive;

use lox::simplelexer::Escaped;
use lox_core::grammar::quote;

/// Of a Unicode property's hundreds of ranges, only so many are written.
const MAX_RANGES: usize = 8;

/// `'a'`, `[0-9_]`, `~["]` or `.`, for ranges that are in order.
pub fn spell(ranges: &[RangeInclusive<char>]) -> String {
    let others = complement(ranges);
    match ranges {
        [only] if only.start() == only.end() => quote(&only.start().to_string()),
        _ if others.is_empty() => ".".to_owned(),
        [.., last] if *last.end() == char::MAX => format!("~{}", class(&others)),
        _ => class(ranges),
    }
}

fn complement(ranges: &[RangeInclusive<char>]) -> Vec<RangeInclusive<char>> {
    // Ranges of `char` step over the surrogates.
    let (mut gaps, mut rest) = (Vec::new(), '\0'..=char::MAX);
    for range in ranges {
        let before = rest.next().zip(('\0'..*range.start()).next_back());
        gaps.extend(before.map(|(start, end)| start..=end).filter(|gap| !gap.is_empty()));
        rest = *range.end()..=char::MAX;
        rest.next();
    }
    gaps.extend(Some(rest).filter(|rest| !rest.is_empty()));
    gaps
}

fn class(ranges: &[RangeInclusive<char>]) -> String {
    let shown: String = ranges.iter().take(MAX_RANGES).map(range).collect();
    format!("[{shown}{}]", if ranges.len() > MAX_RANGES { "…" } else { "" })
}

fn range(range: &RangeInclusive<char>) -> String {
    let (start, end) = (member(*range.start()), member(*range.end()));
    match range.clone().take(3).count() {
        1 => start,
        2 => start + &end,
        _ => format!("{start}-{end}"),
    }
}

fn member(character: char) -> String {
    match character {
        '\\' | ']' | '-' => format!("\\{character}"),
        '\0' => r"\x00".to_owned(),
        _ => Escaped(&character.to_string()).to_string(),
    }
}
