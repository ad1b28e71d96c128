struct Parser;

#[lox::parser(grammar = "starts.lox")]
impl Parser {
    fn on_number(_: Token) {}
    fn on_word(_: Token) {}
    fn parse_word(&self) {}
}

fn main() {}
