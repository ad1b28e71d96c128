struct Parser;

#[lox::parser(grammar = "nonassoc_without_level.lox")]
impl Parser {}

fn main() {}
