//! The same grammar always expands to the same code, however its file was saved.

use lox_core::attribute::{GrammarFile, expand};

const SOURCE: &str = include_str!("../../examples/script/parser.rs");
const GRAMMAR: &str = include_str!("../../examples/script/script.lox");

fn expansion(grammar: &str) -> String {
    let start = SOURCE.find("#[lox::parser").unwrap();
    let (_, item) = SOURCE[start..].split_once('\n').unwrap();
    let item = format!("{}\n}}", item.split_once("\n}").unwrap().0);
    let arguments = r#"grammar = "script.lox""#.parse().unwrap();
    let open = |name: &str, _| {
        Ok(GrammarFile { path: name.into(), name: name.to_owned(), text: grammar.to_owned() })
    };
    expand(arguments, item.parse().unwrap(), &open).to_string()
}

#[test]
fn runs_line_ends_and_a_byte_order_mark_make_no_difference() {
    let plain = GRAMMAR.replace("\r\n", "\n");
    let expected = expansion(&plain);
    assert!(!expected.contains("compile_error"));
    // Each hash map has a seed of its own, so one process is enough to show a dependence on order.
    let saved_on_windows = format!("\u{feff}{}", plain.trim_end().replace('\n', "\r\n"));
    for copy in [&plain, &saved_on_windows] {
        assert!(expansion(copy) == expected);
    }
}
