//! winnow, as its performance guide has it: on bytes, `dispatch!` for `alt`, and an empty error.

use contest::json::{self, Value};
use contest::{arithmetic, mix};
use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{
    delimited, dispatch, fail, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::{Accumulate, AsChar};
use winnow::token::{any, one_of, take_till, take_while};

use crate::text;

type Result<T> = winnow::Result<T, EmptyError>;

pub fn count(input: &str) -> Option<u64> {
    preceded(multispace0, counted).parse(input.as_bytes()).ok()
}

pub fn tree(input: &str) -> Option<Value<'_>> {
    preceded(multispace0, value).parse(input.as_bytes()).ok()
}

pub fn evaluate(input: &str) -> Option<u64> {
    let program = repeat(0.., terminated(sum, symbol(b';'))).fold(|| 0, mix);
    preceded(multispace0, program).parse(input.as_bytes()).ok()
}

/// Like every parser of a whole token here, it also takes the white space that follows.
fn symbol<'s>(byte: u8) -> impl Parser<&'s [u8], u8, EmptyError> {
    terminated(byte, multispace0)
}

struct Total(u64);

impl Accumulate<u64> for Total {
    fn initial(_: Option<usize>) -> Self {
        Total(1)
    }

    fn accumulate(&mut self, count: u64) {
        self.0 += count;
    }
}

fn counted(input: &mut &[u8]) -> Result<u64> {
    let value = dispatch! {peek(any);
        b'"' => string.value(1),
        b'-' | b'0'..=b'9' => number.value(1),
        b't' => "true".value(1),
        b'f' => "false".value(1),
        b'n' => "null".value(1),
        b'[' => list(b'[', counted, b']').map(|Total(count)| count),
        b'{' => list(b'{', preceded(key, counted), b'}').map(|Total(count)| count),
        _ => fail,
    };
    terminated(value, multispace0).parse_next(input)
}

fn value<'s>(input: &mut &'s [u8]) -> Result<Value<'s>> {
    let bare = dispatch! {peek(any);
        b'"' => string.map(Value::String),
        b'-' | b'0'..=b'9' => number.map(json::number),
        b't' => "true".map(|_| Value::Bool(true)),
        b'f' => "false".map(|_| Value::Bool(false)),
        b'n' => "null".map(|_| Value::Null),
        b'[' => list(b'[', value, b']').map(Value::Array),
        b'{' => list(b'{', (key, value), b'}').map(Value::Object),
        _ => fail,
    };
    terminated(bare, multispace0).parse_next(input)
}

fn list<'s, T, L: Accumulate<T>>(
    open: u8,
    item: impl Parser<&'s [u8], T, EmptyError>,
    close: u8,
) -> impl Parser<&'s [u8], L, EmptyError> {
    delimited(symbol(open), separated(0.., item, symbol(b',')), close)
}

fn key<'s>(input: &mut &'s [u8]) -> Result<&'s str> {
    terminated(string, (multispace0, symbol(b':'))).parse_next(input)
}

fn string<'s>(input: &mut &'s [u8]) -> Result<&'s str> {
    let plain = || take_till(0.., |byte| byte == b'"' || byte == b'\\' || byte < 0x20);
    let escape = dispatch! {preceded(b'\\', any);
        b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' => (),
        b'u' => take_while(4, AsChar::is_hex_digit).void(),
        _ => fail,
    };
    let escaped = repeat::<_, _, (), _, _>(0.., (escape, plain()));
    (b'"', plain(), escaped, b'"').take().map(text).parse_next(input)
}

fn number<'s>(input: &mut &'s [u8]) -> Result<&'s str> {
    let integer = dispatch! {any;
        b'0' => (),
        b'1'..=b'9' => digit0.void(),
        _ => fail,
    };
    let exponent = (one_of([b'e', b'E']), opt(one_of([b'+', b'-'])), digit1);
    (opt(b'-'), integer, opt((b'.', digit1)), opt(exponent)).take().map(text).parse_next(input)
}

fn sum(input: &mut &[u8]) -> Result<u64> {
    let mut left = product(input)?;
    while let Some(operator) = opt(one_of([b'+', b'-'])).parse_next(input)? {
        let right = preceded(multispace0, product).parse_next(input)?;
        left = match operator {
            b'+' => arithmetic::add(left, right),
            _ => arithmetic::subtract(left, right),
        };
    }
    Ok(left)
}

fn product(input: &mut &[u8]) -> Result<u64> {
    let mut left = operand(input)?;
    while let Some(operator) = opt(one_of([b'*', b'/'])).parse_next(input)? {
        let right = preceded(multispace0, operand).parse_next(input)?;
        left = match operator {
            b'*' => arithmetic::multiply(left, right),
            _ => arithmetic::divide(left, right),
        };
    }
    Ok(left)
}

fn operand(input: &mut &[u8]) -> Result<u64> {
    dispatch! {peek(any);
        b'0'..=b'9' => terminated(digit1, multispace0).map(arithmetic::number),
        b'-' => preceded(symbol(b'-'), operand).map(arithmetic::negate),
        b'(' => delimited(symbol(b'('), sum, symbol(b')')),
        _ => fail,
    }
    .parse_next(input)
}
