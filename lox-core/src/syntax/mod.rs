//! Grammar text into declarations.
//!
//! Nothing here knows what a name refers to. A declaration with a syntax error is still returned,
//! without its body, so that its name stays defined.

pub(crate) mod ast;
mod cursor;
mod declaration;
mod expression;
mod habits;
mod keywords;
mod production;
mod quoted;
mod scanner;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::report::{Report, Reported};
use crate::source::{Location, Sources};
use ast::Declarations;

/// Reads the files as one. Fails only if they cannot be a grammar at all.
pub(crate) fn parse(sources: &Sources, report: &mut Report) -> Result<Declarations, Reported> {
    check_files(sources).map_err(|error| report.add(*error))?;
    let mut reader = declaration::Reader::default();
    for (id, file) in sources.files.entries() {
        let words = scanner::scan(id, &file.text, report);
        reader.read_file(&mut cursor::Cursor::new(&file.text, &words, report));
    }
    Ok(reader.declarations)
}

fn check_files(sources: &Sources) -> Result<(), Box<Diagnostic>> {
    let mut bytes = 0;
    for (id, file) in sources.files.entries() {
        bytes += file.text.len();
        if bytes > limits::GRAMMAR_BYTES {
            let message = format!("`{}` makes the grammar too large", file.name);
            return Err(limits::exceeded(message, limits::GRAMMAR_BYTES, "bytes").into());
        }
        if let Some(start) = file.text.find('\0') {
            let error = Diagnostic::error("bad-encoding", "the grammar holds a NUL character")
                .label(Location { file: id, start, end: start + 1 }, "")
                .help("if the file is UTF-16, save it as UTF-8; to match a NUL, write `\\x00`");
            return Err(error.into());
        }
    }
    Ok(())
}
