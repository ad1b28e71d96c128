struct Parser;

#[lox::parser(grammar = "grammar_undefined_name.lox")]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {
    let _: u32 = Parser.parse("1").unwrap();
}
