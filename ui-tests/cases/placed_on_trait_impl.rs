struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Default for Parser {
    fn default() -> Self { Parser }
}

fn main() {}
