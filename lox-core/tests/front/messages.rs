//! Pins the wording of every message.

use lox_core::source::Sources;

use crate::Outcome;
use crate::support::check_recorded;

#[test]
fn messages_are_as_recorded() {
    check_recorded("tests/front/messages", |grammar| {
        let outcome = Outcome::of(grammar);
        let saved_on_windows = format!("\u{feff}{}\r\n", grammar.replace('\n', "\r\n"));
        assert_eq!(Outcome::of(&saved_on_windows).rendered(), outcome.rendered());
        (outcome.diagnostics.iter().map(|found| found.code).collect(), outcome.rendered())
    });
}

#[test]
fn invisible_characters_are_named_and_never_printed() {
    for (grammar, message) in [
        ("// a\r@lexer\rA = 'a'\rB = 'b'\r", "a line ends in a carriage return with no line feed"),
        ("@\0l\0e\0x\0e\0r\0", "the grammar holds a NUL character"),
        ("@lexer\nA\u{a0}= 'a'", "there is an invisible character here, U+00A0"),
        ("@lexer\nA = \u{1b}'a' // \u{9b}2J", "there is an invisible character here, U+001B"),
        ("@lexer\nA = '\\\u{1b}'", "`\\\\u{1b}` is not an escape"),
        ("@parser\n@start s = '\u{202e}\u{7}'", "no token is declared as just '\\u{202e}\\u{7}'"),
    ] {
        let outcome = Outcome::of(grammar);
        let rendered = outcome.rendered();
        assert_eq!(outcome.diagnostics.len(), 1, "{rendered}");
        assert_eq!(rendered.lines().next(), Some(&*format!("error: {message}")));
        assert!(!rendered.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'));
    }
}

#[test]
fn a_huge_line_is_shown_as_a_window() {
    let padding = "é".repeat(20_000);
    let rendered = Outcome::of(&format!("@lexer\nA = '{padding}' B '{padding}'")).rendered();
    let window = "é".repeat(38);
    let lines: Vec<_> = rendered.lines().collect();
    assert_eq!(lines[1], " --> test.lox:2:20008");
    assert!(lines.contains(&&*format!("2 | ...{window}' B '{window}...")), "{rendered}");
    assert!(lines.contains(&&*format!("  | {}^", " ".repeat(43))), "{rendered}");
}

#[test]
fn a_message_shows_each_file_involved() {
    let mut sources = Sources::single("first.lox", "@lexer\nA = 'a'");
    sources.add("second.lox", "@lexer\n\nA = 'b'");
    let rendered = Outcome::of_files(sources).rendered();
    let origins: Vec<_> = rendered.lines().filter(|line| line.contains(".lox")).collect();
    assert_eq!(origins, [" --> second.lox:3:1", " ::: first.lox:2:1"]);
}
