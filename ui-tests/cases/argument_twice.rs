struct Parser;

#[lox::parser(grammar = "number.lox", grammar = "sum.lox")]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {}
