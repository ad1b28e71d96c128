struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    async fn on_number(_: Token<'_>) {}
}

fn main() {}
