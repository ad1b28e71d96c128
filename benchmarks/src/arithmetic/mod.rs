//! Arithmetic, evaluated as it is parsed.

use contest::Contender::{Lox, LoxStream};
use contest::Task::{Fold, Lex, Prelexed};
use contest::{Entry, Job, Language, arithmetic, mix};
use harness::Contest;

use crate::entries::{collect, lex, stream};

pub fn contest() -> Contest {
    let entries = [OURS, lalrpop_peers::arithmetic::ENTRIES, peers::ARITHMETIC].concat();
    Contest { language: Language::Arithmetic, grammar: &["src/arithmetic/arithmetic.lox"], entries }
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

#[lox::parser(grammar = "arithmetic.lox")]
impl Parser {
    fn on_program__empty() -> u64 {
        0
    }
    fn on_program__next(before: u64, value: u64, _: Token) -> u64 {
        mix(before, value)
    }
    fn on_expr__add(left: u64, _: Token, right: u64) -> u64 {
        arithmetic::add(left, right)
    }
    fn on_expr__subtract(left: u64, _: Token, right: u64) -> u64 {
        arithmetic::subtract(left, right)
    }
    fn on_expr__multiply(left: u64, _: Token, right: u64) -> u64 {
        arithmetic::multiply(left, right)
    }
    fn on_expr__divide(left: u64, _: Token, right: u64) -> u64 {
        arithmetic::divide(left, right)
    }
    fn on_expr__negate(_: Token, operand: u64) -> u64 {
        arithmetic::negate(operand)
    }
    fn on_expr__group(_: Token, inside: u64, _: Token) -> u64 {
        inside
    }
    fn on_expr__number(number: Token) -> u64 {
        arithmetic::number(number.text().as_bytes())
    }
}
