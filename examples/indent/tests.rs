//! Programs and REPL entries, with what they print.

use crate::support::transcript;

/// Keeps only the message and the position of each error.
fn brief(output: &str) -> String {
    let is_snippet = |line: &str| {
        line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
    };
    let lines = output.lines().filter(|line| !line.is_empty() && !is_snippet(line));
    lines.map(str::trim).collect::<Vec<_>>().join("\n").replace("\n--> ", " at ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (program, expected) in cases {
        for program in [program.to_string(), program.replace('\n', "\r\n"), format!("{program}\n")]
        {
            assert_eq!(
                brief(&transcript(&program, crate::run_program)),
                *expected,
                "{program:.200}"
            );
        }
    }
}

#[track_caller]
fn check_repl(input: &str, expected: &str, expected_errors: &str) {
    let (mut out, mut errors) = (Vec::new(), Vec::new());
    crate::repl(&mut input.as_bytes(), &mut out, &mut errors).unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), expected);
    assert_eq!(brief(&String::from_utf8(errors).unwrap()), expected_errors);
}

#[test]
fn programs_run() {
    let fibonacci = "\
def fib(n):
    if n < 2:
        return n
  # A comment may be anywhere.

    return (fib(n - 1) +
fib(n - 2))
i = 8
while i <= 10:
\tif i % 3 == 0:
\t\tprint('three', fib(i))
\telif i == 8:
\t\tpass
\telse:
\t\tprint(fib(i))
\ti = i + 1";
    check(&[
        ("", ""),
        (fibonacci, "three 34\n55"),
        ("print(1 + 2 * -3, -7 // 2, -7 % 2, 7 % -2, 'a' + \"b\")", "-5 -4 1 -1 ab"),
        ("print(not 1 == 2, 0 or 'x', 0 and unknown, None)", "True x 0 None"),
        ("x = 1\ndef f():\n x = 2\nprint(f(), x)", "None 1"),
    ]);
}

#[test]
fn faults_at_run_time_have_a_place() {
    check(&[
        ("print(1)\n1 // 0", "1\nerror: division by zero at test:2:3"),
        ("9223372036854775807 + 1", "error: integer overflow at test:1:21"),
        ("1 < 'a'", "error: this operator does not take operands of these types at test:1:3"),
        ("x", "error: unknown variable at test:1:1"),
        ("f()", "error: unknown function at test:1:1"),
        ("return", "error: 'return' outside a function at test:1:1"),
        (
            "def f():\n f(1)\nf()",
            "error: wrong number of arguments: expected 0, found 1 at test:2:2",
        ),
        ("def f():\n f()\nf()", "error: more than 10000 calls are open at test:2:2"),
    ]);
}

#[test]
fn each_mistake_gives_one_error() {
    let cases = [
        ("x = 1\n  y = 2\n  z = 3\nx = = 1", ["2:1", "4:5"]),
        ("if 1\n  pass\n  $\npass", ["1:5", "3:3"]),
        ("if 1:\n    pass\n  pass\n    pass\nx y", ["3:1", "5:3"]),
        ("if 1:\n\tpass\n        pass\n1 < 2 < 3", ["3:1", "4:7"]),
        ("x = 'a\nprint(1,\n2", ["1:5", "3:2"]),
    ];
    for (program, places) in cases {
        let output = brief(&transcript(program, crate::run_program));
        let found: Vec<_> =
            output.lines().filter_map(|line| line.split(" at test:").nth(1)).collect();
        assert_eq!(found, places, "{output}");
    }
}

#[test]
fn deep_trees_need_no_stack() {
    let blocks: String = (0..500).map(|depth| " ".repeat(depth) + "if 1:\n").collect();
    let cases = [
        (format!("print(0{})", "+1".repeat(100_000)), "100000\n"),
        (format!("print({}1)", "-".repeat(4_000)), "1\n"),
        (format!("{blocks}{}print(2)", " ".repeat(500)), "2\n"),
    ];
    for (program, expected) in cases {
        assert_eq!(transcript(&program, crate::run_program), expected);
    }
}

#[test]
fn the_repl_reads_until_an_entry_is_complete() {
    check_repl("1 + 2\n\n(3 *\n\n4)\n", ">>> 3\n>>> >>> ... ... 12\n>>> \n", "");
    check_repl(
        "if 0:\n if 1:\n  1\nelse:\n 2\n\n3",
        ">>> ... ... ... ... ... 2\n>>> 3\n>>> \n",
        "",
    );
    check_repl("if 1:\r\n 1\r\n", ">>> ... ... 1\n>>> \n", "");
}

#[test]
fn the_repl_goes_on_after_an_error() {
    check_repl(
        "if 1:\n $\n2\n",
        ">>> ... >>> 2\n>>> \n",
        "error: unexpected character '$' at <stdin>:2:2",
    );
    check_repl(
        "def f():\n 1 // 0\n\nf()\n",
        ">>> ... ... >>> >>> \n",
        "error: division by zero at <stdin>:2:4",
    );
}
