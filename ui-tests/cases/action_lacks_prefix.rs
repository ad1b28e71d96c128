struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn number(_: Token) -> u32 { 1 }
}

fn main() {}
