struct Parser;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: u32, _: Token, _: Token) -> u32 { left }
    fn on_sum__term(term: u32) -> u32 { term }
    fn on_term(_: Token) -> u32 { 1 }
}

fn main() {}
