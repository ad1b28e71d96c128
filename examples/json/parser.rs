//! Builds a [`Value`] that borrows from the input. Only a string with an escape is copied.

use std::borrow::Cow;

use lox::{Error, Span};

use super::value::{Member, Value};

pub struct Json;

#[lox::parser(grammar = "json.lox")]
impl Json {
    fn on_value__object<'s>(_open: Token, members: Vec<Member<'s>>, _close: Token) -> Value<'s> {
        Value::Object(members)
    }

    fn on_value__array<'s>(_open: Token, items: Vec<Value<'s>>, _close: Token) -> Value<'s> {
        Value::Array(items)
    }

    fn on_value__string<'s>(text: Cow<'s, str>) -> Value<'s> {
        Value::String(text)
    }

    fn on_value__number<'s>(number: Token<'s>) -> Value<'s> {
        Value::Number(number.text())
    }

    fn on_value__boolean<'s>(word: Token) -> Value<'s> {
        Value::Boolean(word.kind() == TokenKind::TRUE)
    }

    fn on_value__null<'s>(_null: Token) -> Value<'s> {
        Value::Null
    }

    fn on_member<'s>(key: Cow<'s, str>, _colon: Token, value: Value<'s>) -> Member<'s> {
        Member { key, value }
    }

    fn on_string<'s>(string: Token<'s>) -> Result<Cow<'s, str>, Error> {
        let body = &string.text()[1..string.text().len() - 1];
        if body.contains('\\') {
            unescape(body, string.span().end - 1).map(Cow::Owned)
        } else {
            Ok(Cow::Borrowed(body))
        }
    }
}

/// Decodes the body of a string, which ends at the offset `end`. The lexer has checked the form of
/// each escape.
fn unescape(mut rest: &str, end: usize) -> Result<String, Error> {
    let mut text = String::with_capacity(rest.len());
    while let Some(backslash) = rest.find('\\') {
        text.push_str(&rest[..backslash]);
        rest = &rest[backslash..];
        let start = end - rest.len();
        let (character, length) = escape(rest).ok_or_else(|| {
            Error::new(Span::new(start, start + UNIT), "this is only half of a surrogate pair")
        })?;
        text.push(character);
        rest = &rest[length..];
    }
    Ok(text + rest)
}

/// The length of `\uXXXX`, which spells one unit of UTF-16.
const UNIT: usize = 6;

/// The character that the escape at the start of `text` stands for, and that escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let character = match text.as_bytes()[1] {
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'u' => {
            let unit =
                |at| u16::from_str_radix(text.get(at..at + UNIT)?.strip_prefix("\\u")?, 16).ok();
            let character =
                char::decode_utf16([0, UNIT].into_iter().map_while(unit)).next()?.ok()?;
            return Some((character, character.len_utf16() * UNIT));
        }
        itself => char::from(itself),
    };
    Some((character, 2))
}
