//! Chosen cases: messages, limits, and inputs that are awkward at scale.

use std::fmt::Write;

use lox_core::dfa::Role;
use lox_core::grammar::ModeId;
use lox_core::id::Id;
use simplelexer::{Lexer, MAX_MODE_DEPTH};

use crate::{compile, lex, random, try_compile};

/// Tokens are shown as `NAME(text)`, and errors as `{text: message}`, with `…` if incomplete.
#[track_caller]
fn check(rules: &str, cases: &[(&str, &str)]) {
    let compiled = compile(&format!("@lexer\n{rules}"));
    let machine = compiled.dfa.tables().machine();
    for (input, expected) in cases {
        let mut lexer = Lexer::new(&machine, input, Some(random::scan));
        let mut shown = Vec::new();
        loop {
            let found = lexer.advance();
            shown.push(match compiled.grammar.tokens.get(found) {
                Some(token) => format!("{}({})", token.name.text, lexer.text()),
                None if found == machine.token_count() => break,
                None => {
                    let more = if lexer.error().is_incomplete() { "…" } else { "" };
                    format!("{{{}{more}: {}}}", lexer.text(), lexer.error())
                }
            });
        }
        assert_eq!(shown.join(" "), *expected, "{input:?}");
        assert_eq!(lexer.advance(), machine.token_count());
        assert_eq!(lexer.span().range(), input.len()..input.len());
    }
}

