struct Parser;

#[lox::parser(grammar = "number.lox")]
impl Parser {
    fn on_number(number: Token) -> Result<u32, Box<dyn std::error::Error>> { Ok(number.text().parse()?) }
}

fn main() {}
