//! Rendering and listings, each through both lexers.

use crate::{render, support, tokens, variable};

#[test]
fn renders_text_variables_and_filters() {
    check_rendering(&[
        ("", ""),
        ("{{who}}{{ who }}", "WörldWörld"),
        ("{ a } {{ who | upper | truncate 2 }}}} {", "{ a } WÖ}} {"),
        ("[{{ who|lower|pad 7 }}] [{{\r\n sum | trim }}]", "[wörld  ] [1+1=2]"),
    ]);
}

#[test]
fn errors_are_at_their_place() {
    check_rendering(&[
        ("a {{ who | upper", "1:3: unclosed action, expected '}}'"),
        ("a {{ who }", "1:10: unexpected character '}'"),
        ("{{ }}", "1:4: unexpected '}}', expected ID"),
        ("{{ x }}", "1:4: `x` has no value: pass the argument `x=VALUE`"),
        ("{{ who | pad }}", "1:10: `pad` needs a width"),
        ("{{ who | trim 1 }}", "1:10: `trim` takes no width"),
        ("{{ who | pad 65536 }}", "1:14: a width is at most 65535"),
        (
            "{{ who | f }}",
            "1:10: `f` is not a filter, expected upper, lower, trim, pad or truncate",
        ),
    ]);
}

#[test]
fn a_run_of_text_is_one_token() {
    let action = "1:1 LEFT_META {{\n1:3 ID a\n1:4 PIPE |\n1:5 NUMBER 12\n1:7 RIGHT_META }}";
    let cases = [
        ("{{a|12}}", action),
        ("{a { b\n{", "1:1 TEXT {a { b\\n{"),
        ("{", "1:1 TEXT {"),
        ("a{b{{", "1:1 TEXT a{b\n1:4 LEFT_META {{\n1:4: unclosed action, expected '}}'"),
    ];
    for by_hand in [false, true] {
        support::check(
            |source, out| source.list_tokens(tokens(&source.text, by_hand), out),
            &cases,
        );
    }
}

#[test]
fn the_two_lexers_agree() {
    let pieces = ["{", "{{", "}", "}}", "|", " ", "\r\n", "a", "_", "7", "é", "\x1b"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let text: String = (0..random.usize(..12)).filter_map(|_| random.choice(pieces)).collect();
        let [generated, by_hand] = [false, true].map(|by_hand| {
            let comparable = |error: lox::Error| (error.span(), error.message().to_owned());
            tokens(&text, by_hand).map(|token| token.map_err(comparable)).collect::<Vec<_>>()
        });
        assert_eq!(generated, by_hand, "for {text:?}");
    }
}

fn check_rendering(cases: &[(&str, &str)]) {
    let operands = ["who=Wörld", "sum= 1+1=2 ", "./x=file"];
    let variables = || operands.iter().filter_map(|operand| variable(operand.as_ref())).collect();
    for by_hand in [false, true] {
        support::check(
            |source, out| render(source, tokens(&source.text, by_hand), variables(), out),
            cases,
        );
    }
}
