#![deny(deprecated)]

struct Parser;

#[lox::parser(grammar = "warning.lox")]
impl Parser {}

fn main() {}
