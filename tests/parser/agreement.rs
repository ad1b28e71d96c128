//! Holds a generated parser equal to the model on one input. The fuzz targets use it too.

use lox_core::Compiled;
use lox_core::source::Sources;

use crate::model::Model;
use crate::subject::{ACTIONS, LIVE_NODES, SHOWS_ERRORS, Subject, describe};

pub fn compile(subject: &Subject) -> Compiled {
    let grammar = lox_core::read(&Sources::single("", subject.grammar), &mut Vec::new()).unwrap();
    lox_core::compile(grammar, &mut Vec::new()).unwrap()
}

/// Returns the tree or the error that they agree on.
pub fn check(
    subject: &Subject,
    compiled: &Compiled,
    start: usize,
    input: &str,
) -> Result<String, String> {
    SHOWS_ERRORS.set(true);
    let items = &(subject.tokens)(input);
    let last_token_end = items
        .last()
        .map_or(0, |item| item.as_ref().map_or_else(lox::Error::span, |token| token.span).end);
    let mut wanted = Ok(String::new());
    for (parse, end) in subject.parsers[start].into_iter().zip([input.len(), last_token_end]) {
        let context = || format!("{input:?} from start {start} of\n{}", subject.grammar);
        wanted = Model { subject, compiled, input, items, end }.parse(start);
        let wanted_actions = ACTIONS.take();
        let got = parse(input).map_err(|error| describe(&error));
        let actions = ACTIONS.take();
        assert_eq!(got, wanted, "{}", context());
        assert_eq!(LIVE_NODES.get(), 0, "{}", context());
        let may_run_ahead = wanted.is_err() && !compiled.bnf.recovers();
        assert!(
            actions == wanted_actions || (may_run_ahead && actions.starts_with(&wanted_actions)),
            "{}",
            context()
        );
    }
    wanted
}
