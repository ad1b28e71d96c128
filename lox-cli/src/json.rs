//! Writes JSON that is safe on a terminal: every control character is escaped, not only those
//! that JSON demands.

use std::io::{self, Write};

use lox::Span;
use lox::simplelexer::Position;
use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};

use crate::console::Out;

pub fn write(value: &(impl Serialize + ?Sized), out: &mut Out) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Harmless))?)
}

/// Writes the object of a token. `kind` is a name, so it needs no escapes.
pub fn token(kind: &str, text: &str, span: Span, at: Position, out: &mut Out) -> io::Result<()> {
    out.write_all(br#"{"kind":""#)?;
    out.write_all(kind.as_bytes())?;
    out.write_all(br#"","text":"#)?;
    write(text, out)?;
    end_with_place(span, at, out)
}

/// Ends an object with the fields that say where it is in the input.
pub fn end_with_place(span: Span, at: Position, out: &mut Out) -> io::Result<()> {
    let mut field = |key: &str, number: usize| {
        out.write_all(key.as_bytes())?;
        write(&number, out)
    };
    field(r#","line":"#, at.line)?;
    field(r#","column":"#, at.column)?;
    field(r#","start":"#, span.start)?;
    field(r#","end":"#, span.end)?;
    out.write_all(b"}")
}

struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // The controls that JSON lets through start with one of these bytes.
        if !text.bytes().fold(false, |found, byte| found | matches!(byte, 0x7f | 0xc2)) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match character.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        // Few readers of a tree would know `\b` and `\f`.
        let plain = match escape {
            CharEscape::Backspace => CharEscape::AsciiControl(0x08),
            CharEscape::FormFeed => CharEscape::AsciiControl(0x0c),
            other => other,
        };
        CompactFormatter.write_char_escape(out, plain)
    }
}
