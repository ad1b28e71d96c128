struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
    fn on_click(&self) {}
}

fn main() {}
