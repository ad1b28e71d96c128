//! What scripts print, and the errors that they get.

use crate::{on_large_stack, parser, support};

#[test]
fn the_tour_runs_with_any_line_ends() {
    let tour = include_str!("tour.script").replace("\r\n", "\n");
    let printed = "\
Hello, world!
fibonacci(0) is 0: zero
fibonacci(3) is 2: small and even
fibonacci(6) is 8: small and even
fibonacci(9) is 34: small and even
\"a b -9 c\"";
    check(&[(&tour, printed), (tour.trim_end(), printed), (&tour.replace('\n', "\r\n"), printed)]);
}

#[test]
fn a_comment_does_not_hide_lines_that_end_in_a_lone_carriage_return() {
    check(&[("# note\rprint(1)", r"1:7: unexpected character '\r'")]);
}

#[test]
fn expressions() {
    check(&[
        ("", ""),
        ("print(1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, -7 / 2, 7 % 4)", "7 9 4 -3 3"),
        (r#"print("a" < "b", 2 >= 3, 1 != "1", nil == nil)"#, "true false true true"),
        ("print(true || unknown, false && unknown || true)", "true true"),
        (r##"print("# (\t) \\(", "")"##, "# (\t) \\( "),
    ]);
}

#[test]
fn variables_are_local_to_a_call() {
    let script = "let a = 1\nlet b = 1\nfn f(a) {\n a = 5\n b = a\n}\nprint(f(2), a, b)";
    check(&[(script, "nil 1 5"), ("fn f() { let c = 1 }\nf()\nc", "3:1: unknown variable `c`")]);
}

#[test]
fn blank_lines_are_not_in_the_tree() {
    assert_eq!(parser::parse("\n\na\n  # note\n\nb\n\n").unwrap().len(), 2);
}

#[test]
fn a_run_time_error_underlines_its_source() {
    let report = "\
1
error: division by zero
 --> test:2:16
  |
2 | print(\"a \\(1 + (2 + 3) / 0 - 4)\")
  |                ^^^^^^^^^^^";
    let script = "print(1)\nprint(\"a \\(1 + (2 + 3) / 0 - 4)\")\nprint(2)";
    assert_eq!(support::transcript(script, crate::run), report);
    assert!(support::transcript("x = 1 # note\n", crate::run).ends_with("| ^^^^^"));
    check(&[
        ("if 1 { }", "1:4: expected a boolean, found a number"),
        ("1 + \"a\"", "1:1: expected a number, found a string"),
        ("9223372036854775807 + 1", "1:1: the result does not fit in 64 bits"),
        ("f(1)", "1:1: unknown function `f`"),
        ("fn f(a) { }\nf()", "2:1: `f` takes 1 argument, not 0"),
    ]);
}

#[test]
fn each_mistake_is_one_error_and_nothing_runs() {
    let script = r#"print("never")
let = 1
fn f(a b) {
    let = "\(a)"
    if a + { print(1 2) } else { }
    print("open
    print("\q", 99999999999999999999)
}
}
a $ b
print(1))
1 < 2 < 3
let z ="#;
    let errors = parser::parse(script).err().unwrap();
    let lines = errors.into_iter().map(|error| error.located(script).position().unwrap().line);
    assert_eq!(lines.collect::<Vec<_>>(), [2, 3, 4, 5, 5, 6, 7, 7, 9, 10, 11, 12, 13]);
    assert!(support::transcript(script, crate::run).starts_with("error: "));
}

#[test]
fn recursion_may_be_deep_but_not_endless() {
    let sum = "fn sum(n) {\n if n == 0 { return 0 }\n return n + sum(n - 1)\n}\nprint(sum(5000))";
    let endless = "fn f() { f() }\nf()";
    check(&[(sum, "12502500"), (endless, "1:10: recursion is too deep, after 12500 calls")]);
}

#[test]
fn nothing_that_parses_overflows_the_stack() {
    check(&[(&format!("print({})", vec!["1"; 100_000].join("+")), "100000")]);
    for (open, close) in
        [("-", ""), ("1+(", ")"), ("\"\\(", ")\""), ("g(", ")"), ("if true {", "}")]
    {
        let nested = |depth| {
            let (open, close) = (open.repeat(depth), close.repeat(depth));
            format!("fn g(a) {{ }}\nfn f() {{ {open}f(){close} }}\nf()")
        };
        let report = on_large_stack(|| {
            let parse =
                |depth| parser::parse(&nested(depth)).map(drop).map_err(|mut all| all.remove(0));
            support::transcript(&nested(support::deepest(parse)), crate::run)
        });
        assert!(report.starts_with("error: recursion is too deep"), "{report}");
    }
}

fn check(cases: &[(&str, &str)]) {
    on_large_stack(|| support::check(crate::run, cases));
}
