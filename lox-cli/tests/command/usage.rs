//! What all subcommands share: help, exit codes, files and pipes.

use crate::{CALC, TOKENS, file, finish, lox, start};

const SUBCOMMANDS: [&str; 6] = ["check", "tokens", "parse", "report", "actions", "doc"];

#[test]
fn help_and_version_go_to_standard_output() {
    assert_eq!(lox(&["--version"], "").success(), format!("lox {}\n", env!("CARGO_PKG_VERSION")));
    let help = lox(&["--help"], "").success();
    assert!(SUBCOMMANDS.iter().all(|name| help.contains(name)));
}

#[test]
fn misuse_exits_with_2() {
    let cases: [(&[&str], &str); 6] = [
        (&[], "Usage"),
        (&["chek", CALC], "check"),
        (&["check"], "GRAMMAR"),
        (&["tokens", CALC, "--format", "xml"], "json"),
        (&["parse", CALC, "--start", "term"], "choose from: expr"),
        (&["parse", TOKENS], "no parser rules"),
    ];
    for (arguments, message) in cases {
        lox(arguments, "").assert_failure(2, message);
    }
}

#[test]
fn a_bad_grammar_exits_with_1_and_prints_no_result() {
    let cases = [
        (file("undefined.lox", "@parser\n@start a = b\n"), "undefined.lox:2:12"),
        (file("conflict.lox", "@lexer\nA = 'a'\n@parser\n@start e = e e | A\n"), "conflict.lox:4"),
        (file("latin1.lox", b"// \xe9\n"), "save the file as UTF-8"),
        ("missing\u{1b}.lox".to_owned(), r"cannot read `missing\u{1b}.lox`"),
    ];
    for (path, message) in cases {
        for name in SUBCOMMANDS {
            let outcome = lox(&[name, &path], "");
            outcome.assert_failure(1, message);
            let shows_states = name == "report" && path.ends_with("conflict.lox");
            assert_eq!(outcome.out.is_empty(), !shows_states);
            assert!(!outcome.err.contains('\u{1b}'));
        }
    }
}

#[test]
fn input_comes_from_a_file_or_standard_input() {
    let path = file("sum.txt", "\u{feff}1\r\n");
    assert_eq!(lox(&["tokens", CALC, &path], "2").success(), "1:1 NUM 1\n");
    assert_eq!(lox(&["tokens", CALC, "-"], "2").success(), "1:1 NUM 2\n");
    lox(&["parse", CALC, "missing.txt"], "").assert_failure(1, "cannot read `missing.txt`");
    lox(&["parse", CALC], b"1 +\n \xff").assert_failure(1, "not valid UTF-8\n --> <stdin>:2:2");
}

#[test]
fn a_closed_pipe_is_quiet() {
    for name in ["tokens", "parse"] {
        let mut child = start(&[name, CALC]);
        drop(child.stdout.take());
        assert_eq!(finish(child, ("1+".repeat(10_000) + "1").as_bytes()).success(), "");
    }
}
