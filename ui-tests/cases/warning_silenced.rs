#![deny(deprecated, unused_variables)]

struct Parser;

#[lox::parser(grammar = "warning.lox")]
#[allow(deprecated)]
impl Parser {
    fn helper() { let unused = 1; }
}

fn main() {}
