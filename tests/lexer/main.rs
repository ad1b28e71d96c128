//! Direct code finds the same tokens and errors as the tables, whatever a parser says it expects.

use fastrand::Rng;
use lox::simplelexer::{Lexer, Lexicon, MAX_MODE_DEPTH};

mod program {
    pub struct Rules;

    #[lox::parser(grammar = "program.lox")]
    impl Rules {}
}

mod caseless {
    pub struct Rules;

    #[lox::parser(grammar = "caseless.lox")]
    impl Rules {}
}

mod modes {
    pub struct Rules;

    #[lox::parser(grammar = "modes.lox")]
    impl Rules {}
}

mod lookahead {
    pub struct Rules;

    #[lox::parser(grammar = "lookahead.lox")]
    impl Rules {
        pub fn raw(matched: &str, rest: &str) -> Option<usize> {
            let end = format!("\"{}", matched.trim_matches(['r', '"']));
            rest.find(&end).map(|at| at + end.len())
        }
    }
}

/// Lexes both ways, and marks the kinds of token that were seen.
fn compare<K: Lexicon>(input: &str, rng: &mut Rng, seen: &mut [bool]) {
    let scanner = |_, matched: &str, rest: &str| lookahead::Rules::raw(matched, rest);
    let mut tables = Lexer::new(K::machine(), input, Some(scanner));
    let mut direct = tables.clone();
    loop {
        let hint = [0, u128::MAX, rng.u128(..)][rng.usize(..3)];
        let found = tables.advance();
        assert_eq!(
            (K::advance(&mut direct, hint), direct.span()),
            (found, tables.span()),
            "{input:?}"
        );
        match seen.get_mut(found) {
            Some(seen) => *seen = true,
            None if found == K::COUNT => return,
            None => assert_eq!(direct.error(), tables.error(), "{input:?}"),
        }
    }
}

/// Compares on random strings of pieces, which `|` separates. They must make every kind of token.
fn check<K: Lexicon + std::fmt::Debug>(pieces: &str) {
    let pieces: Vec<_> = pieces.split('|').chain([" ", " ", "\n", "?", "\0", "é", "😀"]).collect();
    let mut rng = Rng::with_seed(1);
    let mut seen = vec![false; K::COUNT];
    for _ in 0..3_000 {
        let mut input = String::new();
        for _ in 0..rng.usize(..16) {
            let count = if rng.usize(..12) == 0 { rng.usize(..40) } else { 1 };
            input += &pieces[rng.usize(..pieces.len())].repeat(count);
        }
        compare::<K>(&input, &mut rng, &mut seen);
    }
    assert_eq!(
        seen.iter().position(|seen| !seen).map(K::from_index).map(|it| format!("{it:?}")),
        None
    );
}

#[test]
fn program_text() {
    check::<program::TokenKind>(
        "if|in|i|function|functio|a_keyword_of_many_bytes|a_keyword_of_many_byte|face|#true|#tr|\
         e|X|1|.|-|\"|\\|/|*|/*|*/|!|(|\t|\u{a0}|\u{feff}|«|»|©|;|\u{2028}|€|世界世界世界|𐐀",
    );
}

#[test]
fn caseless_keywords_and_unicode() {
    check::<caseless::TokenKind>(
        "select|SeLeCt|ſelect|ASK|ask|as\u{212a}|KEY_1|key\u{7f}1|key_\u{11}|Current_Timestamp|\
         current_timestamP_|@AT|`at|@|a|_|1|2|!|=|имя|世|𐐀|\u{301}|\u{3000}",
    );
}

#[test]
fn modes_and_fragments() {
    check::<modes::TokenKind>("a|u|{|}|`|$|${|<|\"|\"|!|\\|12|(*|*)|(|*");
}

#[test]
fn lookaheads_and_scanners() {
    check::<lookahead::TokenKind>("a|(|1|.|<|>|>é|r\"|r#\"|\"|#|x|y|éé|世|=");
}

/// In quadratic time, these would take many minutes.
#[test]
fn direct_code_falls_back_in_linear_time() {
    assert_eq!(lookahead::Rules::tokens(&"x".repeat(300_000)).flatten().count(), 300_000);
    assert_eq!(program::Rules::tokens(&"/* ".repeat(300_000)).flatten().count(), 600_000);
}

#[test]
fn a_mode_inside_a_token_counts_towards_the_limit() {
    let input = "{".repeat(MAX_MODE_DEPTH) + "\"a\"";
    let error = modes::Rules::tokens(&input).find_map(Result::err).unwrap();
    assert_eq!((error.kind(), error.span().start), (lox::ErrorKind::TooDeep, MAX_MODE_DEPTH));
}
