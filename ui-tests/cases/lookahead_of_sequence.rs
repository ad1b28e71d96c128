struct Parser;

#[lox::parser(grammar = "lookahead_of_sequence.lox")]
impl Parser {}

fn main() {}
