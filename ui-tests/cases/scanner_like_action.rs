struct Parser;

#[lox::parser(grammar = "scanner_like_action.lox")]
impl Parser {
    fn on_string(_: Token) {}
}

fn main() {}
