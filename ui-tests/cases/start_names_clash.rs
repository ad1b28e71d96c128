struct Parser;

#[lox::parser(grammar = "start_names_clash.lox")]
impl Parser {}

fn main() {}
