//! The cases in `tests/conformance`, through `tokens`, `parse` and `parse_tokens`.

use toml::{Table, Value};

use crate::subject::*;

pub fn subjects() -> Vec<Subject> {
    lox_test_subjects::conformance!().into()
}

#[test]
fn every_case_gives_its_tokens_and_its_tree_or_error() {
    let mut checked = 0;
    for subject in subjects() {
        let path =
            format!("{}/tests/conformance/{}.toml", env!("CARGO_MANIFEST_DIR"), subject.name);
        let file: Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
        for case in file["case"].as_array().unwrap() {
            check(&subject, case);
            checked += 1;
        }
    }
    assert!(checked > 300);
}

fn check(subject: &Subject, case: &Value) {
    let input = case["input"].as_str().unwrap();
    let context = format!("{}: {input:?}", subject.name);
    let strings = |key| {
        case.get(key).map(|list| {
            list.as_array()
                .unwrap()
                .iter()
                .map(|item| item.as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        })
    };
    let error_at = case.get("error_at").map(|offset| offset.as_integer().unwrap() as usize);

    let lexed = (subject.tokens)(input);
    if let Some(wanted) = strings("tokens") {
        let tokens = lexed.iter().map_while(|token| token.as_ref().ok());
        assert_eq!(
            tokens
                .map(|token| format!("{} {:?}", token.kind, token.span.range()))
                .collect::<Vec<_>>(),
            wanted,
            "{context}"
        );
    }
    let Some([parse, parse_tokens]) = subject.parsers.first() else {
        let error = lexed.iter().find_map(|token| token.as_ref().err());
        return assert_eq!(error.map(|error| error.span().start), error_at, "{context}");
    };

    let result = parse(input);
    assert_eq!(result.as_deref().ok(), case.get("tree").and_then(Value::as_str), "{context}");
    assert_eq!(result.as_ref().err().map(|error| error.span().start), error_at, "{context}");
    assert_eq!(parse_tokens(input).ok(), result.clone().ok(), "{context}");
    if let Some(mut wanted) = strings("expected") {
        wanted.sort();
        for error in [result.unwrap_err(), parse_tokens(input).unwrap_err()] {
            let mut expected: Vec<&str> = error.expected().collect();
            expected.sort();
            assert_eq!(expected, wanted, "{context}");
        }
    }
}
