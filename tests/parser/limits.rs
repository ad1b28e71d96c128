//! Deep and long input. Test threads have 2 MiB, and any quadratic step here would take hours.

use std::cell::Cell;

use lox::ErrorKind;

use crate::nested::{bulky, direct, shallow, tables, unlimited};

fn nest(open: &str, close: &str, depth: usize) -> String {
    format!("{}1{};", open.repeat(depth), close.repeat(depth))
}

#[test]
fn max_depth_counts_open_productions_whatever_their_length() {
    let live = &Cell::new(0);
    for (open, close) in [("(", ")"), ("[", "]"), ("if 1 2 3 4 5 then ", "")] {
        let (within, beyond) = (nest(open, close, 4000), nest(open, close, 100_000));
        assert_eq!(direct::Parser::new(live).parse(&within).unwrap(), 1);
        assert_eq!(tables::Parser::new(live).parse(&within).unwrap(), 1);
        assert_eq!(bulky::Parser::new(live).parse(&within).unwrap(), 1);
        assert_eq!(unlimited::Parser::new(live).parse(&beyond).unwrap(), 1);
        assert_eq!(shallow::Parser::new(live).parse(&nest(open, close, 18)).unwrap(), 1);

        for (result, limit) in [
            (direct::Parser::new(live).parse(&beyond), 4096),
            (direct::Parser::new(live).parse_tokens(direct::Parser::tokens(&beyond)), 4096),
            (tables::Parser::new(live).parse(&beyond), 4096),
            (shallow::Parser::new(live).parse(&nest(open, close, 30)), 20),
        ] {
            let error = result.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::TooDeep);
            assert!(error.message().ends_with(&format!("`max_depth` is {limit}")), "{error}");
            assert!(error.span().start <= open.len() * limit * 3 / 2, "the refusal comes early");
        }
    }
    assert_eq!(live.get(), 0);
}

#[test]
fn lists_and_left_recursion_have_no_limit() {
    let input =
        format!("{}[{}1];{}", "1+".repeat(50_000), "1,".repeat(50_000), "1;".repeat(50_000));
    assert_eq!(shallow::Parser::new(&Cell::new(0)).parse(&input).unwrap(), 50_001);
}

#[test]
fn each_of_many_errors_has_its_position() {
    let live = &Cell::new(0);
    let mut parser = direct::Parser::new(live);
    assert_eq!(parser.parse(&"1 + ; é;\n".repeat(10_000)).unwrap(), 20_000);
    assert_eq!(
        parser.errors[19_998].to_string(),
        "10000:5: unexpected ';', expected NUM, '(', '[' or 'if'"
    );
    assert_eq!(parser.errors[19_999].to_string(), "10000:7: unexpected character 'é'");
}

#[test]
fn errors_above_a_long_chain_of_reductions_do_not_walk_it() {
    let live = &Cell::new(0);
    let mut parser = unlimited::Parser::new(live);
    assert_eq!(
        parser.parse(&format!("{}1;{}", "!".repeat(100_000), ");".repeat(5000))).unwrap(),
        5001
    );
    assert!(parser.errors[4999].expected().eq(["NUM", "'('", "'['", "'if'", "end of input"]));
}

#[test]
fn a_long_skip_does_not_search_a_deep_stack_for_each_token() {
    let live = &Cell::new(0);
    let mut parser = unlimited::Parser::new(live);
    assert_eq!(
        parser.parse(&format!("{}{};", "(".repeat(50_000), ",]".repeat(50_000))).unwrap(),
        1
    );
    assert_eq!(parser.errors[0].span().start, 50_000);
}
