//! Grammar files, and places in them.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use crate::diagnostic::Diagnostic;
use crate::id::{IdVec, define_id};

define_id! {
    /// A grammar file, in the order given.
    FileId
}

/// The files that make up one grammar.
#[derive(Debug, Default)]
pub struct Sources {
    /// The files, in the order in which they are read.
    pub files: IdVec<FileId, File>,
}

/// One grammar file.
#[derive(Debug)]
pub struct File {
    /// What messages call the file.
    pub name: String,
    /// Its text, without a byte order mark and with LF line ends.
    pub text: String,
    line_starts: Vec<usize>,
}

/// A range of bytes in a [`File::text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

/// The text of a grammar file, which messages call `name`.
pub fn read(path: &Path, name: &str) -> Result<String, Box<Diagnostic>> {
    fs::read_to_string(path).map_err(|error| {
        let message = format!("cannot read `{name}`: {error}");
        let diagnostic = Diagnostic::error("unreadable-grammar", message);
        let is_text = error.kind() != io::ErrorKind::InvalidData;
        Box::new(if is_text { diagnostic } else { diagnostic.help("save the file as UTF-8") })
    })
}

impl Sources {
    /// A grammar of one file.
    pub fn single(name: &str, text: &str) -> Self {
        let mut sources = Self::default();
        sources.add(name, text);
        sources
    }

    /// Adds a file. No later phase can tell how it was saved.
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        let later_starts = text.match_indices('\n').map(|(end, _)| end + 1);
        let line_starts = [0].into_iter().chain(later_starts).collect();
        self.files.push(File { name: name.to_owned(), text, line_starts })
    }

    /// The text at a place.
    pub fn text(&self, location: Location) -> &str {
        &self.files[location.file].text[location.start..location.end]
    }
}

impl File {
    /// The line and the column of a byte, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        (line + 1, self.text[self.line_starts[line]..offset].chars().count() + 1)
    }

    /// The index of the line that holds a byte.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line end.
    pub(crate) fn line(&self, index: usize) -> Range<usize> {
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        self.line_starts[index]..end
    }
}

impl Location {
    /// From the start of this place to the end of a later one in the same file.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}
