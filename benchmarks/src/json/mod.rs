//! JSON: plain, with `@error` productions, and with strings lexed in a mode.

mod fold;
mod tree;

use contest::Contender::{Lox, LoxModes, LoxRecovering, LoxStream};
use contest::Task::{Fold, Lex, Prelexed, Tree};
use contest::json::checksum;
use contest::{Entry, Job, Language};
use harness::Contest;

use crate::entries::{collect, lex, reader, stream};

pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::json::ENTRIES, peers::JSON].concat();
    let grammar = &["src/json/tokens.lox", "src/json/string.lox", "src/json/fold.lox"];
    Contest { language: Language::Json, grammar, entries }
}

const OURS: &[Entry] = &[
    Entry::new(Lex, Lox, |input| lex(input, fold::plain::Parser::tokens, |kind| kind as usize)),
    Entry::new(Lex, LoxModes, |input| {
        lex(input, fold::modes::Parser::tokens, |kind| kind as usize)
    }),
    Entry::new(Lex, LoxStream, |input| stream(input, |kind: fold::plain::TokenKind| kind as usize)),
    Entry::new(Fold, LoxStream, |input| {
        Job::number(move || fold::owned::Parser.parse_tokens(lox::stream(reader(input))).ok())
    }),
    Entry::new(Fold, Lox, |input| Job::number(move || fold::plain::Parser.parse(input).ok())),
    Entry::new(Fold, LoxModes, |input| Job::number(move || fold::modes::Parser.parse(input).ok())),
    Entry::new(Fold, LoxRecovering, |input| {
        Job::number(move || fold::recovering::Parser.parse(input).ok())
    }),
    Entry::new(Tree, Lox, |input| {
        Job::new(move || tree::plain::Parser.parse(input).ok(), checksum)
    }),
    Entry::new(Tree, LoxModes, |input| {
        Job::new(move || tree::modes::Parser.parse(input).ok(), checksum)
    }),
    Entry::new(Tree, LoxRecovering, |input| {
        Job::new(move || tree::recovering::Parser.parse(input).ok(), checksum)
    }),
    Entry::new(Prelexed, Lox, |input| {
        let tokens = collect(fold::plain::Parser::tokens(input));
        Job::number(move || fold::plain::Parser.parse_tokens(tokens.iter().copied().map(Ok)).ok())
    }),
];
