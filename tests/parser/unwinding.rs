//! An action that fails or panics leaks nothing, drops nothing twice, and leaves a usable parser.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::nested::{direct, tables};

fn check(live: &Cell<isize>, parse: &mut dyn FnMut(&str) -> Result<usize, lox::Error>) {
    // At some of these depths, values are on their way from direct code to the table engine.
    for depth in (0..60).chain([1000]) {
        let input =
            |number| format!("1; {}{number}{};", "1 + [1, ".repeat(depth), "]".repeat(depth));
        let error = parse(&input(13)).unwrap_err();
        assert_eq!(
            (error.kind(), error.message(), error.span().len()),
            (lox::ErrorKind::Action, "unlucky", 2)
        );
        assert_eq!(live.get(), 0);
        assert!(catch_unwind(AssertUnwindSafe(|| parse(&input(666)))).is_err());
        assert_eq!(live.get(), 0);
        assert_eq!(parse(&input(7)).unwrap(), 2);
    }
}

#[test]
fn in_direct_code() {
    let live = &Cell::new(0);
    let mut parser = direct::Parser::new(live);
    check(live, &mut |input| parser.parse(input));
    check(live, &mut |input| parser.parse_tokens(direct::Parser::tokens(input)));
}

#[test]
fn in_the_table_engine() {
    let live = &Cell::new(0);
    let mut parser = tables::Parser::new(live);
    check(live, &mut |input| parser.parse(input));
}
