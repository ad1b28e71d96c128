struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(#[span] _: usize, _: Token) {}
}

fn main() {}
