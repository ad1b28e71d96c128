struct Parser;

#[lox::parser(grammar = "caseless_class.lox")]
impl Parser {}

fn main() {}
