//! The expansion itself, without rustc.

use lox_core::attribute::{GrammarFile, expand};

const SOURCE: &str = include_str!("../../examples/script/parser.rs");
const GRAMMAR: &str = include_str!("../../examples/script/script.lox");

fn expansion(grammar: &str, item: &str) -> String {
    let arguments = r#"grammar = "test.lox""#.parse().unwrap();
    let open = |name: &str, _| {
        Ok(GrammarFile { path: name.into(), name: name.to_owned(), text: grammar.to_owned() })
    };
    expand(arguments, item.parse().unwrap(), &open).to_string()
}

#[test]
fn runs_line_ends_and_a_byte_order_mark_make_no_difference() {
    let start = SOURCE.find("#[lox::parser").unwrap();
    let (_, item) = SOURCE[start..].split_once('\n').unwrap();
    let item = format!("{}\n}}", item.split_once("\n}").unwrap().0);
    let plain = GRAMMAR.replace("\r\n", "\n");
    let expected = expansion(&plain, &item);
    assert!(!expected.contains("compile_error"));
    // Each hash map has a seed of its own, so one process is enough to show a dependence on order.
    let saved_on_windows = format!("\u{feff}{}", plain.trim_end().replace('\n', "\r\n"));
    for copy in [&plain, &saved_on_windows] {
        assert!(expansion(copy, &item) == expected);
    }
}

/// An editor expands the attribute after every keystroke.
#[test]
fn a_block_with_any_run_of_words_missing_keeps_its_other_methods() {
    let signature = "pub fn on_word < 's : 'a , T > ( & mut self , # [span] s : Span , \
                     t : Token < 's > ) -> Result < & 'a [u8;1] , T > where T : Copy {}";
    let words: Vec<&str> = signature.split(' ').collect();
    let is_bracket = |word: &&str| ["(", ")"].contains(word);
    for start in 0..words.len() {
        for end in [start + 1, words.len()] {
            let brackets = words[start..end].iter().copied().filter(is_bracket);
            let kept =
                words[..start].iter().copied().chain(brackets).chain(words[end..].iter().copied());
            let half_typed = kept.collect::<Vec<_>>().join(" ");
            let item = format!("impl<'a> P<'a> {{ {half_typed} fn on_words(_: Vec<Token>) {{}} }}");
            let code = expansion(include_str!("grammars/words.lox"), &item);
            assert!(code.contains("fn on_words") && code.contains("pub fn parse"), "{half_typed}");
        }
    }
}
