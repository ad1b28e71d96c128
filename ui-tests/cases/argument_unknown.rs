struct Parser;

#[lox::parser(grammar = "number.lox", maxdepth = 10)]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {
    let _: u32 = Parser.parse("1").unwrap();
}
