//! Cuts the lines that a diagnostic shows out of the grammar.
//!
//! An excerpt is small however large the file or its lines are, and holds no control characters
//! but tabs and line ends.

use std::ops::{Range, RangeInclusive};

use crate::diagnostic::{Label, is_invisible};
use crate::source::{File, Location, Sources};

/// A line of more bytes is shown only around the ends of what is underlined.
const LONG_LINE: usize = 160;
/// How many characters of a long line are shown on each side of such an end.
const CONTEXT: usize = 40;
/// Of a place with more lines, only the first is underlined.
const MAX_LINES: usize = 8;
/// Places that are more lines apart go in separate excerpts.
const MAX_GAP: usize = 5_000;
const ELLIPSIS: &str = "...";

/// Consecutive lines of one file. Those far from any label are left blank, to be folded away.
pub(crate) struct Excerpt<'s> {
    pub(crate) file: &'s File,
    /// Counted from 1.
    pub(crate) first_line: usize,
    pub(crate) text: String,
    /// The index of each label, and what it underlines in `text`.
    pub(crate) underlines: Vec<(usize, Range<usize>)>,
    /// Whether columns in `text` may differ from those in the file.
    pub(crate) is_cut: bool,
}

/// A label's place, cut to a few lines.
struct Place {
    label: usize,
    location: Location,
    lines: RangeInclusive<usize>,
}

/// Excerpts that show every label, the one with the first label first.
pub(crate) fn excerpts<'s>(labels: &[Label], sources: &'s Sources) -> Vec<Excerpt<'s>> {
    let mut places = Vec::new();
    for (label, &Label { mut location, .. }) in labels.iter().enumerate() {
        let file = &sources.files[location.file];
        let mut lines = file.line_at(location.start)..=file.line_at(location.end);
        if lines.end() - lines.start() >= MAX_LINES {
            location.end = file.line(*lines.start()).end;
            lines = *lines.start()..=*lines.start();
        }
        places.push(Place { label, location, lines });
    }
    places.sort_by_key(|place| place.location);
    let are_near = |a: &Place, b: &Place| {
        a.location.file == b.location.file && *b.lines.start() <= a.lines.end() + MAX_GAP
    };
    let mut excerpts: Vec<_> = places.chunk_by(are_near).map(|run| excerpt(run, sources)).collect();
    excerpts.sort_by_key(|excerpt| excerpt.underlines[0].0);
    excerpts
}

fn excerpt<'s>(places: &[Place], sources: &'s Sources) -> Excerpt<'s> {
    let file = &sources.files[places[0].location.file];
    let first = *places[0].lines.start();
    let last = places.iter().map(|place| *place.lines.end()).fold(first, usize::max);
    let mut ends: Vec<_> = places.iter().flat_map(|p| [p.location.start, p.location.end]).collect();
    ends.sort_unstable();
    // Where each of `ends` is in the excerpt.
    let mut moved = Vec::new();
    let (mut text, mut is_cut) = (String::new(), false);
    for number in first..=last {
        // One line between two underlined ones is shown and not folded.
        if places.iter().any(|p| (*p.lines.start()..=p.lines.end() + 1).contains(&number)) {
            let line = file.line(number);
            let is_long = line.len() > LONG_LINE;
            let mut start = line.start;
            while let Some(&end) = ends.get(moved.len()).filter(|&&end| end <= line.end) {
                let head = if start == line.start { 0 } else { CONTEXT };
                push(&mut text, &file.text[start..end], is_long.then_some((head, CONTEXT)));
                moved.push(text.len());
                start = end;
            }
            push(&mut text, &file.text[start..line.end], is_long.then_some((CONTEXT, 0)));
            is_cut |= is_long;
        }
        text.push('\n');
    }
    let new_offset = |offset| moved[ends.partition_point(|&end| end < offset)];
    let underline = |p: &Place| (p.label, new_offset(p.location.start)..new_offset(p.location.end));
    let mut underlines: Vec<_> = places.iter().map(underline).collect();
    underlines.sort_by_key(|(label, _)| *label);
    Excerpt { file, first_line: first + 1, text, underlines, is_cut }
}

/// Appends a piece of a line; or, if given, only so many characters of its head and its tail.
fn push(text: &mut String, piece: &str, kept: Option<(usize, usize)>) {
    let cut = kept.and_then(|(head, tail)| {
        let (from, _) = piece.char_indices().nth(head)?;
        let (to, last) = piece.char_indices().nth_back(tail)?;
        (from + ELLIPSIS.len() < to)
            .then(|| [&piece[..from], ELLIPSIS, &piece[to + last.len_utf8()..]])
    });
    for character in cut.unwrap_or([piece, "", ""]).concat().chars() {
        let is_hidden = character != '\t' && is_invisible(character);
        text.push(if is_hidden { char::REPLACEMENT_CHARACTER } else { character });
    }
}
