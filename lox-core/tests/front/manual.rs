//! Holds the manual to the code.

use std::collections::BTreeSet;

use crate::{Outcome, files};

const DIAGNOSTICS: &str = include_str!("../../../docs/diagnostics.md");

/// The parts of `src/` that report mistakes in a grammar, and not in an impl block.
const GRAMMAR_PHASES: [&str; 8] =
    ["syntax", "check", "limits.rs", "report.rs", "bnf", "dfa", "lr", "conflict"];

#[test]
fn every_grammar_in_the_manual_is_correct() {
    for (path, page) in files("../docs", "md") {
        for block in page.split("```lox\n").skip(1) {
            let mut outcome = Outcome::of(block.split("```").next().unwrap());
            if let Some((grammar, _)) = outcome.result.take() {
                lox_core::compile(grammar, &mut outcome.diagnostics);
            }
            assert_eq!(outcome.rendered(), "", "in {}", path.display());
        }
    }
}

#[test]
fn a_page_shows_each_grammar_that_its_doctests_use() {
    for (path, page) in files("../docs", "md") {
        for rest in page.split("grammar = \"docs/").skip(1) {
            let name = rest.split('"').next().unwrap();
            let (_, grammar) = files(&format!("../docs/{name}"), "lox").remove(0);
            let block = format!("```lox\n{grammar}```");
            assert!(page.contains(&block), "{} does not show {name} as it is", path.display());
        }
    }
}

#[test]
fn the_manual_lists_exactly_the_codes_in_use() {
    let rows = DIAGNOSTICS.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let listed: BTreeSet<_> = rows.map(|(code, _)| code.to_owned()).collect();
    let sources = GRAMMAR_PHASES.iter().flat_map(|phase| files(&format!("src/{phase}"), "rs"));
    let used: BTreeSet<_> = sources.flat_map(|(_, source)| codes_in(&source)).collect();
    let differences: Vec<_> = listed.symmetric_difference(&used).collect();
    assert!(differences.is_empty(), "docs/diagnostics.md and the code differ in {differences:?}");
}

/// The first argument of each call that makes a diagnostic: a string, or a constant of that file.
fn codes_in(source: &str) -> Vec<String> {
    let calls = ["Diagnostic::error(", "Diagnostic::warning("];
    let arguments = calls.iter().flat_map(|call| source.split(call).skip(1));
    let code = |arguments: &str| {
        let first = arguments.split(',').next().unwrap().trim();
        let definition = source.split_once(&format!("const {first}:"));
        let text = definition.map_or(first, |(_, definition)| definition);
        text.split('"').nth(1).expect("a code is a string or a constant").to_owned()
    };
    arguments.map(code).collect()
}
