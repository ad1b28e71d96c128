//! Values, errors and the REPL.

use crate::support::{self, Failure};

#[test]
fn operators_bind_as_in_mathematics() {
    check(&[
        ("2 * (1 + 3)", "8"),
        ("1 + 2 * 3", "7"),
        ("8 - 2 - 1", "5"),
        ("8 / 4 / 2", "1"),
        ("7 % 4 * 2", "6"),
        ("2 ^ 3 ^ 2", "512"),
        ("-2 ^ 2", "-4"),
        ("2 ^ -1", "0.5"),
        ("--3 - -1", "4"),
        ("-0", "0"),
    ]);
}

#[test]
fn numbers_constants_and_functions() {
    check(&[
        ("1.5 + .25 + 2. + 1e2 + 25E-2", "104"),
        ("cos(pi) + ln(e)", "0"),
        ("sqrt(abs(-16))", "4"),
        ("max(-1, min(-5, -3), -2)", "-1"),
    ]);
}

#[test]
fn errors_are_at_their_place() {
    check(&[
        ("1 + * 2", "1:5: unexpected '*', expected NUM, NAME, '-' or '('"),
        ("", "1:1: unexpected end of input, expected NUM, NAME, '-' or '('"),
        ("1 $ 2", "1:3: unexpected character '$'"),
        ("1 / (2 - 2)", "1:3: division by zero"),
        ("1 + sqrt(-1)", "1:5: the result is too large, or undefined"),
        ("1e999", "1:1: the result is too large, or undefined"),
        ("2 * sin(1, 2)", "1:5: `sin` takes one argument"),
        ("2 * f(1)", "1:5: unknown function `f`"),
        ("2 * x", "1:5: unknown constant `x`"),
    ]);
}

#[test]
fn a_sum_may_be_of_any_length() {
    check(&[(&vec!["1"; 100_000].join("+"), "100000")]);
}

#[test]
fn the_repl_goes_on_after_an_error() {
    let input: &[u8] = b"\xef\xbb\xbf1 + 1\r\n\r\n2 *\n\xff\n3";
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    let outcome = crate::repl(input, "", &mut out, &mut errors);
    assert!(matches!(outcome, Err(Failure::Reported)));
    assert_eq!(out, b"2\n3\n");
    let errors = String::from_utf8(errors).unwrap();
    assert!(errors.contains("<line 3>:1:4") && errors.contains("not valid UTF-8"), "{errors}");
}

fn check(cases: &[(&str, &str)]) {
    support::check(crate::evaluate, cases);
}
