struct Parser;

#[lox::parser(grammar = "signatures_to_paste.lox")]
impl Parser {
    fn on_value__word<'s>(word: Token<'s>) -> &'s str { word.text() }
}

fn main() {}
