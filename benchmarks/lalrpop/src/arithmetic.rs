//! Arithmetic.

use contest::Contender::{self, LalrpopAscent, LalrpopTable};
use contest::Task::{Fold, Lex, Prelexed};
use contest::{Entry, Job};
use logos::Logos;

use self::parsers::{ascent, table};
use crate::lexing::{self, collect, lex, tokens};

back_ends!(parsers, "arithmetic");

pub static ENTRIES: &[Entry] = &[
    Entry::new(Lex, Contender::Logos, |input| lex(input, |kind: Kind| kind as usize)),
    Entry::new(Fold, LalrpopTable, |input| {
        Job::number(move || table::ProgramParser::new().parse(tokens(input)).ok())
    }),
    Entry::new(Fold, LalrpopAscent, |input| {
        Job::number(move || ascent::ProgramParser::new().parse(tokens(input)).ok())
    }),
    Entry::new(Prelexed, LalrpopTable, |input| {
        let tokens = collect(tokens(input));
        Job::number(move || table::ProgramParser::new().parse(tokens.iter().copied()).ok())
    }),
];

#[derive(Clone, Copy, Debug, Logos)]
#[logos(utf8 = false, skip br"[ \t\r\n]+")]
pub enum Kind {
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(";")]
    Semicolon,
    #[regex(b"[0-9]+")]
    Number,
}

impl lexing::Kind for Kind {}
