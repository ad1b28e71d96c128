use super::*;

/// The output of a program, and then the report of its failure.
fn run(text: &[u8], mut input: &[u8]) -> String {
    let mut out = Vec::new();
    let outcome = Program::read("test", text).and_then(|program| program.run(&mut input, &mut out));
    let report = outcome.err().map(|failure| failure.to_string());
    String::from_utf8_lossy(&out).into_owned() + &report.unwrap_or_default()
}

fn tree(text: &str) -> String {
    support::transcript(text, |source, out| {
        let program = Program::read(&source.name, source.text.as_bytes())?;
        Ok(print_tree(&program.commands, 0, out)?)
    })
}

#[test]
fn programs_run() {
    assert_eq!(run(include_bytes!("hello.bf"), b""), "Hello lox!\n");
    assert_eq!(run("\u{feff}copy ← \r\n,[.,]".as_bytes(), b"abc"), "abc");
    assert_eq!(run(b"no commands", b""), "");
    assert_eq!(run(b"-.+.", b""), "\u{fffd}\0");
}

#[test]
fn the_tree_shows_nesting() {
    let expected = "increment\nloop\n  right\n  loop\n    decrement\n  left\nread\nwrite\n";
    assert_eq!(tree("+[>[-]<] then ,."), expected);
}

#[test]
fn an_unmatched_bracket_is_shown() {
    let expected = "\
error: unmatched '[': the loop is never closed
 --> test:2:2
  |
2 | +[[-]
  |  ^";
    assert_eq!(run(b".[]\n+[[-]\n", b""), expected);
}

#[test]
fn errors_have_their_place() {
    let far = "\n".repeat(1 << 20) + " ]";
    let cases: [(&[u8], &str, &str); 7] = [
        (b"[", "unmatched '['", "test:1:1"),
        (b"]", "unmatched ']'", "test:1:1"),
        (b"[-]\n+]+[", "unmatched ']'", "test:2:2"),
        (b"><<", "no cell left", "test:1:3"),
        (b"+[>+]", "the tape has", "test:1:3"),
        (b"+[\xff]", "invalid UTF-8", "test:1:3"),
        (far.as_bytes(), "unmatched ']'", "test:1048577:2"),
    ];
    for (text, message, place) in cases {
        let report = run(text, b"");
        assert!(report.contains(message) && report.contains(place), "{report}");
    }
}

#[test]
fn deep_nesting_runs_or_is_refused() {
    let nested = |depth| format!("+{}-{}+.", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(run(nested(4000).as_bytes(), b""), "\u{1}");
    assert_eq!(tree(&nested(4000)).lines().count(), 4004);
    assert!(run(nested(1_000_000).as_bytes(), b"").contains("max_depth"));
}
