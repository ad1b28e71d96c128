//! Damaged grammars never cause a panic, and their messages can always be shown.

use crate::{Outcome, files};

const PIECES: &str = "' \" [ ] ( ) { } | \\ ~ - . .. * + ? ! , : ; = ^ # % / /* // \n \r \t é ‘ \u{1b} \
    i 0 9 \\u{ \\p \\x {2} @ @mode @start @inline @list( @empty @error @left(1) @as( @frag @macro \
    @lexer @parser @external @emit( @followed_by( @name(";

#[test]
fn damaged_grammars_get_printable_messages() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let grammars = files("../tests/conformance", "lox");
    let mut refused = 0;
    for _ in 0..2_000 {
        let mut text: Vec<_> = grammars[random.usize(..grammars.len())].1.chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let length = if random.u8(..20) == 0 { text.len() } else { random.usize(..4) };
            let end = (start + length).min(text.len());
            text.splice(start..end, pieces[random.usize(..pieces.len())].chars());
        }
        let text = String::from_iter(text);
        let outcome = Outcome::of(&text);
        assert!(!outcome.rendered().contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        refused += usize::from(outcome.result.is_none());
    }
    assert!(refused > 1_000);
}
