//! The cases that generated code is held to give the same results through the command.

use std::fs;

use lox::simplelexer::Locator;
use toml::{Table, Value};

use crate::{Outcome, conformance_grammars, lox};

#[test]
fn every_case_gives_its_tokens_and_its_tree_or_error() {
    for path in conformance_grammars() {
        let file: Table = fs::read_to_string(path.with_extension("toml")).unwrap().parse().unwrap();
        let has_parser = fs::read_to_string(&path).unwrap().contains("@parser");
        for case in file["case"].as_array().unwrap() {
            check(path.to_str().unwrap(), has_parser, case);
        }
    }
}

fn check(grammar: &str, has_parser: bool, case: &Value) {
    let input = case["input"].as_str().unwrap();
    let context = format!("{grammar}: {input:?}");
    let strings = |key| {
        Some(
            case.get(key)?
                .as_array()?
                .iter()
                .map(|item| item.as_str().unwrap())
                .collect::<Vec<_>>(),
        )
    };
    let mut outcome = lox(&["tokens", grammar, "--format", "json"], input);
    if let Some(wanted) = strings("tokens") {
        assert_eq!(tokens_before_any_error(&outcome), wanted, "{context}");
    }
    if has_parser {
        outcome = lox(&["parse", grammar], input);
        let tree = case.get("tree").and_then(Value::as_str);
        assert_eq!(outcome.out.strip_suffix('\n'), tree, "{context}");
    }

    let error_at = case.get("error_at").and_then(Value::as_integer);
    let has_recovered = has_parser && outcome.out.replace("\"!\"", "").contains(" !");
    assert_eq!(outcome.code, i32::from(error_at.is_some() || has_recovered), "{context}");
    if let Some(offset) = error_at {
        let position = Locator::default().locate(input, offset.try_into().unwrap());
        let places = error_places(&outcome);
        let fatal = if has_parser { places.last() } else { places.first() };
        assert_eq!(fatal, Some(&[position.line as u64, position.column as u64]), "{context}");
    }
    if let Some(mut wanted) = strings("expected") {
        let line = outcome.err.lines().rfind(|line| line.starts_with("error: ")).unwrap();
        let listed = line.split_once(", expected ").unwrap().1.replace(" or ", ", ");
        let mut expected: Vec<_> = listed.split(", ").collect();
        expected.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(expected, wanted, "{context}");
    }
}

fn tokens_before_any_error(outcome: &Outcome) -> Vec<String> {
    let first_error = error_places(outcome).first().copied().unwrap_or([u64::MAX; 2]);
    let json = outcome.json();
    let tokens = json.as_array().unwrap().iter();
    tokens
        .filter(|token| ["line", "column"].map(|key| token[key].as_u64().unwrap()) < first_error)
        .map(|token| {
            format!("{} {}..{}", token["kind"].as_str().unwrap(), token["start"], token["end"])
        })
        .collect()
}

fn error_places(outcome: &Outcome) -> Vec<[u64; 2]> {
    let places =
        outcome.err.lines().filter_map(|line| line.split_once("--> <stdin>:")?.1.split_once(':'));
    places.map(|(line, column)| [line, column].map(|number| number.parse().unwrap())).collect()
}
