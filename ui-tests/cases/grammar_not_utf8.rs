struct Parser;

#[lox::parser(grammar = "latin1.lox")]
impl Parser {}

fn main() {}
