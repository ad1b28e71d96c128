//! What ends a stream early.

use std::error::Error;
use std::io;

use crate::{Awkward, reader, streamed};

#[test]
fn invalid_utf8_is_the_last_error_however_it_is_cut() {
    let cases: [(&[u8], usize, &str); 4] = [
        (b"\xff", 0, r"1:1: invalid UTF-8: \xff Io 0..1 false"),
        (b"a\n\xc3\xa9 \xe2\x82;", 2, r"2:3: invalid UTF-8: \xe2\x82 Io 5..7 false"),
        (b"; \"a\xe9\" ;", 1, r"1:5: invalid UTF-8: \xe9 Io 4..5 false"),
        (b";\xf0\x9f\xa6", 1, r"1:2: invalid UTF-8: \xf0\x9f\xa6 Io 1..4 false"),
    ];
    for (bytes, tokens, error) in cases {
        for len in 1..=bytes.len() {
            assert_eq!(streamed(reader(bytes.chunks(len).map(Ok)))[tokens..], [error]);
        }
    }
}

#[test]
fn a_failed_read_ends_a_parse_that_could_recover() {
    for before in ["a..\nb ", "a a\n; "] {
        let failure = io::Error::new(io::ErrorKind::TimedOut, "too slow");
        let reads = [Ok(before.as_bytes()), Err(failure), Ok(b"..")];
        let error = Awkward.parse_tokens(lox::stream(reader(reads))).unwrap_err();
        assert_eq!((error.kind(), error.to_string()), (lox::ErrorKind::Io, "2:3: too slow".into()));
        let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
        assert_eq!(source.kind(), io::ErrorKind::TimedOut);
    }
}

#[test]
fn a_syntax_error_has_the_line_and_column_of_its_token() {
    let parsed = Awkward.parse_tokens(lox::stream("a..\nb c..".as_bytes())).unwrap();
    assert!(parsed.starts_with("a@1:1 <2:3: unexpected "), "{parsed}");
}

struct Scanning;

#[lox::parser(grammar = "scan.lox")]
impl Scanning {
    fn raw(_: &str, rest: &str) -> Option<usize> {
        Some(rest.len())
    }
}

#[test]
fn a_grammar_with_a_scan_is_refused() {
    assert_eq!(Scanning::tokens("raw").count(), 1);
    let found: Vec<_> = lox::stream::<TokenKind>("raw".as_bytes()).collect();
    let [Err(error)] = &found[..] else { panic!("{found:?}") };
    assert!(error.message().starts_with("a grammar with `@scan` cannot be streamed"));
}
