//! Pins what rustc prints for each misuse of the attribute.
//!
//! Run with `TRYBUILD=overwrite` to write the `.stderr` files anew, and then read the diff.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The cases that make several mistakes on purpose, and how many.
const SEVERAL_MISTAKES: [(&str, usize); 2] =
    [("independent_mistakes", 4), ("signatures_to_paste", 3)];

#[test]
fn every_case_prints_what_is_recorded() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}

#[test]
fn one_mistake_gives_one_message() {
    for (path, printed) in files("cases", "stderr") {
        let several = SEVERAL_MISTAKES.iter().find(|(name, _)| path.file_stem().unwrap() == *name);
        let is_title = |line: &&str| line.starts_with("error") || line.starts_with("warning");
        let expected = several.map_or(1, |&(_, count)| count);
        assert_eq!(printed.lines().filter(is_title).count(), expected, "in {}", path.display());
    }
}

#[test]
fn the_manual_lists_exactly_the_codes_in_use() {
    let manual = include_str!("../../docs/attribute-errors.md");
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let listed: BTreeSet<&str> =
        rows.map(|(cell, _)| cell).filter(|cell| !cell.contains(' ')).collect();

    let folders = ["../lox-core/src/actions", "../lox-core/src/attribute", "../lox-macros/src"];
    let sources: Vec<_> = folders.iter().flat_map(|folder| files(folder, "rs")).collect();
    let reading = include_str!("../../lox-core/src/source.rs");
    let texts = sources.iter().map(|(_, source)| source.as_str()).chain([reading]);
    let calls = texts.flat_map(|source| source.split("Diagnostic::error(").skip(1));
    let used: BTreeSet<&str> = calls.filter_map(|call| call.split('"').nth(1)).collect();
    assert_eq!(listed, used);
}

/// The case `signatures_to_paste`, with what its messages suggest.
mod pasted {
    #![allow(unused_variables)]

    struct Parser;

    #[rustfmt::skip]
    #[lox::parser(grammar = "cases/signatures_to_paste.lox")]
    impl Parser {
        fn on_value__word<'s>(word: Token<'s>) -> &'s str { word.text() }
        fn on_file(&mut self, line: ()) {}
        fn on_line__type<'s>(&mut self, type_: Token<'s>, values: Vec<&'s str>, word: Option<(Token<'s>, Token<'s>)>) {}
        fn on_line__error(&mut self, error: lox::Error, comma: Token) {}
        fn on_value__quoted<'s>(&mut self, comma1: Token<'s>, word: Token<'s>, comma2: Token<'s>) -> &'s str { word.text() }
    }

    #[test]
    fn the_suggested_signatures_compile() {
        let printed = include_str!("../cases/signatures_to_paste.stderr");
        let suggested = printed.lines().map(str::trim).filter(|line| line.starts_with("fn "));
        let signatures: Vec<_> = suggested.filter_map(|line| line.split(" {").next()).collect();
        assert_eq!(signatures.len(), 4);
        for signature in signatures {
            assert!(include_str!("ui.rs").contains(signature), "not pasted: {signature}");
        }
        assert!(Parser.parse("type1,2").is_err());
    }
}

/// The path and text of each file in a folder that has the extension.
fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!found.is_empty(), "no .{extension} files in {}", folder.display());
    found
}
