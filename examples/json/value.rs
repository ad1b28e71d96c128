//! A JSON tree, and its pretty-printer.
//!
//! The parser's `max_depth` bounds the depth of a tree, so recursion over one is safe.

use std::borrow::Cow;
use std::fmt::{self, Formatter, Write};

pub enum Value<'s> {
    Null,
    Boolean(bool),
    /// As it was written, so that no digit is lost.
    Number(&'s str),
    String(Cow<'s, str>),
    Array(Vec<Value<'s>>),
    /// In written order. A key may occur twice.
    Object(Vec<Member<'s>>),
}

pub struct Member<'s> {
    pub key: Cow<'s, str>,
    pub value: Value<'s>,
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_value(f, self, 0)
    }
}

fn write_value(f: &mut Formatter<'_>, value: &Value, depth: usize) -> fmt::Result {
    match value {
        Value::Null => f.write_str("null"),
        Value::Boolean(truth) => write!(f, "{truth}"),
        Value::Number(digits) => f.write_str(digits),
        Value::String(text) => write_string(f, text),
        Value::Array(items) => write_list(f, ['[', ']'], items, depth, write_value),
        Value::Object(members) => write_list(f, ['{', '}'], members, depth, write_member),
    }
}

fn write_member(f: &mut Formatter<'_>, member: &Member, depth: usize) -> fmt::Result {
    write_string(f, &member.key)?;
    f.write_str(": ")?;
    write_value(f, &member.value, depth)
}

fn write_list<T>(
    f: &mut Formatter<'_>,
    [open, close]: [char; 2],
    items: &[T],
    depth: usize,
    write_item: fn(&mut Formatter<'_>, &T, usize) -> fmt::Result,
) -> fmt::Result {
    f.write_char(open)?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        start_line(f, depth + 1)?;
        write_item(f, item, depth + 1)?;
    }
    if !items.is_empty() {
        start_line(f, depth)?;
    }
    f.write_char(close)
}

fn start_line(f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
    write!(f, "\n{}", "  ".repeat(depth))
}

fn write_string(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(f, "\\{character}")?,
            '\u{8}' => f.write_str("\\b")?,
            '\u{c}' => f.write_str("\\f")?,
            '\n' => f.write_str("\\n")?,
            '\r' => f.write_str("\\r")?,
            '\t' => f.write_str("\\t")?,
            _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character))?,
            _ => f.write_char(character)?,
        }
    }
    f.write_char('"')
}
