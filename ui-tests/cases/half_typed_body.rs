struct Parser;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: u32, _: Token, right: u32) -> u32 { left + right }
    fn on_sum__term(term: u32) -> u32 { term }
    fn on_term(_: Token) -> u32 { let one = ; 1 }
}

fn main() {
    let _: u32 = Parser.parse("1").unwrap();
}
