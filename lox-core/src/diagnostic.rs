//! Errors and warnings about a grammar. The attribute and the command both print them from here.

use std::cmp::Reverse;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::excerpt::excerpts;
use crate::source::{Location, Sources};

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// No parser is generated.
    Error,
    /// The grammar works, but probably not as its author meant.
    Warning,
}

/// One mistake: what is wrong, where, why, and what to try.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The kind of mistake, as the manual lists it, such as `undefined-name`.
    pub code: &'static str,
    /// One line that says what is wrong.
    pub message: String,
    /// The places involved. The first is the main one.
    pub labels: Vec<Label>,
    /// Why it is wrong. A note may have several lines.
    pub notes: Vec<String>,
    /// What to try. A help may have several lines.
    pub helps: Vec<String>,
}

/// An underlined place in the grammar.
#[derive(Clone, Debug)]
pub struct Label {
    /// What is underlined.
    pub location: Location,
    /// What is written beside it, if anything.
    pub text: String,
}

impl Diagnostic {
    /// An error, with no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }
    }

    /// A warning, with no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// Underlines a place.
    pub fn label(mut self, location: Location, text: impl Into<String>) -> Self {
        self.labels.push(Label { location, text: text.into() });
        self
    }

    /// Adds a reason.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Adds something to try.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.helps.push(text.into());
        self
    }

    /// Whether this stops the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with its snippets in rustc's layout, starting with `error: ` or `warning: `.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(tidy(&self.message)));
        for excerpt in excerpts(&self.labels, sources) {
            let name = escape_invisible(&excerpt.file.name);
            let mut snippet = Snippet::source(excerpt.text).line_start(excerpt.first_line);
            if excerpt.is_cut {
                let start = self.labels[excerpt.underlines[0].0].location.start;
                let (line, column) = excerpt.file.position(start);
                group = group.element(Origin::path(name).line(line).char_column(column));
            } else {
                snippet = snippet.path(name);
            }
            for (index, span) in excerpt.underlines {
                let kind =
                    if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                let text = Some(tidy(&self.labels[index].text)).filter(|text| !text.is_empty());
                snippet = snippet.annotation(kind.span(span).label(text));
            }
            group = group.element(snippet);
        }
        let notes = self.notes.iter().map(|note| Level::NOTE.message(tidy(note)));
        let helps = self.helps.iter().map(|help| Level::HELP.message(tidy(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // Excerpts are cut to size already.
        let group = group.elements(notes).elements(helps);
        let rendered = renderer.term_width(usize::MAX / 2).render(&[group]);
        // A snippet after an origin is announced as a further file, by a line of just `:::`.
        let is_stray = |line: &&str| {
            line.trim_end_matches("\x1b[0m").ends_with("::: ") && !line.contains(['|', '='])
        };
        rendered.split('\n').filter(|line| !is_stray(line)).collect::<Vec<_>>().join("\n")
    }
}

/// The lines of a message, made safe for a terminal. One that quotes a huge name loses its middle.
fn tidy(text: &str) -> String {
    const KEPT: usize = 200;
    let tidy_line =
        |line: &str| match (line.char_indices().nth(KEPT), line.char_indices().nth_back(KEPT)) {
            (Some((head, _)), Some((tail, _))) if head < tail => {
                format!("{}...{}", escape_invisible(&line[..head]), escape_invisible(&line[tail..]))
            }
            _ => escape_invisible(line),
        };
    text.split('\n').map(tidy_line).collect::<Vec<_>>().join("\n")
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 64;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.len() + 1) / 3;
    // Distances are slow in the macro, so they are computed for only so many pairs of characters.
    let affordable = 200_000 / name.len().pow(2).max(1);
    let mut plausible: Vec<_> = candidates
        .into_iter()
        .filter(|other| other.len().abs_diff(name.len()) <= allowed)
        .collect();
    if plausible.len() > affordable {
        plausible
            .sort_by_cached_key(|other| Reverse(shared_ends(name.as_bytes(), other.as_bytes())));
    }
    let plausible = plausible.into_iter().take(affordable);
    let scored = plausible.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    scored
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// How many bytes two names share at their starts and at their ends, in any letter case.
fn shared_ends(a: &[u8], b: &[u8]) -> usize {
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    a.iter().zip(b).take_while(same).count()
        + a.iter().rev().zip(b.iter().rev()).take_while(same).count()
}

/// The text with each control or invisible character written as a Lox escape.
pub(crate) fn escape_invisible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Whether a character controls a terminal, reorders text, or looks like a space or like nothing.
pub(crate) fn is_invisible(character: char) -> bool {
    match character {
        ' '..='~' => false,
        '\u{ad}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => true,
        _ => character.is_control() || character.is_whitespace(),
    }
}
