struct Parser;

#[lox::parser(grammar = "external_declared_twice.lox")]
impl Parser {}

fn main() {}
