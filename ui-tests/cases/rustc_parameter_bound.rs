trait Located {}

struct Parser;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: u32, _: Token, right: u32) -> u32 { left + right }
    fn on_sum__term(_: impl Located) -> u32 { 0 }
    fn on_term(_: Token) -> u32 { 1 }
}

fn main() {}
