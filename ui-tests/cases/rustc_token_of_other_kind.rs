struct Word;

impl lox::Lexeme for Word {
    type Kind = u8;
    fn kind(&self) -> u8 { 0 }
    fn span(&self) -> lox::Span { lox::Span::new(0, 1) }
}

struct Parser;

#[lox::parser(grammar = "number.lox", token = Word)]
impl Parser {
    fn on_number(_: Word) {}
}

fn main() {}
