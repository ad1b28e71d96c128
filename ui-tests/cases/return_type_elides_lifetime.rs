struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(&mut self, number: Token) -> &str { number.text() }
}

fn main() {}
