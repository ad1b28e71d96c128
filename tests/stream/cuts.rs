//! Where the input is cut makes no difference.

use std::io::{self, BufReader};

use lox::simplelexer::Locator;

use crate::{Awkward, TokenKind, describe_error, random_text, reader, streamed};

const PIECES: &str =
    "x|xxxxxxxxxxxxxxxxxxxx|y|a|é|(|🦀|(🦀|.|1|;|\"|{|}|/*|*/| |\n|\r\n|\u{feff}|€";

fn lexed_whole(text: &str) -> Vec<String> {
    let mut locator = Locator::default();
    let described = Awkward::tokens(text).map(|found| match found {
        Ok(token) => {
            let position = locator.locate(text, token.span().start);
            format!("{position} {:?} {:?} {}", token.kind(), token.span(), token.text())
        }
        Err(error) => describe_error(&error),
    });
    described.collect()
}

#[test]
fn any_cuts_give_what_tokens_gives() {
    let pieces: Vec<_> = PIECES.split('|').collect();
    for seed in 0..2000 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let text = random_text(random, &pieces, 40);
        let (mut rest, mut reads) = (text.as_bytes(), Vec::new());
        let longest = random.usize(1..20);
        while !rest.is_empty() {
            let len = random.usize(1..=longest).min(rest.len());
            reads.push(Ok(rest.split_off(..len).unwrap()));
            reads.extend(random.bool().then(|| Err(io::ErrorKind::Interrupted.into())));
        }
        assert_eq!(streamed(reader(reads)), lexed_whole(&text), "seed {seed}: {text:?}");
    }
}

#[test]
fn a_slice_longer_than_the_buffer_is_read_in_parts() {
    let text = "é🦀 \"€\"\r\n".repeat(10_000);
    assert!(streamed(text.as_bytes()) == lexed_whole(&text));
}

/// Lexing again from the token's start at each byte would take hours.
#[test]
fn a_long_token_may_come_a_byte_at_a_time() {
    let text = format!("; \"{}\"", "é".repeat(250_000));
    let mut tokens = lox::stream::<TokenKind>(BufReader::with_capacity(1, text.as_bytes()));
    assert!(tokens.nth(1).unwrap().unwrap().text() == &text[2..]);
}

#[test]
fn nothing_is_read_that_is_not_needed() {
    for (text, decided) in [("a;", 2), ("a \"b\"", 2), ("1..", 2), ("1.", 0), ("€", 1), ("a(", 0)]
    {
        let reads = [Ok(text.as_bytes()), Err(io::Error::other("blocked"))];
        let found = streamed(reader(reads));
        assert_eq!(found.iter().position(|item| item.contains("blocked")), Some(decided), "{text}");
    }
}

#[test]
fn a_stream_is_parsed_with_recovery() {
    let parsed = Awkward.parse_tokens(lox::stream("a;;..\n€ ..\n é..".as_bytes()));
    assert_eq!(parsed.unwrap(), "a@1:1 <2:1: unexpected character '€'> é@3:2");
}
