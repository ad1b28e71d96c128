struct Parser;

#[lox::parser(grammar = "number.lox" max_depth = 10)]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {}
