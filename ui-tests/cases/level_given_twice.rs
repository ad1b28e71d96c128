struct Parser;

#[lox::parser(grammar = "level_given_twice.lox")]
impl Parser {}

fn main() {}
