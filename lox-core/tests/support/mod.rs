//! Test cases that are kept in files.

use std::path::{Path, PathBuf};

/// The path and text of each file under a folder of this package that has the extension.
pub fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|found| found == extension) {
            let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            found.push((path, text));
        }
    }
    assert!(!found.is_empty(), "no .{extension} files in {folder}");
    found.sort();
    found
}

/// Checks each case in a folder: a line `=== title`, an input, a line `--- codes` and messages.
/// Given the input, `run` returns the codes and messages.
///
/// Run with `LOX_BLESS=1` to write those anew, and then read the diff.
pub fn check_recorded(folder: &str, run: fn(&str) -> (Vec<&'static str>, String)) {
    let rerun = |case: &&str| {
        let (title, rest) = case.split_once('\n').unwrap();
        let input = rest.split("\n--- ").next().unwrap().trim_end();
        let (codes, messages) = run(input);
        assert!(!codes.is_empty(), "no message for: {title}");
        format!("{title}\n{input}\n--- {}\n{messages}\n", codes.join(" "))
    };
    for (path, recorded) in files(folder, "txt") {
        let cases: Vec<_> = recorded.split("=== ").skip(1).collect();
        let actual: Vec<_> = cases.iter().map(rerun).collect();
        if std::env::var_os("LOX_BLESS").is_some() {
            std::fs::write(path, format!("=== {}", actual.join("=== "))).unwrap();
            continue;
        }
        for (recorded, actual) in cases.iter().zip(&actual) {
            assert!(recorded.trim_end() == actual.trim_end(), "was:\n{recorded}\nis:\n{actual}");
        }
    }
}
