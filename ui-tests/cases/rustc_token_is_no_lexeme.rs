struct Word;

struct Parser;

#[lox::parser(grammar = "number.lox", token = Word)]
impl Parser {
    fn on_number(_: Word) {}
}

fn main() {}
