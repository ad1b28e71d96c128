struct Word;

impl lox::Lexeme for Word {
    type Kind = TokenKind;
    fn kind(&self) -> TokenKind { TokenKind::NUM }
    fn span(&self) -> lox::Span { lox::Span::new(0, 1) }
}

struct Parser;

#[lox::parser(grammar = "number.lox", token = Word)]
impl Parser {
    fn on_number(_: Word) {}
    fn _on_bounds(&mut self, _: &mut (), _: Word, _: Word) {}
}

fn main() {}
