struct Parser;

#[lox::parser(grammar = "inline_recursion.lox")]
impl Parser {}

fn main() {}
