//! `lox check`: a grammar's diagnostics, for people or for editors.

use std::io::Write;
use std::path::PathBuf;

use lox_core::diagnostic::{Diagnostic, Label};
use lox_core::source::Sources;
use serde_json::{Value, json};

use crate::arguments::Format;
use crate::console::{Failure, Out};
use crate::grammar;

pub fn run(paths: &[PathBuf], format: Format, out: &mut Out) -> Result<(), Failure> {
    if format == Format::Text {
        return grammar::load(paths).map(drop);
    }
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let compiled = grammar::compile(paths, &mut sources, &mut diagnostics);
    let all: Value = diagnostics.iter().map(|diagnostic| describe(diagnostic, &sources)).collect();
    let written = crate::json::write(&all, out).and_then(|()| writeln!(out));
    compiled.filter(|built| !built.automaton.has_conflicts).ok_or(Failure::Fault)?;
    Ok(written?)
}

fn describe(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let labels: Value = diagnostic.labels.iter().map(|label| place(label, sources)).collect();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code,
        "message": diagnostic.message,
        "file": labels[0]["file"],
        "line": labels[0]["line"],
        "column": labels[0]["column"],
        "labels": labels,
        "notes": diagnostic.notes,
        "helps": diagnostic.helps,
        "rendered": diagnostic.render(sources, false),
    })
}

fn place(Label { location, text }: &Label, sources: &Sources) -> Value {
    let file = &sources.files[location.file];
    let (line, column) = file.position(location.start);
    let (end_line, end_column) = file.position(location.end);
    json!({
        "file": file.name,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "text": text,
    })
}
