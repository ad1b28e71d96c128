struct Parser;

#[lox::parser(grammar = concat!("number", ".lox"))]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {}
