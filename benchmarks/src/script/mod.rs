//! The `script` example's parser as it is, with `@error`, and as `build.rs` copies it, without.

#[path = "../../../examples/script/ast.rs"]
mod ast;
mod checksum;
#[path = "../../../examples/script/parser.rs"]
mod recovering;
mod plain {
    include!(concat!(env!("OUT_DIR"), "/script.rs"));
}

use contest::Contender::{Lox, LoxRecovering, LoxStream};
use contest::Task::{Lex, Tree};
use contest::{Entry, Job, Language};
use harness::Contest;

use crate::entries::{lex, stream};

pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::script::ENTRIES].concat();
    Contest { language: Language::Script, grammar: &["../examples/script/script.lox"], entries }
}

const OURS: &[Entry] = &[
    Entry::new(Lex, Lox, |input| lex(input, plain::Parser::tokens, |kind| kind as usize)),
    Entry::new(Lex, LoxStream, |input| stream(input, |kind: plain::TokenKind| kind as usize)),
    Entry::new(Tree, Lox, |input| Job::new(move || plain::parse(input).ok(), checksum::block)),
    Entry::new(Tree, LoxRecovering, |input| {
        Job::new(move || recovering::parse(input).ok(), checksum::block)
    }),
];
