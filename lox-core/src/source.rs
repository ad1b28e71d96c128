//! Grammar files, and places in them.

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
        self.files.push(File { name: name.to_owned(), text })
    }

    /// The text at a place.
    pub fn text(&self, location: Location) -> &str {
        &self.files[location.file].text[location.start..location.end]
    }
}

impl Location {
    /// From the start of this place to the end of a later one in the same file.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}
