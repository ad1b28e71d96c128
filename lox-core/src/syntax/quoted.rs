//! Reads the insides of literals and classes: characters, escapes and ranges.

use super::ast::SetItem;
use super::cursor::{Cursor, Parsed};
use super::habits;
use super::scanner::{Kind, Word};
use crate::diagnostic::Diagnostic;
use crate::grammar::Name;
use crate::source::Location;

/// How far the `}` of an escape is looked for. The longest property name is well within it.
const LONGEST_ARGUMENT: usize = 80;

/// A character or an escape, as written.
struct Element<'s> {
    /// `None` for a Unicode property.
    code_point: Option<u32>,
    text: &'s str,
    location: Location,
}

pub(super) fn literal(cursor: &mut Cursor) -> Parsed<String> {
    if !matches!(cursor.peek().kind, Kind::Literal) {
        return Err(cursor.unexpected("a literal"));
    }
    let word = cursor.take();
    let mut text = String::new();
    for element in elements(cursor, word)? {
        let (message, help) = match element.code_point.map(char::from_u32) {
            Some(Some(character)) => {
                text.push(character);
                continue;
            }
            Some(None) => (
                "is a surrogate, which UTF-8 text cannot hold",
                "write the whole code point, as in `\\u{1F600}`".to_owned(),
            ),
            None => ("can only be in a class", format!("write `[{}]`", element.text)),
        };
        let error = Diagnostic::error("bad-escape", format!("`{}` {message}", element.text));
        return cursor.fail(error.label(element.location, "").help(help));
    }
    if text.is_empty() {
        let error = Diagnostic::error("empty-literal", "a literal cannot be empty")
            .label(word.location, "")
            .help(
                "write `x?` for an optional part, `@empty` for no terms, and `'\\''` for a quote",
            );
        return cursor.fail(error);
    }
    if !word.text.starts_with('\'') {
        let explain = || habits::foreign_quotes(word, &text);
        let cause = if word.text.starts_with('"') { "double quotes" } else { "curly quotes" };
        cursor.report.add_once(cause, word.location, &explain);
    }
    Ok(text)
}

pub(super) fn class(cursor: &mut Cursor) -> Parsed<Vec<SetItem>> {
    let word = cursor.take();
    if let Some(error) = habits::posix_class(word, cursor.peek()) {
        return cursor.fail(error);
    }
    let elements = elements(cursor, word)?;
    if elements.len() > 1 && elements[0].text == "^" {
        cursor.report.add(habits::caret(word));
    }
    let mut items = Vec::new();
    let mut rest = elements.as_slice();
    while let [first, tail @ ..] = rest {
        rest = tail;
        items.push(match (first.code_point, tail) {
            (_, [dash, last, tail @ ..]) if dash.text == "-" => {
                rest = tail;
                range(cursor, first, last)?
            }
            (Some(code_point), _) => SetItem::Range(code_point, code_point),
            (None, _) => {
                SetItem::Property(Name { text: first.text.to_owned(), location: first.location })
            }
        });
    }
    Ok(items)
}

fn range(cursor: &mut Cursor, first: &Element, last: &Element) -> Parsed<SetItem> {
    let (from, to) = (first.text, last.text);
    let error = match (first.code_point, last.code_point) {
        (Some(first), Some(last)) if first <= last => return Ok(SetItem::Range(first, last)),
        (Some(_), Some(_)) => {
            Diagnostic::error("bad-range", format!("the range `{from}-{to}` is reversed"))
                .help(format!("for the characters between the two, write `{to}-{from}`"))
        }
        _ => Diagnostic::error("bad-range", "a Unicode property cannot be an end of a range"),
    };
    let error = error.label(first.location.to(last.location), "");
    cursor.fail(error.help(format!("for the two and a dash, write `{from}\\-{to}`")))
}

/// What stands between the first and the last character of a word.
fn elements<'s>(cursor: &mut Cursor, word: Word<'s>) -> Parsed<Vec<Element<'s>>> {
    let mut rest = inside(word.text);
    let mut start = word.location.start + word.text.chars().next().map_or(0, char::len_utf8);
    let mut elements = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = if first == '\\' { escape_length(rest) } else { first.len_utf8() };
        let text = &rest[..length];
        let location = Location { start, end: start + length, ..word.location };
        let code_point = match first {
            '\\' if text.starts_with("\\p") || text.starts_with("\\P") => None,
            '\\' => Some(escape(text).ok_or_else(|| {
                let explain = || habits::bad_escape(location, text, word.kind);
                cursor.report.add_once(text, location, &explain)
            })?),
            _ => Some(first.into()),
        };
        elements.push(Element { code_point, text, location });
        rest = &rest[length..];
        start += length;
    }
    Ok(elements)
}

/// A literal or class without its delimiters.
pub(super) fn inside(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// The length of the escape that `text` starts with, be it valid or not.
fn escape_length(text: &str) -> usize {
    let letter = text[1..].chars().next().unwrap_or('\\');
    let rest = text.get(1 + letter.len_utf8()..).unwrap_or("");
    let digits = |most| rest.bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
    let argument = match letter {
        'x' | 'u' | 'p' | 'P' if rest.starts_with('{') => rest
            .bytes()
            .take(LONGEST_ARGUMENT)
            .position(|byte| byte == b'}')
            .map_or(1, |end| end + 1),
        'p' | 'P' => usize::from(rest.starts_with(|c: char| c.is_ascii_uppercase())),
        'x' => digits(2),
        'u' => digits(4),
        'U' => digits(8),
        _ => 0,
    };
    text.len() - rest.len() + argument
}

fn escape(text: &str) -> Option<u32> {
    let digits = match text.as_bytes()[1..] {
        [b'n'] => return Some('\n'.into()),
        [b'r'] => return Some('\r'.into()),
        [b't'] => return Some('\t'.into()),
        [mark] if mark.is_ascii_punctuation() => return Some(mark.into()),
        [b'u', b'{', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', .., b'}'] => inside(&text[2..]),
        [b'x', _, _] | [b'u', _, _, _, _] | [b'U', _, _, _, _, _, _, _, _] => &text[2..],
        _ => return None,
    };
    u32::from_str_radix(digits, 16).ok().filter(|&code_point| code_point <= char::MAX.into())
}
