struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(_: &str) {}
}

fn main() {}
