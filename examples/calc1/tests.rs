//! Values, errors and listings.

use crate::support::check;
use crate::{OVERFLOW, evaluate, list};

const MIN: &str = "(- 0 9223372036854775807 1)";

#[test]
fn operators_fold_from_the_left() {
    let cases = [
        ("42", "42"),
        ("(+ 1 (* 2 3 4))", "25"),
        ("(- 1 2 3)", "-4"),
        ("(/ 100 5 3)", "6"),
        ("(% 100 7 5)", "2"),
        (&format!("(% {MIN} (- 0 1))"), "0"),
        ("; first\r\n(+ 1 ; (second\n 2) ; last", "3"),
        ("; old line end\r7", "7"),
        (&format!("(+{})", " 1".repeat(100_000)), "100000"),
    ];
    check(evaluate, &cases);
}

#[test]
fn errors_are_at_their_place() {
    let cases = [
        ("(+ 1)", "1:5: unexpected ')', expected INTEGER or '('"),
        ("1 2", "1:3: unexpected INTEGER, expected end of input"),
        ("; empty", "1:8: unexpected end of input, expected INTEGER or '('"),
        ("(+ 1 x)", "1:6: unexpected character 'x'"),
        ("(+ 1\n   (/ 4 2 0))", "2:4: division by zero"),
        ("(% 1 0)", "1:1: division by zero"),
        ("(+ 1 9223372036854775808)", &format!("1:6: {OVERFLOW}")),
        ("(+ 1 (* 4294967296 4294967296))", &format!("1:6: {OVERFLOW}")),
        (&format!("(/ {MIN} (- 0 1))"), &format!("1:1: {OVERFLOW}")),
    ];
    check(evaluate, &cases);
}

#[test]
fn lists_tokens() {
    check(list, &[("(+ ; note\n 12)", "1:1 LPAREN (\n1:2 ADD +\n2:2 INTEGER 12\n2:4 RPAREN )")]);
}
