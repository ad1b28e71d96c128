//! Any text as input: direct code, the table engines and the model must agree on it.
//!
//! The first byte chooses a parser. Each conformance grammar is there both as direct code and as
//! tables alone.

#![no_main]

#[path = "../../tests/parser/agreement.rs"]
mod agreement;
#[path = "../../tests/parser/model.rs"]
mod model;
#[expect(dead_code, reason = "only the tests read a token's name")]
#[path = "../../tests/parser/subject.rs"]
mod subject;

use std::sync::LazyLock;

use lox::simplelexer::Lexer;
use lox_core::Compiled;
use subject::*;

static SUBJECTS: LazyLock<Vec<(Compiled, Subject)>> = LazyLock::new(|| {
    let subjects =
        lox_test_subjects::conformance!().into_iter().chain(lox_test_subjects::random!(12));
    subjects.map(|subject| (agreement::compile(&subject), subject)).collect()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let Ok(input) = str::from_utf8(text) else { return };
    let (compiled, subject) = &SUBJECTS[usize::from(choice) % SUBJECTS.len()];

    let machine = compiled.dfa.tables().machine();
    let mut by_tables = Lexer::new(&machine, input, None);
    for item in (subject.tokens)(input) {
        let found = match item {
            Ok(token) => (token.terminal, token.span),
            Err(error) => {
                assert!(
                    !error
                        .render("input", input)
                        .contains(|shown: char| shown.is_control() && shown != '\n')
                );
                (machine.token_count() + 1, error.span())
            }
        };
        assert_eq!(found, (by_tables.advance(), by_tables.span()));
    }
    assert_eq!(by_tables.advance(), machine.token_count());

    for start in 0..subject.parsers.len() {
        agreement::check(subject, compiled, start, input).ok();
    }
});
