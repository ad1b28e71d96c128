//! `lox check`, `lox report` and `lox doc`.

use serde_json::json;

use crate::{CALC, RULES, TOKENS, conformance_grammars, file, lox};

#[test]
fn check_reads_several_files_as_one_and_is_silent() {
    assert_eq!(lox(&["check", TOKENS, RULES], "").success(), "");
    assert_eq!(lox(&["check", TOKENS, RULES, "--format", "json"], "").success(), "[]\n");
    lox(&["check", RULES], "").assert_failure(1, "error: ");
}

#[test]
fn a_warning_is_no_failure() {
    let path = file("hidden.lox", "@lexer\nID = [a-z]+\nIF = 'if'\n");
    let outcome = lox(&["check", &path], "");
    assert!(outcome.code == 0 && outcome.err.starts_with("warning: "));
    assert_eq!(lox(&["check", &path, "--format", "json"], "").json()[0]["severity"], "warning");
}

#[test]
fn json_diagnostics_have_their_places() {
    let path =
        file("misspelt.lox", "\u{feff}@lexer\r\nNUM = 'é'\r\n@parser\r\n@start a = 'é' NUMM");
    let outcome = lox(&["check", &path, "--format", "json"], "");
    assert_eq!((outcome.code, outcome.err.as_str()), (1, ""));
    let diagnostic = &outcome.json()[0];
    let head = ["severity", "code", "file", "line", "column"].map(|key| &diagnostic[key]);
    assert_eq!(json!(head), json!(["error", "undefined-name", path, 4, 16]));
    assert_eq!(diagnostic["labels"][0]["end_column"], 20);
    assert_eq!(diagnostic["rendered"], lox(&["check", &path], "").err.trim_end());
}

#[test]
fn the_report_shows_states_and_settled_conflicts() {
    let report = lox(&["report", CALC], "").success();
    let lines = [
        "parser: rules 1, productions 4, states 9, conflicts settled by precedence 9",
        "lexer: tokens 4, modes 1, states 6",
        "expr = expr • '+' expr",
        "on NUM: shift to state 1",
        "on end of input: accept",
        "on '<', '+', end of input: reduce expr = expr '+' expr",
        "on '<': syntax error",
        "conflict on '^' settled as shift: its @right(3) (line 11) is above the @left(2) (line 10) \
         of expr = expr '+' expr",
        "on [0-9]: go to state 4",
    ];
    for wanted in lines {
        assert!(report.lines().any(|line| line.trim() == wanted), "{wanted}\n{report}");
    }
    assert!(!lox(&["report", CALC, "--only", "lexer"], "").success().contains("parser"));
}

#[test]
fn only_the_report_goes_on_after_a_conflict() {
    let path = file("open.lox", "@lexer\nADD = '+'\nN = 'n'\n@parser\n@start e = e '+' e | N");
    let report = lox(&["report", &path], "");
    report.assert_failure(1, "shift/reduce conflict");
    assert_eq!(report.out.matches("conflict on '+' is not settled").count(), 1);
    assert_eq!(lox(&["check", &path, "--format", "json"], "").code, 1);
    for command in ["check", "parse"] {
        let outcome = lox(&[command, &path], "n");
        outcome.assert_failure(1, "shift/reduce conflict");
        assert_eq!(outcome.out, "");
    }
}

#[test]
fn the_graph_keeps_literals_inside_their_labels() {
    let graph = lox(&["report", "--dot", TOKENS, RULES], "").success();
    assert!(graph.starts_with("digraph lox {"));
    for label in [r#"'</script>&amp;\"\\\\'"#, r#"~[\"]"#] {
        assert!(graph.contains(&format!("[label=\"{label}\"]")), "{label}");
    }
}

#[test]
fn the_page_is_linked_escaped_and_always_the_same() {
    let page = lox(&["doc", TOKENS, RULES], "").success();
    assert!(page.contains("&lt;/script&gt;&amp;") && !page.contains("script>"));
    assert!(page.contains("xlink:href=\"#option\"") && page.contains("@external INDENT"));
    for link in page.split("href=\"").skip(1) {
        let anchor = link.split('"').next().unwrap().strip_prefix('#').unwrap();
        assert_eq!(page.matches(&format!(" id=\"{anchor}\"")).count(), 1, "{anchor}");
    }
    assert!(page == lox(&["doc", TOKENS, RULES], "").out);
}

#[test]
fn every_conformance_grammar_has_a_report_and_a_page() {
    for path in conformance_grammars() {
        for (name, part) in [("report", "lexer state 1"), ("doc", "</html>")] {
            let outcome = lox(&[name, path.to_str().unwrap()], "");
            assert!(outcome.code == 0 && outcome.out.contains(part), "{name} {path:?}");
        }
    }
}

#[test]
fn deeply_nested_groups_are_drawn() {
    let rule = format!("{}A{}", "(B ".repeat(60), " | C)?".repeat(60));
    let grammar = format!("@lexer\n@external A B C\n@parser\n@start s = {rule}\n");
    let page = lox(&["doc", &file("nested.lox", grammar)], "").success();
    assert_eq!(page.matches("xlink:href=\"#B\"").count(), 60);
}

#[test]
fn a_snippet_of_a_long_line_has_one_origin() {
    let path = file("long.lox", format!("@lexer\nA = {}B\n", "'a' ".repeat(200)));
    lox(&["check", &path], "").assert_failure(1, "long.lox:2:805\n  |\n2 | ...");
}
