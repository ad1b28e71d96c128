//! Lua, into the example's tree.

pub(crate) mod actions;
#[path = "../../../../examples/lua/ast.rs"]
pub(crate) mod ast;
#[path = "../../../src/lua/checksum.rs"]
mod checksum;
pub(crate) mod lexer;

use bumpalo::Bump;
use contest::Contender::{LalrpopAscent, LalrpopTable, Logos};
use contest::Task::{Lex, Prelexed, Tree};
use contest::{Entry, Job};

use self::lexer::Kind;
use self::parsers::{ascent, table};
use crate::lexing::{collect, lex, located};

back_ends!(parsers, "lua");

pub static ENTRIES: &[Entry] = &[
    Entry::new(Lex, Logos, |input| lex(input, |kind: Kind| kind as usize)),
    Entry::new(Tree, LalrpopTable, |input| {
        Job::lending(move |judge| {
            let arena = &Bump::new();
            let tree = table::BlockParser::new().parse(arena, located(input)).ok()?;
            Some(judge.value(&tree, checksum::block))
        })
    }),
    Entry::new(Tree, LalrpopAscent, |input| {
        Job::lending(move |judge| {
            let arena = &Bump::new();
            let tree = ascent::BlockParser::new().parse(arena, located(input)).ok()?;
            Some(judge.value(&tree, checksum::block))
        })
    }),
    Entry::new(Prelexed, LalrpopTable, |input| {
        let tokens = collect(located(input));
        Job::lending(move |judge| {
            let arena = &Bump::new();
            let tree = table::BlockParser::new().parse(arena, tokens.iter().copied()).ok()?;
            Some(judge.value(&tree, checksum::block))
        })
    }),
];
