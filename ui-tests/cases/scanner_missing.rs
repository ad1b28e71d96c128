struct Parser;

#[lox::parser(grammar = "raw.lox")]
impl Parser {}

fn main() {
    Parser::tokens("").count();
}
