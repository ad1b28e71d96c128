struct Parser;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: u32, _: Token, right: u32) -> u32 { left + right }
    fn on_term(_: Token) -> u32 { 1 }
    fn on_sum__wide(_: impl Into<u64>) -> u32 { 0 }
    fn on_sum__float(_: impl Into<f64>) -> u32 { 0 }
}

fn main() {}