#[test]
fn errors_say_what_went_wrong() {
    let rules = r#"
        STRING = '"' (~["\\\n] | '\\' ["n])* '"'
        AND = '&&'
        CLOSE = ')' @pop_mode
        @frag '/*' .*? '*/' @discard
        @frag '<<' ~[>]* '>>' @discard
        @frag [ \n]+ @discard"#;
    check(
        rules,
        &[
            ("? &&", "{?: unexpected character '?'} AND(&&)"),
            ("\u{1b}", "{\u{1b}: unexpected character '\\u{1b}'}"),
            ("& ", "{&: unexpected character '&'}"),
            ("\"ab", "{\"ab…: unterminated STRING}"),
            ("\"\n&&", "{\": unterminated STRING} AND(&&)"),
            (r#""a\&&"#, r#"{"a\: unexpected character '&' in STRING} AND(&&)"#),
            ("/* a *", "{/* a *…: unterminated comment}"),
            ("<< a", "{<< a…: unterminated text that starts with '<<'}"),
            (")", "{): unmatched ')': there is nothing to close}"),
            ("\u{feff}&&\u{feff}", "AND(&&) {\u{feff}: unexpected character '\\u{feff}'}"),
        ],
    );
    check("ANY = .", &[("\u{feff}", "ANY(\u{feff})")]);
}

#[test]
fn an_error_puts_the_modes_back() {
    let rules = r#"
        NAME = [a-z]+
        @frag '"' @push_mode(Text)
        @mode Text {
          STRING = '"' @pop_mode
          @frag [a-z]+
        }"#;
    check(
        rules,
        &[
            ("\"ab", "{\"ab…: unterminated STRING}"),
            (
                "\"a?b",
                "{\"a: unexpected character '?' in STRING} {?: unexpected character '?'} NAME(b)",
            ),
        ],
    );
}

#[test]
fn lazy_rules_match_as_in_perl() {
    check("TEXT = .+? @followed_by('{{')\nOPEN = '{{'", &[("a{b{{", "TEXT(a{b) OPEN({{)")]);
    check("NEVER = 'a'*?\nA = 'a'", &[("aa", "A(a) A(a)")]);
    check("SHORT = ('a' | 'ab') 'c'*?\nB = 'b'", &[("ab", "SHORT(a) B(b)")]);
}

#[test]
fn a_scanner_cannot_cause_a_panic() {
    let wrong = "the `@scan` function of A returned 1, which is past the end of the input or \
                 inside a character";
    check(
        "A = 'a' @scan(scan)\nREST = [bé]",
        &[
            ("a?", "A(a?)"),
            ("ab", "{a…: unterminated A} REST(b)"),
            ("a", &format!("{{a: {wrong}}}")),
            ("aé", &format!("{{a: {wrong}}} REST(é)")),
        ],
    );
    let compiled = compile("@lexer\nA = 'a' @scan(scan)");
    let machine = compiled.dfa.tables().machine();
    assert_eq!(Lexer::new(&machine, "a", None).advance(), machine.token_count() + 1);
}

#[test]
fn hundreds_of_tokens_and_classes_work() {
    let letters = || ('一'..).step_by(3).take(400).enumerate();
    let mut rules = String::new();
    letters().for_each(|(index, letter)| writeln!(rules, "T{index} = '{letter}'").unwrap());
    rules += "NOTE = '<' .*? '>' @followed_by('一')\nWORD = [\\p{Alphabetic}]{2}";
    letters().skip(399).for_each(|(_, last)| {
        let expected = format!("NOTE(<>{last}>) WORD(一{last}) T399({last})");
        check(&rules, &[(&format!("<>{last}>一{last}{last}"), &expected)]);
    });
}

/// In quadratic time, each of these would take many minutes.
#[test]
fn falling_back_takes_linear_time() {
    for (rules, piece, tokens) in [
        ("X = 'x'\nY = 'x'+ 'y'", "x", 1),
        ("X = 'x'\nY = 'xxx'+ 'y'", "x", 1),
        ("X = 'é'\nY = 'é'+ @followed_by('y')", "é", 1),
        ("SIGN = [/* ]\n@frag '/*' .*? '*/' @discard", "/* ", 3),
    ] {
        let compiled = compile(&format!("@lexer\n{rules}"));
        let found = lex(&compiled.dfa.tables().machine(), &piece.repeat(100_000));
        assert_eq!(found.len(), tokens * 100_000);
        assert!(found.iter().all(|(token, _)| *token == 0));
    }
}

#[test]
fn the_mode_stack_has_a_limit() {
    let compiled = compile("@lexer\nOPEN = '(' @push_mode()\nCLOSE = ')' @pop_mode");
    let machine = compiled.dfa.tables().machine();
    let input = "(".repeat(MAX_MODE_DEPTH + 1) + &")".repeat(MAX_MODE_DEPTH + 1);
    let mut lexer = Lexer::new(&machine, &input, None);
    for (token, is_too_deep) in [(0, true), (1, false)] {
        assert!((0..MAX_MODE_DEPTH).all(|_| lexer.advance() == token));
        assert_eq!(lexer.advance(), machine.token_count() + 1);
        assert_eq!(lexer.error().is_too_deep(), is_too_deep);
        assert_eq!(lexer.error().to_string().contains(&MAX_MODE_DEPTH.to_string()), is_too_deep);
    }
}

#[test]
fn diagnostics_name_the_rule() {
    for (rules, expected) in [
        ("ID = [a-z]+\nIF = 'if'", "`IF` can never match: `ID` hides it"),
        ("A = 'a'\nB = 'b'\nC = [ab]", "`C` can never match: `A` and `B` hide it"),
        ("ID = [a-z]+\n@frag 'rem' @discard", "a fragment can never match: `ID` hides it"),
        ("ID = [a-z]+\nIF = 'if'\nDO = 'do'", "`IF` and `DO` can never match: `ID` hides them"),
        (
            "ID = [a-z]\nA = 'a'\nB = 'b'\nC = 'c'",
            "`A` and 2 more can never match: `ID` hides them",
        ),
        ("A = 'a'*?", "`A` can never match"),
        ("IF = 'if'\nID = [a-z]+", ""),
        ("ID = [a-z]+\nIF = 'if'\n@frag '?' @emit(IF)", ""),
        ("ID = [a-z]+ @followed_by('(')\nIF = 'if'", ""),
        ("A = 'a'+ 'b'*\nBIG = [ab]* 'a' [ab]{24}\nC = 'c'", "`BIG` makes the lexer too big"),
    ] {
        let (_, diagnostics) = try_compile(&format!("@lexer\n{rules}"));
        let messages: Vec<_> = diagnostics.iter().map(|it| it.message.as_str()).collect();
        assert_eq!(messages.join("\n"), expected, "{rules}");
    }
}

#[test]
fn the_automaton_is_minimal_and_readable() {
    let compiled = compile("@lexer\nNAME = [a-c] [a-c_]* | [d-f]+");
    let dfa = &compiled.dfa;
    assert_eq!(dfa.states().count(), 3);
    let edges = dfa.edges(dfa.start(ModeId::new(0)));
    let characters: Vec<_> = edges.iter().map(|edge| edge.characters.clone()).collect();
    assert_eq!(characters, [['a'..='c'], ['d'..='f']]);
    assert_eq!(dfa.edges(edges[0].target)[0].characters, ['_'..='_', 'a'..='c']);
    let Role::Accept(rule) = dfa.role(edges[0].target) else { panic!("a name is accepted") };
    assert!(!rule.rule(&compiled.grammar).is_fragment);
}
