struct Parser;

#[lox::parser(grammar = "raw.lox")]
impl Parser {
    fn raw_string(&self, _: &str, _: &str) -> Option<usize> { None }
}

fn main() {}
