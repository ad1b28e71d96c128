//! Lua, with the tree or the error that it gives.

use bumpalo::Bump;

use crate::outline;
use crate::parser::Parser;
use crate::support::transcript;

/// The outline on one line, without its outermost block; or else the error.
fn parse(text: &str) -> Result<String, lox::Error> {
    let arena = Bump::new();
    let mut tree = String::new();
    let mut previous = 1;
    for (depth, line) in outline::lines(Parser { arena: &arena }.parse(text)?).skip(1) {
        tree += &if depth > previous { "(".into() } else { ")".repeat(previous - depth) + " " };
        tree += &line.label;
        previous = depth;
    }
    Ok(tree.trim_start().to_owned() + &")".repeat(previous - 1))
}

/// An expected error may be only the start of one.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        match parse(text) {
            Ok(tree) => assert_eq!(tree, *expected, "{text}"),
            Err(error) => assert!(
                !expected.is_empty() && error.to_string().starts_with(expected),
                "{text}: {error}"
            ),
        }
    }
}

#[track_caller]
fn check_literals(valid: &[&str], invalid: &[&str]) {
    for literal in valid {
        let shown = lox::simplelexer::Escaped(literal);
        check(&[(&format!("return {literal}"), &format!("return({shown})"))]);
    }
    for literal in invalid {
        // In a place where a literal that was cut in two could still parse.
        let error = parse(&format!("x={literal}()")).expect_err(literal);
        assert_eq!(error.span().start, 2, "{literal}: {error}");
    }
}

fn run(text: &str) -> String {
    transcript(text, |source, out| crate::check(source, true, out))
}

#[test]
fn statements() {
    check(&[
        ("", ""),
        ("; ::a:: goto a break", "empty label(a) goto(a) break"),
        ("a, b.c, d[1] = 1, ...", "assign(targets(a member(b c) index(d 1)) values(1 ...))"),
        ("do return; end", "do(block(return))"),
        ("while a do end repeat until b", "while(a block) repeat(block b)"),
        ("if a then elseif b then ; else end", "if(branch(a block) branch(b block(empty)) block)"),
        ("for i = 1, 2, 3 do end", "for(i range(1 2 3) block)"),
        ("for k, v in a, b do end", "for(names(k v) in(a b) block)"),
        ("function a.b:c(d, ...) end", "function(path(a b) method(c) parameters(d ...) block)"),
        ("local function f(...) end", "local function(f parameters(...) block)"),
        ("local a <const>, b <close>, c = nil", "local(names(const(a) close(b) c) values(nil))"),
        ("local a <other>", "1:10: unknown attribute"),
        ("return 1 x = 2", "1:10: unexpected"),
        ("a.b", "1:4: unexpected end of input"),
        ("f() = 1", "1:5: unexpected '='"),
        ("(a) = 1", "1:5: unexpected '='"),
        ("function f(a,) end", "1:14: unexpected ')'"),
    ]);
}

#[test]
fn expressions() {
    check(&[
        ("return a or b and c < d | e", "return(Or(a And(b Less(c BitOr(d e)))))"),
        ("return a ~ b & c << d .. e", "return(BitXor(a BitAnd(b ShiftLeft(c Concat(d e)))))"),
        ("return a .. b .. c + d // e", "return(Concat(a Concat(b Add(c FloorDivide(d e)))))"),
        ("return a - b - c", "return(Subtract(Subtract(a b) c))"),
        (
            "return -a ^ ~b ^ c * #d",
            "return(Multiply(Negate(Power(a BitNot(Power(b c)))) Length(d)))",
        ),
        ("return not true == false", "return(Equal(Not(true) false))"),
        ("return {a, b = 1; [c] = 2,}, {}", "return(table(a named(b 1) indexed(c 2)) table)"),
        ("return function() end", "return(function(parameters block))"),
        ("a:b'c'{}[[d]]", "evaluate(call(call(call(a method(b) 'c') table) [[d]]))"),
        ("return {,}", "1:9: unexpected ','"),
    ]);
}

#[test]
fn a_parenthesis_continues_a_call_if_it_can() {
    check(&[
        ("a = b\n(c)()", "assign(targets(a) values(call(call(b c))))"),
        ("a()\n(b)()", "evaluate(call(call(call(a) b)))"),
        ("a();\n(b)()", "evaluate(call(a)) empty evaluate(call(parenthesized(b)))"),
        ("a = 1\n(b)()", "assign(targets(a) values(1)) evaluate(call(parenthesized(b)))"),
    ]);
}

#[test]
fn numerals() {
    check_literals(
        &["3", "3.", ".5", "3.5e-2", "3.E+2", "0xA", "0X.8p1", "0xa.", "0x1P-2", "0xe"],
        &["3x", "0x", "0x.", "1..2", "1e", "1e+", "1e+5x", "0x1p", "0xfg", "1_0", ".5.", "1.2.3"],
    );
    check(&[("return 0xe+1, 1 ..2", "return(Add(0xe 1) Concat(1 2))")]);
}

#[test]
fn strings() {
    check_literals(
        &[
            r#""\a\b\f\n\r\t\v\\\"\'é'""#,
            r"'\0\12\255\2555\1a\1\1\xfF'",
            r"'\u{0}\u{7FFFFFFF}\u{000000000041}'",
            "'a\\z \r\n\t b\\z1'",
            "'a\\\nb\\\r\nc\\\n\rd\\\re'",
            "[[a]=]\n]]",
            "[==[]]]=]]===]]==]",
        ],
        &[
            r"'\256'",
            r"'\300'",
            r"'\q'",
            r"'\x1'",
            r"'\u{}'",
            r"'\u{80000000}'",
            r"'\u41'",
            "'a\nb'",
            "'a\rb'",
            "'a\\\n\nb'",
            "'a",
            "[[a]",
            "[=[a]]",
        ],
    );
}

#[test]
fn comments() {
    check(&[
        ("--[[a]] ; --[==[\n]]\n]==] ; --", "empty empty"),
        ("--[a ;\n; --[== ;\r; ---[[\r\n; --[", "empty empty empty"),
        ("; --[[ a", "1:3: unterminated comment"),
        ("x = [[ a", "1:5: unterminated long string"),
    ]);
}

#[test]
fn the_outline_has_spans_that_a_first_line_does_not_shift() {
    let outline = "\
block
  return @8..21
    Add @15..21
      Negate @15..17
        a @16..17
      1 @20..21
";
    assert_eq!(run("\u{feff}#!é [[\nreturn -a + 1"), outline);
    assert_eq!(run("#"), "block\n");
    assert!(run("\n#!lua").starts_with("error: unexpected '#'"));
}

#[test]
fn deep_trees_need_no_stack() {
    for link in ["+1", "()"] {
        let outline = run(&format!("return f{}", link.repeat(100_000)));
        assert!(outline.contains(" [100002] f @7..8\n"));
    }
    assert!(
        run(&format!("return {}{}", "{".repeat(1_000), "}".repeat(1_000))).starts_with("block")
    );
    assert!(run(&format!("return {}", "(".repeat(100_000))).contains("max_depth"));
}
