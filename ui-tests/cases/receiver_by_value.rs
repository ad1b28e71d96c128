struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(self, _: Token) -> u32 { 1 }
}

fn main() {
    let _: u32 = Parser.parse("1").unwrap();
}
