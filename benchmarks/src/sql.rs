//! SQL, on the table engine. The `sql` crate holds its grammar and writes its actions.

use contest::Contender::{Lox, LoxStream};
use contest::Task::{Fold, Lex, Prelexed};
use contest::{Entry, Job, Language};
use harness::Contest;

use crate::entries::{collect, lex, stream};

pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::sql::ENTRIES].concat();
    Contest { language: Language::Sql, grammar: &["sql/sql.lox"], entries }
}

const OURS: &[Entry] = &[
    Entry::new(Lex, Lox, |input| lex(input, Parser::tokens, |kind| kind as usize)),
    Entry::new(Lex, LoxStream, |input| stream(input, |kind: TokenKind| kind as usize)),
    Entry::new(Fold, Lox, |input| Job::number(move || Parser.parse(input).ok())),
    Entry::new(Prelexed, Lox, |input| {
        let tokens = collect(Parser::tokens(input));
        Job::number(move || Parser.parse_tokens(tokens.iter().copied().map(Ok)).ok())
    }),
];

struct Parser;

include!(concat!(env!("OUT_DIR"), "/sql.rs"));
