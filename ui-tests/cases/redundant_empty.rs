struct Parser;

#[lox::parser(grammar = "redundant_empty.lox")]
impl Parser {
    fn on_list(_: Vec<Token>) {}
}

fn main() {}
