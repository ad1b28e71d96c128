struct Parser;

#[lox::parser(grammar = "named.lox")]
impl Parser {
    fn on_sum__add(_: (), _: Token, _: Token) {}
    fn on_sum__subtract(_: (), _: Token) {}
    fn on_sum__number(_: Token) {}
}

fn main() {}
