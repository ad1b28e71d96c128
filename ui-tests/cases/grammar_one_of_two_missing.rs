struct Parser;

#[lox::parser(grammar = ["number.lox", "nowhere.lox"])]
impl Parser {
    fn on_number(_: Token) -> u32 { 1 }
}

fn main() {
    let _ = TokenKind::WORD;
}
