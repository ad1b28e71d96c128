struct Parser;

#[lox::parser(grammar = "nowhere.lox")]
impl Parser {
    fn on_number(number: Token) -> bool { number.kind() == TokenKind::NUM }
}

fn main() {
    assert!(Parser.parse("1").unwrap());
    assert_eq!(Parser::tokens("1").count(), TokenKind::all().len());
}
