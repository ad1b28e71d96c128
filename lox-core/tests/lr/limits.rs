//! Grammars that are large, or whose automata or examples would be.

use crate::Outcome;

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(part)).join(separator)
}

#[test]
fn too_many_states_are_blamed_on_a_rule() {
    let long = |first| format!("T{first} {}", "X ".repeat(250));
    let outcome = Outcome::of(&format!("@start s = long\nlong = {}", joined(125, " | ", long)));
    let error = &outcome.diagnostics[0];
    assert_eq!(outcome.codes(), ["limit-exceeded"]);
    assert_eq!(error.message, "the parser needs too many states");
    assert_eq!(error.labels[0].text, "`long` adds the most to it");
    assert_eq!(error.notes, ["the limit is 30000 states"]);
}

#[test]
fn too_much_work_is_blamed_on_a_rule() {
    let operators = joined(5000, " | ", |n| format!("e T{n} e @left(1)"));
    let outcome = Outcome::of(&format!("@start s = e\ne = N | {operators}"));
    let error = &outcome.diagnostics[0];
    assert_eq!(outcome.codes(), ["limit-exceeded"]);
    assert_eq!(error.message, "the parser takes too long to build");
    assert_eq!(error.labels[0].text, "`e` adds the most to it");
}

#[test]
fn a_long_chain_of_rules_needs_no_deep_stack() {
    let chain = joined(5000, "\n", |n| format!("r{n} = r{}", n + 1));
    let outcome = Outcome::of(&format!("@start s = r0 | N\n{chain}\nr5000 = N"));
    assert_eq!(outcome.codes(), ["conflict"]);
}

#[test]
fn an_example_of_astronomical_length_is_left_as_rules() {
    let doubling = joined(80, "\n", |n| format!("r{n} = r{0} r{0}", n + 1));
    let outcome = Outcome::of(&format!("@start s = r0 N? N\n{doubling}\nr80 = X"));
    assert_eq!(outcome.diagnostics[0].notes[0], "a shortest input that gets here: r0 • N");
}

#[test]
fn many_operators_are_one_cause() {
    let outcome =
        Outcome::of(&format!("@start e = N | {}", joined(20, " | ", |n| format!("e T{n} e"))));
    assert_eq!(outcome.codes(), ["conflict"]);
    assert_eq!(outcome.diagnostics[0].helps[0].matches("@left(1)").count(), 20);
}

#[test]
fn many_causes_are_counted_and_not_all_shown() {
    let outcome =
        Outcome::of(&format!("@start s = {}", joined(25, " | ", |n| format!("T{n} N? N"))));
    assert_eq!(outcome.codes(), ["conflict"; 10]);
    assert!(outcome.rendered().contains("15 more causes of conflicts are not shown"));
}

#[test]
fn readings_too_long_to_draw_are_shown_as_items() {
    let outcome = Outcome::of(&format!("@start s = x | y\nx = {0}\ny = {0}", "N ".repeat(50)));
    let notes = &outcome.diagnostics[0].notes;
    assert_eq!(notes[1], format!("reading 1:\n    x = {}•", "N ".repeat(50)));
}
