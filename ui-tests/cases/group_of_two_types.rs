struct Parser;

#[lox::parser(grammar = "group_of_two_types.lox")]
impl Parser {
    fn on_pair(_: Token, _: Token) {}
    fn on_name(_: Token) -> u32 { 1 }
}

fn main() {}
