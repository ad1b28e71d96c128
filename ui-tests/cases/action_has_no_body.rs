struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(&mut self, _: Token) -> u32;
}

fn main() {
    let _: u32 = Parser.parse("1").unwrap();
}
