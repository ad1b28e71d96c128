struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
    fn _on_bounds(&mut self, _: &mut String, _: Token, _: Token) {}
}

fn main() {}
