//! The `script` language, into the example's tree. This parser has no error recovery to pay for.

pub(crate) mod actions;
#[expect(dead_code, reason = "this grammar makes no blank statements")]
#[path = "../../../../examples/script/ast.rs"]
pub(crate) mod ast;
#[path = "../../../src/script/checksum.rs"]
mod checksum;
pub(crate) mod lexer;

use contest::Contender::{LalrpopAscent, LalrpopTable, Logos};
use contest::Task::{Lex, Tree};
use contest::{Entry, Job};

use self::lexer::located;
use self::parsers::{ascent, table};
use crate::lexing::tally;

back_ends!(parsers, "script");

pub static ENTRIES: &[Entry] = &[
    Entry::new(Lex, Logos, |input| {
        Job::number(move || tally(located(input), |kind| kind as usize))
    }),
    Entry::new(Tree, LalrpopTable, |input| {
        Job::new(move || table::BodyParser::new().parse(located(input)).ok(), checksum::block)
    }),
    Entry::new(Tree, LalrpopAscent, |input| {
        Job::new(move || ascent::BodyParser::new().parse(located(input)).ok(), checksum::block)
    }),
];
