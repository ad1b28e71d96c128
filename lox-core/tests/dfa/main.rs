//! The token automaton, run by the table lexer.

mod cases;
mod model;
mod random;

use std::ops::Range;

use lox_core::Compiled;
use lox_core::diagnostic::Diagnostic;
use lox_core::source::Sources;
use simplelexer::{Cursor, Lexer, Machine, Window};

fn try_compile(text: &str) -> (Option<Compiled>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let grammar = lox_core::read(&Sources::single("test.lox", text), &mut diagnostics);
    (grammar.and_then(|grammar| lox_core::compile(grammar, &mut diagnostics)), diagnostics)
}

fn compile(text: &str) -> Compiled {
    let (compiled, diagnostics) = try_compile(text);
    compiled.unwrap_or_else(|| panic!("{text}\n{diagnostics:#?}"))
}

fn lex(machine: &Machine, input: &str) -> Vec<(usize, Range<usize>)> {
    let mut lexer = Lexer::new(machine, input, Some(random::scan));
    let found = std::iter::repeat_with(|| (lexer.advance(), lexer.span().range()));
    found.take_while(|(token, _)| *token != machine.token_count()).collect()
}

/// Gives the cursor one more character whenever it asks, and no text that it has finished with.
fn lex_in_pieces(machine: &Machine, input: &str) -> Vec<(usize, Range<usize>)> {
    let mut cursor = Cursor::new();
    let mut found = Vec::new();
    let (mut end, mut is_last) = (0, false);
    loop {
        let offset = cursor.keep_from();
        let window = Window { text: &input[offset..end], offset, is_last };
        match cursor.advance(machine, window, Some(random::scan)) {
            Some(token) if token == machine.token_count() => return found,
            Some(token) => {
                if token > machine.token_count() {
                    assert_eq!(cursor.error(machine, window).span(), cursor.span());
                }
                found.push((token, cursor.span().range()));
            }
            None => match input[end..].chars().next() {
                Some(next) => end += next.len_utf8(),
                None => is_last = true,
            },
        }
    }
}

#[test]
fn random_rules_lex_as_the_model_does() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = random::grammar(&mut rng);
        let Compiled { grammar, dfa, .. } = compile(&text);
        let machine = dfa.tables().machine();
        for _ in 0..15 {
            let input = random::input(&mut rng);
            let expected = model::lex(&grammar, &input, random::scan);
            assert_eq!(lex(&machine, &input), expected, "{text}\n{input:?}");
            assert_eq!(lex_in_pieces(&machine, &input), expected, "{text}\n{input:?}");
        }
    }
}
