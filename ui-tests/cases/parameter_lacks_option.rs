struct Parser;
struct Number;

#[lox::parser(grammar = "parameter_lacks_option.lox")]
impl Parser {
    fn on_sum(_left: Number, _right: Number) {}
    fn on_number(_: Token) -> Number { Number }
}

fn main() {}
