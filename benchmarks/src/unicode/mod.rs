//! Text that is mostly not ASCII, with Unicode identifiers.

use contest::Contender::{Lox, LoxStream};
use contest::Task::{Fold, Lex};
use contest::{Entry, Job, Language, mix, unicode};
use harness::Contest;

use crate::entries::{lex, stream};

pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::unicode::ENTRIES].concat();
    Contest { language: Language::Unicode, grammar: &["src/unicode/unicode.lox"], entries }
}

const OURS: &[Entry] = &[
    Entry::new(Lex, Lox, |input| lex(input, Parser::tokens, |kind| kind as usize)),
    Entry::new(Lex, LoxStream, |input| stream(input, |kind: TokenKind| kind as usize)),
    Entry::new(Fold, Lox, |input| Job::number(move || Parser.parse(input).ok())),
];

struct Parser;

#[lox::parser(grammar = "unicode.lox")]
impl Parser {
    fn on_glossary__empty() -> u64 {
        0
    }
    fn on_glossary__entry(before: u64, name: Token, _: Token, items: u64, _: Token) -> u64 {
        mix(before ^ unicode::word(name.text()), items)
    }
    fn on_items__first(item: u64) -> u64 {
        item
    }
    fn on_items__next(before: u64, item: u64) -> u64 {
        mix(before, item)
    }
    fn on_item__word(word: Token) -> u64 {
        unicode::word(word.text())
    }
    fn on_item__quotation(quotation: Token) -> u64 {
        unicode::quotation(quotation.text())
    }
}
