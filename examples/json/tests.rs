//! What is printed, what is borrowed and what is refused.

use std::borrow::Cow;

use crate::parser::Json;
use crate::support;
use crate::value::Value;

#[test]
fn prints_with_two_spaces_a_level() {
    let pretty =
        "{\n  \"a\": [\n    true,\n    false,\n    null\n  ],\n  \"b\": {},\n  \"c\": []\n}";
    check(&[("\u{feff}{\"a\":[true,false,null],\r\n\t\"b\":{ },\"c\":[]}", pretty)]);
}

#[test]
fn loses_no_digit_and_no_member() {
    check(&[
        ("-0.10000000000000000000001E+999", "-0.10000000000000000000001E+999"),
        (r#"{"k":2,"a":0,"k":1}"#, "{\n  \"k\": 2,\n  \"a\": 0,\n  \"k\": 1\n}"),
    ]);
}

#[test]
fn decodes_escapes() {
    check(&[
        (r#""\u00e9\u0041\/""#, r#""éA/""#),
        (r#""a\uD83D\ude00b""#, r#""a😀b""#),
        (r#""\u0041éééé""#, r#""Aéééé""#),
        (r#""\\u0041""#, r#""\\u0041""#),
        (r#""\"\b\f\n\r\t\u0000\u009b""#, r#""\"\b\f\n\r\t\u0000\u009b""#),
    ]);
}

#[test]
fn borrows_a_string_with_no_escape() {
    assert!(matches!(Json.parse(r#""é""#), Ok(Value::String(Cow::Borrowed("é")))));
}

#[test]
fn errors_are_at_their_place() {
    check(&[
        (r#"{"a": 1,}"#, "1:9: unexpected '}', expected string"),
        ("[01]", "1:3: unexpected number, expected ']' or ','"),
        (r#""é\uD83Dx""#, "1:3: this is only half of a surrogate pair"),
        (r#""\uDE00\uD83D""#, "1:2: this is only half of a surrogate pair"),
    ]);
}

#[test]
fn refuses_what_is_not_in_the_standard() {
    let texts =
        ["", "1 2", "[1,]", "+1", "1.", ".5", "1e", "NaN", "'a'", "{a:1}", "/**/1", "\u{c}1"];
    let strings = ["\"\t\"", r#""\x41""#, r#""\u12""#, r#""\""#];
    for text in texts.into_iter().chain(strings) {
        assert!(Json.parse(text).is_err(), "{text}");
    }
}

#[test]
fn prints_and_drops_the_deepest_tree_that_it_accepts() {
    for (open, close) in [("[", "]"), ("{\"k\":", "}")] {
        let nested = |depth| open.repeat(depth) + "0" + &close.repeat(depth);
        let depth = support::deepest(|depth| Json.parse(&nested(depth)).map(drop));
        let printed = support::transcript(&nested(depth), crate::pretty_print);
        assert_eq!(printed.lines().count(), 2 * depth + 1);
    }
}

fn check(cases: &[(&str, &str)]) {
    support::check(crate::pretty_print, cases);
}
