struct Parser;

#[lox::parser(grammar = "error_parameter.lox")]
impl Parser {
    fn on_test__number(_: Token) {}
    fn on_test__error(_: Token, _: Token) {}
}

fn main() {}
