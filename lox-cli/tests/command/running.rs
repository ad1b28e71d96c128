//! `lox tokens` and `lox parse`.

use serde_json::json;

use crate::{CALC, RULES, TOKENS, lox};

#[test]
fn tokens_are_listed_past_an_error() {
    let outcome = lox(&["tokens", TOKENS], "IF é\n$ \"a\n\u{1b}\"");
    assert_eq!(outcome.out, "1:1 IF IF\n1:4 NAME é\n2:3 STRING \"a\\n\\u{1b}\"\n");
    outcome.assert_failure(1, "error: unexpected character '$'\n --> <stdin>:2:1");
}

#[test]
fn json_holds_no_raw_control_characters() {
    let text = "\"\u{8}\u{1b}\u{7f}\u{9b}©\\\"";
    let outcome = lox(&["tokens", TOKENS, "--format", "json"], text);
    let token =
        json!({"kind": "STRING", "text": text, "line": 1, "column": 1, "start": 0, "end": 10});
    assert_eq!(outcome.json(), json!([token]));
    assert!(outcome.success().contains(r#"\u0008\u001b\u007f\u009b©\\"#));
    assert_eq!(lox(&["tokens", TOKENS, "--format", "json"], "").success(), "[]\n");
}

#[test]
fn every_kind_of_term_has_its_notation() {
    let cases = [
        ("self", "", "(self [] _ [])"),
        ("self", r#"</script>&"\;"#, "(self [] _ [])"),
        ("self", "if a;", r#"(self [(line "if" (token "a") _ ";")] _ [])"#),
        ("self", "if a, b;", r#"(self [(line "if" (token "a") ("," (Vec ["b"])) ";")] _ [])"#),
        ("type", "(a, (;;))", r#"(type "(" [(option "a") (option "(" [] ")")] ")")"#),
    ];
    for (start, input, tree) in cases {
        let outcome = lox(&["parse", TOKENS, "--with", RULES, "--start", start], input);
        assert_eq!(outcome.success().trim_end(), tree);
    }
}

#[test]
fn a_recovered_error_is_reported_beside_the_tree() {
    let outcome = lox(&["parse", TOKENS, "--with", RULES, "--format", "json"], "$;if\"\",;");
    outcome.assert_failure(1, "<stdin>:1:1");
    let token = |kind, text: &str, start: usize| {
        let end = start + text.len();
        json!({"kind": kind, "text": text, "line": 1, "column": start + 1, "start": start, "end": end})
    };
    let error =
        json!({"error": "unexpected character '$'", "line": 1, "column": 1, "start": 0, "end": 1});
    let group = json!({"group": [token("COMMA", ",", 6), {"rule": "Vec", "children": []}]});
    let terms = [token("IF", "if", 2), token("STRING", "\"\"", 4), group, token("END", ";", 7)];
    let lines = json!([
        {"rule": "line", "children": [error, token("END", ";", 1)]},
        {"rule": "line", "children": terms},
    ]);
    assert_eq!(outcome.json(), json!({"rule": "self", "children": [lines, null, []]}));
}

#[test]
fn every_error_is_reported_once() {
    let outcome = lox(&["parse", TOKENS, "--with", RULES], "a;\n".repeat(300) + "if");
    assert_eq!((outcome.err.matches("error: ").count(), outcome.out.as_str()), (301, ""));
    outcome.assert_failure(1, "error: <stdin>:301:3: unexpected end of input");
}

#[test]
fn a_scan_is_an_error_only_where_it_is_needed() {
    let outcome = lox(&["tokens", TOKENS], "a `");
    outcome.assert_failure(1, "the `lox` command cannot run `@scan` functions");
    assert_eq!(outcome.out, "1:1 NAME a\n");
}

#[test]
fn depth_has_no_limit_and_costs_no_more_than_width() {
    const TERMS: usize = 50_000;
    for (operator, format) in [("+", "text"), ("^", "text"), ("^", "json")] {
        let input = vec!["1"; TERMS].join(operator);
        let tree = lox(&["parse", CALC, "--format", format], &input).success();
        assert_eq!(tree.matches("expr").count(), 2 * TERMS - 1);
        assert!(tree.len() < 150 * input.len());
    }
}
