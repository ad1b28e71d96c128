//! `lox actions`.

use crate::{RULES, TOKENS, file, lox};

/// The checked-in output, so that it is compiled.
#[deny(warnings)]
#[allow(dead_code, reason = "a test exports nothing")]
mod skeleton {
    include!("grammars/skeleton.rs");
}

#[test]
fn the_skeleton_compiles_and_parses() {
    let checked_in = include_str!("grammars/skeleton.rs").replace("\r\n", "\n");
    assert_eq!(lox(&["actions", TOKENS, RULES], "").success(), checked_in);
    assert!(skeleton::Parser.parse("f!(a, #00 #ff); `;").is_ok());
    assert!(skeleton::Parser.parse_type("(a,)").is_err());
}

#[test]
fn a_group_that_can_have_no_type_is_an_error() {
    for rule in ["(A | A A)", "(b | A b) A\nb = B"] {
        let grammar = format!("@lexer\nA = 'a'\nB = 'b'\n@parser\n@start a = {rule}\n");
        let outcome = lox(&["actions", &file("untypable.lox", grammar)], "");
        outcome.assert_failure(1, "these values cannot be given one type");
    }
}
