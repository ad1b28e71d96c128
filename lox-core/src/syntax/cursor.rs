//! A position in the words of one file. It passes the end of a declaration only when asked to.

use super::habits::{self, Context};
use super::scanner::{Kind, Word};
use crate::diagnostic::Diagnostic;
use crate::grammar::Name;
use crate::limits;
use crate::report::{Report, Reported};
use crate::source::Location;

pub(super) type Parsed<T> = Result<T, Reported>;

pub(super) struct Cursor<'a> {
    source: &'a str,
    words: &'a [Word<'a>],
    position: usize,
    nesting: usize,
    pub(super) context: Context,
    pub(super) report: &'a mut Report,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(source: &'a str, words: &'a [Word<'a>], report: &'a mut Report) -> Self {
        Self { source, words, position: 0, nesting: 0, context: Context::Declaration, report }
    }

    pub(super) fn peek(&self) -> Word<'a> {
        self.words[self.position]
    }

    /// The next word and all that follow it in the file.
    pub(super) fn rest(&self) -> &'a [Word<'a>] {
        &self.words[self.position..]
    }

    /// The next word, and those after it up to where a declaration could end.
    pub(super) fn rest_of_declaration(&self) -> &'a [Word<'a>] {
        let rest = self.rest();
        &rest[..=rest[1..].iter().take_while(|word| !matches!(word.text, "" | ";" | "}")).count()]
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.words[self.position].text == text
    }

    pub(super) fn at_end(&self) -> bool {
        matches!(self.words[self.position].kind, Kind::End)
    }

    /// Whether no space stands before the next word.
    pub(super) fn is_adjacent(&self) -> bool {
        self.previous().end == self.peek().location.start
    }

    pub(super) fn previous(&self) -> Location {
        self.words[self.position.saturating_sub(1)].location
    }

    pub(super) fn previous_name(&self) -> Option<Name> {
        let word = self.words[..self.position].last()?;
        matches!(word.kind, Kind::Name).then(|| word.to_name())
    }

    /// From `start` to the end of the last word taken.
    pub(super) fn since(&self, start: Location) -> Location {
        Location { end: self.previous().end.max(start.end), ..start }
    }

    /// The spaces before a place, on its line.
    pub(super) fn indentation(&self, location: Location) -> usize {
        location.start - self.source[..location.start].trim_end_matches([' ', '\t']).len()
    }

    pub(super) fn take(&mut self) -> Word<'a> {
        let word = self.peek();
        if !self.at_end() {
            self.position += 1;
        }
        word
    }

    /// Passes the end of a declaration, unless it is the end of the file.
    pub(super) fn next_declaration(&mut self) -> bool {
        let more = self.position + 1 < self.words.len();
        self.position += usize::from(more);
        more
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub(super) fn name(&mut self, expected: &str) -> Parsed<Name> {
        if !matches!(self.peek().kind, Kind::Name) {
            return Err(self.unexpected(expected));
        }
        Ok(self.take().to_name())
    }

    /// A number, or `None` if it does not fit.
    pub(super) fn number(&mut self, expected: &str) -> Parsed<Option<u32>> {
        if !matches!(self.peek().kind, Kind::Number) {
            return Err(self.unexpected(expected));
        }
        Ok(self.take().text.parse().ok())
    }

    /// Reads `(`, then what `inside` reads, then `)`.
    pub(super) fn parenthesized<T>(&mut self, inside: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let open = self.peek().location;
        self.expect("(")?;
        if self.nesting == limits::NESTING {
            let error = limits::exceeded("parentheses nest too deeply", limits::NESTING, "levels");
            return self.fail(error.label(open, ""));
        }
        self.nesting += 1;
        let value = inside(self);
        self.nesting -= 1;
        let value = value?;
        if self.at_end() {
            let error = Diagnostic::error("unclosed", "this `(` is never closed")
                .label(open, "")
                .label(self.peek().location, "expected `)`")
                .help(habits::CONTINUATION);
            return self.fail(error);
        }
        self.expect(")")?;
        Ok(value)
    }

    pub(super) fn fail<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        Err(self.report.add(error))
    }

    /// Reports that the next word is not the `expected` one.
    pub(super) fn unexpected(&mut self, expected: &str) -> Reported {
        self.refuse(format!("expected {expected}, found {}", self.peek().describe()))
    }

    /// Reports that the next word does not belong to a declaration that is complete.
    pub(super) fn surplus(&mut self) -> Reported {
        self.refuse(format!("{} cannot stand here", self.peek().describe()))
    }

    fn refuse(&mut self, message: String) -> Reported {
        let word = self.peek();
        match word.kind {
            Kind::Invalid(reported) => return reported,
            Kind::Unclosed => return self.report.add(habits::unclosed(word)),
            _ => {}
        }
        let before = self.position.checked_sub(1).map_or("", |index| self.words[index].text);

        let error = Diagnostic::error("syntax", &message).label(word.location, "");
        match habits::hint(self.context, before, self.rest()) {
            Some(hint) => {
                let cause = format!("{message} {hint}");
                self.report.add_once(&cause, word.location, &|| error.clone().help(&hint))
            }
            None => self.report.add(error),
        }
    }
}

impl Word<'_> {
    pub(super) fn to_name(self) -> Name {
        Name { text: self.text.to_owned(), location: self.location }
    }

    fn describe(self) -> String {
        match self.kind {
            Kind::End => "the end of the line".to_owned(),
            Kind::Literal => "a literal".to_owned(),
            Kind::Class => "a class".to_owned(),
            _ => format!("`{}`", self.text),
        }
    }
}
