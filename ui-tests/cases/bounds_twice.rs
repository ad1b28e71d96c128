struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
    fn _on_bounds__typed(&mut self, _: &mut u32, _: Token, _: Token) {}
    fn _on_bounds__any<T>(&mut self, _: &mut T, _: Token, _: Token) {}
}

fn main() {}
