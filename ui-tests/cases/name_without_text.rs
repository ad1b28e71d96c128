struct Parser;

#[lox::parser(grammar = "name_without_text.lox")]
impl Parser {}

fn main() {}
