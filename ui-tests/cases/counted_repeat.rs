struct Parser;

#[lox::parser(grammar = "counted_repeat.lox")]
impl Parser {}

fn main() {}
