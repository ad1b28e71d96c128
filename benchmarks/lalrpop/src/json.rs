//! JSON. Counting reads no text, so its tokens are bare kinds.

use contest::Contender::{self, LalrpopAscent, LalrpopTable};
use contest::Task::{Fold, Lex, Prelexed, Tree};
use contest::json::checksum;
use contest::{Entry, Job};
use logos::Logos;

use crate::lexing::{self, collect, lex, tokens};

back_ends!(json_fold, "json_fold");
back_ends!(json_tree, "json_tree");

pub static ENTRIES: &[Entry] = &[
    Entry::new(Lex, Contender::Logos, |input| lex(input, |kind: Kind| kind as usize)),
    Entry::new(Fold, LalrpopTable, |input| {
        let parser = json_fold::table::ValueParser::new();
        Job::number(move || parser.parse(Kind::lexer(input.as_bytes())).ok())
    }),
    Entry::new(Fold, LalrpopAscent, |input| {
        let parser = json_fold::ascent::ValueParser::new();
        Job::number(move || parser.parse(Kind::lexer(input.as_bytes())).ok())
    }),
    Entry::new(Tree, LalrpopTable, |input| {
        let parser = json_tree::table::ValueParser::new();
        Job::new(move || parser.parse(tokens(input)).ok(), checksum)
    }),
    Entry::new(Tree, LalrpopAscent, |input| {
        let parser = json_tree::ascent::ValueParser::new();
        Job::new(move || parser.parse(tokens(input)).ok(), checksum)
    }),
    Entry::new(Prelexed, LalrpopTable, |input| {
        let parser = json_fold::table::ValueParser::new();
        let tokens = collect(Kind::lexer(input.as_bytes()));
        Job::number(move || parser.parse(tokens.iter().copied()).ok())
    }),
];

#[derive(Clone, Copy, Debug, Logos)]
#[logos(utf8 = false, skip br"[ \t\r\n]+")]
pub enum Kind {
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("null")]
    Null,
    #[regex(br"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")]
    Number,
    #[regex(br#""([^"\\\x00-\x1F]|\\(["\\/bfnrt]|u[0-9a-fA-F]{4}))*""#)]
    String,
}

impl lexing::Kind for Kind {}
