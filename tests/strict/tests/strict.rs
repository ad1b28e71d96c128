//! Runs the library's parser, and one whose action has a mistake that rustc must still see.

#![deny(warnings)]
#![forbid(dead_code, non_camel_case_types, unreachable_code, unused_mut, unused_parens)]

use lox_test_strict::{Setting, Settings};
use parsing::Span;

struct Careless;

#[parsing::parser(grammar = "word.lox", crate = "::parsing")]
impl Careless {
    const fn on_word(#[expect(unused_variables)] word: Token<'_>) {}
}

#[test]
fn the_parsers_work() {
    let mut settings = Settings(0);
    let parsed = settings.parse("a b; é = 1 + `x` + [YES, \"y\"]; /* end */").unwrap();
    assert_eq!((parsed, settings.0), (vec![Setting(Some(("é", 6)), Span::new(5, 31))], 1));
    assert!(Careless.parse("word").is_ok());
}
