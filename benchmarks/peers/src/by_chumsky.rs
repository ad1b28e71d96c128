//! chumsky, on bytes and with its empty error. Each parser is built before the clock starts.

use chumsky::pratt::{infix, left, prefix};
use chumsky::prelude::*;
use contest::json::{self, Value};
use contest::{Job, arithmetic, mix};

use crate::text;

pub fn count(input: &str) -> Job<'_> {
    let value = recursive(|value| {
        let member = key().ignore_then(value.clone());
        let total = |count, inside| count + inside;
        choice((
            string().to(1),
            number().to(1),
            symbol(b'[')
                .to(1)
                .foldl(value.separated_by(symbol(b',')), total)
                .then_ignore(just(b']')),
            symbol(b'{')
                .to(1)
                .foldl(member.separated_by(symbol(b',')), total)
                .then_ignore(just(b'}')),
            choice((just(b"true").ignored(), just(b"false").ignored(), just(b"null").ignored()))
                .to(1),
        ))
        .then_ignore(space())
    });
    let parser = space().ignore_then(value);
    Job::number(move || parser.parse(input.as_bytes()).into_output())
}

pub fn tree(input: &str) -> Job<'_> {
    let value = recursive(|value| {
        let members = key().then(value.clone()).separated_by(symbol(b',')).collect();
        let items = value.separated_by(symbol(b',')).collect();
        choice((
            string().map(Value::String),
            number().map(json::number),
            items.delimited_by(symbol(b'['), just(b']')).map(Value::Array),
            members.delimited_by(symbol(b'{'), just(b'}')).map(Value::Object),
            just(b"true").map(|_| Value::Bool(true)),
            just(b"false").map(|_| Value::Bool(false)),
            just(b"null").map(|_| Value::Null),
        ))
        .then_ignore(space())
    });
    let parser = space().ignore_then(value);
    Job::new(move || parser.parse(input.as_bytes()).into_output(), json::checksum)
}

pub fn evaluate(input: &str) -> Job<'_> {
    let expression = recursive(|expression| {
        let number = digits().to_slice().map(arithmetic::number).then_ignore(space());
        number.or(expression.delimited_by(symbol(b'('), symbol(b')'))).pratt((
            prefix(3, symbol(b'-'), |_, operand, _| arithmetic::negate(operand)),
            infix(left(1), symbol(b'+'), |a, _, b, _| arithmetic::add(a, b)),
            infix(left(1), symbol(b'-'), |a, _, b, _| arithmetic::subtract(a, b)),
            infix(left(2), symbol(b'*'), |a, _, b, _| arithmetic::multiply(a, b)),
            infix(left(2), symbol(b'/'), |a, _, b, _| arithmetic::divide(a, b)),
        ))
    });
    let parser = space().to(0).foldl(expression.then_ignore(symbol(b';')).repeated(), mix);
    Job::number(move || parser.parse(input.as_bytes()).into_output())
}

fn key<'s>() -> impl Parser<'s, &'s [u8], &'s str> + Clone {
    string().then_ignore(space().then(symbol(b':')))
}

fn string<'s>() -> impl Parser<'s, &'s [u8], &'s str> + Clone {
    let plain = byte(|&byte| byte != b'"' && byte != b'\\' && byte >= 0x20).repeated();
    let code = just(b'u').ignore_then(byte(u8::is_ascii_hexdigit).repeated().exactly(4));
    let escape = just(b'\\').then(one_of(br#""\/bfnrt"#).ignored().or(code));
    let inside = plain.clone().then(escape.then(plain).repeated());
    just(b'"').then(inside).then(just(b'"')).to_slice().map(text)
}

fn number<'s>() -> impl Parser<'s, &'s [u8], &'s str> + Clone {
    let integer = just(b'-').or_not().then(just(b'0').ignored().or(digits()));
    let fraction = just(b'.').then(digits());
    let exponent = one_of(b"eE").then(one_of(b"+-").or_not()).then(digits());
    integer.then(fraction.or_not()).then(exponent.or_not()).to_slice().map(text)
}

fn digits<'s>() -> impl Parser<'s, &'s [u8], ()> + Clone {
    byte(u8::is_ascii_digit).repeated().at_least(1)
}

fn symbol<'s>(symbol: u8) -> impl Parser<'s, &'s [u8], ()> + Clone {
    just(symbol).ignore_then(space())
}

fn space<'s>() -> impl Parser<'s, &'s [u8], ()> + Clone {
    byte(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).repeated()
}

fn byte<'s>(wanted: impl Fn(&u8) -> bool + Clone) -> impl Parser<'s, &'s [u8], u8> + Clone {
    any().filter(wanted)
}
