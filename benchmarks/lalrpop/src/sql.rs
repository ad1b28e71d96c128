//! SQL. The `sql` crate writes its lexer and its grammar.

use contest::Contender::{self, LalrpopAscent, LalrpopTable};
use contest::Task::{Fold, Lex, Prelexed};
use contest::{Entry, Job};

use self::parsers::{ascent, table};
use crate::lexing::{self, collect, lex, tokens};

back_ends!(parsers, "sql");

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

include!(concat!(env!("OUT_DIR"), "/sql_lexer.rs"));

impl lexing::Kind for Kind {}
