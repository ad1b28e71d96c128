//! Listings, errors and highlighting.

use crate::support::check;
use crate::{highlight, list};

#[test]
fn lists_each_kind_with_its_place() {
    let listing = "\
1:1 KEYWORD func
1:6 IDENT é1
1:8 OPEN_PAREN (
1:9 CLOSE_PAREN )
1:11 OPEN_BRACE {
2:2 IDENT a
2:3 DOT .
2:4 IDENT b
2:6 ASSIGN =
2:8 STR_LIT `x\\ny`
3:12 CLOSE_BRACE }";
    check(list, &[("\u{feff}func é1() { // note\r\n\ta.b = `x\ny` /* * */ }", listing)]);
}

#[test]
fn a_keyword_is_a_whole_word() {
    let listing = "1:1 KEYWORD for\n1:5 IDENT form\n1:10 KEYWORD goto\n1:15 IDENT go_";
    check(list, &[("for form goto go_", listing)]);
}

#[test]
fn a_backslash_escapes_one_character() {
    let listing = concat!(r#"1:1 STR_LIT "a\\""#, "\n", r#"1:7 STR_LIT "\"//""#);
    check(list, &[(r#""a\\" "\"//""#, listing)]);
}

#[test]
fn errors_are_at_their_place_and_scanning_goes_on() {
    let cases = [
        ("a \"b\nc", "1:1 IDENT a\n2:1 IDENT c\n1:3: unterminated string"),
        (r#" "a\""#, "1:2: unterminated string"),
        ("#a", "1:2 IDENT a\n1:1: unexpected character '#'"),
        ("/* a", "1:1: unterminated comment"),
    ];
    check(list, &cases);
}

#[test]
fn color_keeps_the_layout_and_shows_control_characters() {
    let colored = "\x1b[35mif\x1b[0m\t\x1b[32m\"\\u{1b}\"\x1b[0m\r\n// end";
    check(highlight, &[("if\t\"\x1b\"\r\n// end", colored)]);
    check(highlight, &[("?\n", "?\n1:1: unexpected character '?'")]);
}
