//! Lua: the example's grammar, actions and tree.

#[path = "../../../examples/lua/ast.rs"]
mod ast;
mod checksum;
#[path = "../../../examples/lua/parser.rs"]
mod parser;

use bumpalo::Bump;
use contest::Contender::Lox;
use contest::Task::{Lex, Prelexed, Tree};
use contest::{Entry, Job, Language};
use harness::Contest;

use self::parser::Parser;
use crate::entries::{collect, lex};

/// The grammar has `@scan`, which neither the stream nor the command can run.
pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::lua::ENTRIES].concat();
    Contest { language: Language::Lua, grammar: &[], entries }
}

const OURS: &[Entry] = &[
    Entry::new(Lex, Lox, |input| lex(input, Parser::tokens, |kind| kind as usize)),
    Entry::new(Tree, Lox, |input| {
        Job::lending(move |judge| {
            let arena = &Bump::new();
            Some(judge.value(&Parser { arena }.parse(input).ok()?, checksum::block))
        })
    }),
    Entry::new(Prelexed, Lox, |input| {
        let tokens = collect(Parser::tokens(input));
        Job::lending(move |judge| {
            let arena = &Bump::new();
            let tree = Parser { arena }.parse_tokens(tokens.iter().copied().map(Ok)).ok()?;
            Some(judge.value(&tree, checksum::block))
        })
    }),
];
