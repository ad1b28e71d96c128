struct Parser;

#[lox::parser(grammar = "unicode_property.lox")]
impl Parser {}

fn main() {}
