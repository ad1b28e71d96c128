struct Overflow;

struct Parser;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: u32, _: Token, right: u32) -> u32 { left + right }
    fn on_sum__term(term: u32) -> u32 { term }
    fn on_term(_: Token) -> Result<u32, Overflow> { Err(Overflow) }
}

fn main() {}
