//! Errors and warnings about a grammar. The attribute and the command both print them from here.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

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
        let mut group = Group::with_title(level.primary_title(&self.message));
        let mut files = Vec::new();
        for label in &self.labels {
            if !files.contains(&label.location.file) {
                files.push(label.location.file);
            }
        }
        for id in files {
            let labels = self.labels.iter().enumerate();
            let annotations =
                labels.filter(|(_, label)| label.location.file == id).map(|(index, label)| {
                    let kind =
                        if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                    let text = Some(label.text.as_str()).filter(|text| !text.is_empty());
                    kind.span(label.location.start..label.location.end).label(text)
                });
            let file = &sources.files[id];
            group = group
                .element(Snippet::source(&file.text).path(&file.name).annotations(annotations));
        }
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let helps = self.helps.iter().map(|help| Level::HELP.message(help));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(notes).elements(helps)])
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = name.to_lowercase();
    let allowed = name.len().div_ceil(3);
    let plausible =
        candidates.into_iter().filter(|other| other.len().abs_diff(name.len()) <= allowed);
    let scored = plausible.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    scored
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// The text with each control or invisible character written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0' => shown.push_str("\\x00"),
            ' '..='~' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
