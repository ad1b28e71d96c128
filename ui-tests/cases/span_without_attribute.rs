struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(_: lox::Span, _: Token) {}
}

fn main() {}
