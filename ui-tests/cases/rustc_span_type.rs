struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(#[span] _: std::ops::Range<usize>, _: Token) {}
}

fn main() {}
