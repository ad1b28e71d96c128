//! Splits a file into words, and joins continued lines.
//!
//! Literals and classes are only delimited here, and any character is a word, so a line that the
//! parser gives up on causes no further errors.

use super::{habits, keywords};
use crate::diagnostic::{Diagnostic, is_invisible, nearest};
use crate::report::{Report, Reported};
use crate::source::{FileId, Location};

/// A token of the Lox language. It is called a word, as tokens are what grammars declare.
#[derive(Clone, Copy)]
pub(super) struct Word<'s> {
    pub(super) kind: Kind,
    /// Its text, or the keyword that it is a misspelling of.
    pub(super) text: &'s str,
    pub(super) location: Location,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Name,
    Number,
    Keyword,
    /// In quotes of any sort.
    Literal,
    Class,
    /// A literal or class that its line does not close.
    Unclosed,
    /// Any other character.
    Mark,
    Invalid(Reported),
    /// The end of a declaration. The last word of a file is one.
    End,
}

pub(super) fn scan<'s>(file: FileId, source: &'s str, report: &mut Report) -> Vec<Word<'s>> {
    let mut scanner = Scanner { file, source, start: 0, end: 0, words: Vec::new(), report };
    while let Some(first) = source[scanner.end..].chars().next() {
        scanner.start = scanner.end;
        scanner.end += first.len_utf8();
        scanner.word(first);
    }
    scanner.end_line();
    scanner.end_declaration();
    scanner.words
}

struct Scanner<'s, 'r> {
    file: FileId,
    source: &'s str,
    start: usize,
    end: usize,
    words: Vec<Word<'s>>,
    report: &'r mut Report,
}

impl Scanner<'_, '_> {
    fn word(&mut self, first: char) {
        let next = self.source.as_bytes().get(self.end).copied();
        match (first, next) {
            (' ' | '\t', _) | ('\r', None | Some(b'\n')) => {}
            ('\n', _) => self.end_line(),
            ('\r', _) => {
                self.complain("lone CR", habits::lone_carriage_return);
                self.end_line();
            }
            ('/', Some(b'/')) => self.skip_line(),
            ('/', Some(b'*')) => {
                self.end += 1;
                self.complain("block comment", habits::foreign_comment);
                let rest = &self.source[self.end..];
                self.end += rest.find("*/").map_or(rest.len(), |length| length + 2);
            }
            ('#', _) if self.at_line_start() => {
                self.complain("hash comment", habits::foreign_comment);
                self.skip_line();
            }
            ('\'', _) => self.delimited(Kind::Literal, &['\'']),
            ('"', _) => self.delimited(Kind::Literal, &['"']),
            ('‘' | '’', _) => self.delimited(Kind::Literal, &['‘', '’', '\'']),
            ('“' | '”', _) => self.delimited(Kind::Literal, &['“', '”', '"']),
            ('[', _) => self.delimited(Kind::Class, &[']']),
            ('@', Some(b'a'..=b'z' | b'A'..=b'Z')) => self.keyword(),
            ('0'..='9', _) => {
                self.skip_name();
                let digits = self.source[self.start..self.end].bytes().all(|b| b.is_ascii_digit());
                self.push(if digits { Kind::Number } else { Kind::Name });
            }
            _ if is_name_character(first) => {
                self.skip_name();
                while self.at_dashed_name() {
                    self.end += 1;
                    self.skip_name();
                }
                self.push(Kind::Name);
            }
            _ if is_invisible(first) => {
                let location = self.location();
                let explain = || habits::invisible_character(location, first);
                self.report.add_once(&format!("space {first}"), location, &explain);
            }
            _ => {
                // Only `|` continues a declaration; the others are then refused as part of it.
                if matches!(first, '|' | ':' | ';') && self.at_line_start() {
                    self.words.pop();
                }
                self.push(Kind::Mark);
            }
        }
    }

    fn keyword(&mut self) {
        self.skip_name();
        let (text, location) = (&self.source[self.start..self.end], self.location());
        if keywords::all().any(|keyword| keyword == text) {
            return self.push(Kind::Keyword);
        }
        let near = || self.report.wants_errors().then(|| nearest(text, keywords::all()))?;
        let meant = habits::keyword_for(text).or_else(near);
        let explain = || habits::unknown_keyword(location, text, meant);
        let reported = self.report.add_once(text, location, &explain);
        self.words.push(match meant {
            Some(text) => Word { kind: Kind::Keyword, text, location },
            None => Word { kind: Kind::Invalid(reported), text, location },
        });
    }

    fn delimited(&mut self, kind: Kind, closers: &[char]) {
        let mut escaped = false;
        for character in self.source[self.end..].chars() {
            if character == '\n' {
                break;
            }
            self.end += character.len_utf8();
            if !escaped && closers.contains(&character) {
                return self.push(kind);
            }
            escaped = !escaped && character == '\\';
        }
        self.push(Kind::Unclosed);
    }

    fn skip_name(&mut self) {
        let rest = &self.source[self.end..];
        self.end += rest.find(|c| !is_name_character(c)).unwrap_or(rest.len());
    }

    /// Whether the name goes on as in `my-rule`, which is refused as a whole, but not as in `a-z`.
    fn at_dashed_name(&self) -> bool {
        matches!(self.source.as_bytes()[self.end..], [b'-', b'a'..=b'z', b'a'..=b'z', ..])
    }

    fn skip_line(&mut self) {
        let rest = &self.source[self.end..];
        self.end += rest.find(['\n', '\r']).unwrap_or(rest.len());
    }

    fn end_line(&mut self) {
        if self.words.last().is_some_and(|word| word.text == "\\") {
            self.words.pop();
        } else {
            self.end_declaration();
        }
    }

    fn end_declaration(&mut self) {
        let end = match self.words.last() {
            Some(Word { kind: Kind::End, .. }) => return,
            Some(word) => word.location.end,
            None => 0,
        };
        let location = Location { file: self.file, start: end, end };
        self.words.push(Word { kind: Kind::End, text: "", location });
    }

    fn at_line_start(&self) -> bool {
        matches!(self.words.last(), None | Some(Word { kind: Kind::End, .. }))
    }

    fn complain(&mut self, cause: &str, explain: fn(Location) -> Diagnostic) {
        let location = self.location();
        self.report.add_once(cause, location, &|| explain(location));
    }

    fn push(&mut self, kind: Kind) {
        let text = &self.source[self.start..self.end];
        self.words.push(Word { kind, text, location: self.location() });
    }

    fn location(&self) -> Location {
        Location { file: self.file, start: self.start, end: self.end }
    }
}

/// Wider than the rules for names, so that a bad name is one word and gets one error.
fn is_name_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}
