use TokenKind::*;

struct Parser;

#[lox::parser(grammar = "grammar_syntax.lox")]
impl Parser {
    fn on_number(number: Token) -> bool { number.kind() == NUM }
}

fn main() {
    assert!(Parser.parse("1").unwrap());
}
