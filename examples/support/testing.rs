//! What the examples' tests share.

use std::io::Write;

use super::{Failure, Source};

/// Runs `job` on the input of each case, and compares what comes out, less the last line end. Each
/// rendered error is shortened to a line, `LINE:COL: message`.
pub fn check(job: impl Fn(&Source, &mut dyn Write) -> Result<(), Failure>, cases: &[(&str, &str)]) {
    for &(input, expected) in cases {
        let (mut actual, report) = outcome(input, &job);
        let messages = report.lines().filter_map(|line| line.strip_prefix("error: "));
        let places = report.lines().filter_map(|line| line.trim().strip_prefix("--> test:"));
        actual.extend(places.zip(messages).map(|(place, message)| format!("{place}: {message}\n")));
        assert_eq!(actual.strip_suffix('\n').unwrap_or(&actual), expected, "for {input:?}");
    }
}

/// All that `job` writes for `text`, and then the report of its failure.
pub fn transcript(
    text: &str,
    job: impl FnOnce(&Source, &mut dyn Write) -> Result<(), Failure>,
) -> String {
    let (out, report) = outcome(text, job);
    out + &report
}

/// The greatest depth of nesting that `parse` does not refuse as too deep.
pub fn deepest(parse: impl Fn(usize) -> Result<(), lox::Error>) -> usize {
    let depths: Vec<usize> = (1..10_000).collect();
    let deepest = depths.partition_point(|&depth| parse(depth).is_ok());
    assert_eq!(parse(deepest + 1).unwrap_err().kind(), lox::ErrorKind::TooDeep);
    deepest
}

fn outcome(
    text: &str,
    job: impl FnOnce(&Source, &mut dyn Write) -> Result<(), Failure>,
) -> (String, String) {
    let mut out = Vec::new();
    let report = job(&Source::new("test", text), &mut out).err().map(|failure| failure.to_string());
    (String::from_utf8(out).unwrap(), report.unwrap_or_default())
}
