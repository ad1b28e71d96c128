//! Past a limit, a grammar gets one short error; below it, no chain is too long for the stack.

use crate::Outcome;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn lexer(declarations: String) -> String {
    format!("@lexer\n{declarations}")
}

fn parser(rules: String) -> String {
    format!("@lexer\n@external A B\n@parser\n@start s = {rules}")
}

/// `M0` is `first`, and each further macro is `next` with the one before it for `_`.
fn macro_chain(count: usize, first: &str, next: &str) -> String {
    let link = |n| format!("@macro M{} = {}", n + 1, next.replace('_', &format!("M{n}")));
    lexer(format!("A = M{count}\n{}@macro M0 = {first}", lines(count, link)))
}

/// As [`macro_chain`], for rules.
fn rule_chain(count: usize, mark: &str, first: &str, next: &str) -> String {
    let link = |n| format!("{mark} r{} = {}", n + 1, next.replace('_', &format!("r{n}")));
    parser(format!("r{count}\n{}{mark} r0 = {first}", lines(count, link)))
}

#[test]
fn each_limit_has_its_error() {
    let too_large = "the lexer is too large once macros and counted repeats are expanded";
    for (grammar, message) in [
        (" ".repeat(3 << 20), "`test.lox` makes the grammar too large"),
        (lexer(format!("A = {}", "(".repeat(10_000))), "parentheses nest too deeply"),
        (parser("@list(".repeat(10_000)), "parentheses nest too deeply"),
        (lexer("A = 'a'{99999999999}".into()), "this count is too large"),
        (lexer("A = (('a'{1000}){1000}){1000}".into()), too_large),
        (macro_chain(60, "'a'", "_ _"), too_large),
        (
            macro_chain(1_000, "'a'", "_+"),
            "this expression nests too deeply once its macros are expanded",
        ),
        (lexer(lines(10_001, |n| format!("@external T{n}"))), "the grammar has too many tokens"),
        (lexer(lines(1_001, |n| format!("@mode M{n} {{}}"))), "the grammar has too many modes"),
        (parser("A ".repeat(256)), "this production is too long"),
        (rule_chain(9, "@inline", "A", "_ _"), "`s` expands to too long a production"),
        (rule_chain(4, "@inline", "A | B", "_ _"), "`s` takes the grammar to too many productions"),
        (rule_chain(60, "@inline", "@empty", "_ _"), "`s` expands to too many terms"),
        (rule_chain(1_000, "@inline", "A", "_"), "`s` nests too deeply once expanded"),
    ] {
        let outcome = Outcome::of(&grammar);
        let found: Vec<_> = outcome.diagnostics.iter().map(|d| (d.code, &*d.message)).collect();
        assert_eq!(found, [("limit-exceeded", message)]);
        assert!(outcome.rendered().len() < 1_000);
    }
}

#[test]
fn grammars_within_the_limits_are_accepted() {
    for grammar in [
        macro_chain(10_000, "'a'", "_"),
        macro_chain(256, "'a'", "_+"),
        rule_chain(10_000, "", "A", "_"),
        rule_chain(255, "@inline", "A", "_"),
        lexer(format!("A = {}'a'{}", "('b' | 'c' ".repeat(64), ")+*".repeat(64))),
        parser(format!("{}A{}", "(B ".repeat(64), ")+?".repeat(64))),
        parser("A ".repeat(255)),
    ] {
        assert!(!Outcome::of(&grammar).valid().0.tokens.is_empty());
    }
}

#[test]
fn a_long_cycle_is_one_short_error() {
    for (grammar, code) in [
        (macro_chain(5_000, "M5000", "_"), "macro-cycle"),
        (rule_chain(5_000, "", "A | r5000", "_"), "cyclic-rule"),
        (rule_chain(5_000, "", "A r5000", "_"), "endless-rule"),
    ] {
        let outcome = Outcome::of(&grammar);
        assert_eq!(outcome.diagnostics.iter().map(|d| d.code).collect::<Vec<_>>(), [code]);
        assert!(outcome.rendered().len() < 1_000);
    }
}

#[test]
fn errors_are_capped() {
    let outcome = Outcome::of(&parser(format!("A\n{}", lines(150, |n| format!("| missing{n}")))));
    assert_eq!(outcome.diagnostics.len(), 101);
    assert_eq!(outcome.diagnostics[100].code, "too-many-errors");
}

#[test]
fn the_near_name_is_found_among_thousands() {
    let tokens = lines(5_000, |n| format!("@external KEYWORD_{n}_OF_MANY"));
    let outcome = Outcome::of(&format!("@lexer\n{tokens}@parser\n@start s = KEYWORD_4321_OF_MNAY"));
    assert_eq!(outcome.diagnostics[0].helps, ["did you mean `KEYWORD_4321_OF_MANY`?"]);
}
