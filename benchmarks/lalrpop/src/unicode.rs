//! Text that is mostly not ASCII, with Unicode identifiers.

use contest::Contender::{self, LalrpopAscent, LalrpopTable};
use contest::Task::{Fold, Lex};
use contest::{Entry, Job};
use logos::Logos;

use self::parsers::{ascent, table};
use crate::lexing::{self, lex, tokens};

back_ends!(parsers, "unicode");

pub static ENTRIES: &[Entry] = &[
    Entry::new(Lex, Contender::Logos, |input| lex(input, |kind: Kind| kind as usize)),
    Entry::new(Fold, LalrpopTable, |input| {
        Job::number(move || table::GlossaryParser::new().parse(tokens(input)).ok())
    }),
    Entry::new(Fold, LalrpopAscent, |input| {
        Job::number(move || ascent::GlossaryParser::new().parse(tokens(input)).ok())
    }),
];

#[derive(Clone, Copy, Debug, Logos)]
#[logos(utf8 = false, skip br"[ \t\r\n]+")]
pub enum Kind {
    #[token("=")]
    Equals,
    #[token(";")]
    Semicolon,
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Name,
    #[regex("«[^»]*»")]
    Quotation,
}

impl lexing::Kind for Kind {}
