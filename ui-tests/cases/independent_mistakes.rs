struct Parser;

#[lox::parser(grammar = "sum.lox", max_depth = 0)]
impl Parser {
    fn on_sum__add(left: u32, right: u32) -> u32 { left + right }
    fn on_sum__term(term: u32) -> u32 { term }
    fn on_term(self, _: Token) -> u32 { 1 }
    fn on_click(&self) {}
}

fn main() {}
