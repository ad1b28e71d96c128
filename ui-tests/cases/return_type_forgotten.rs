struct Parser;
struct Expr;

#[lox::parser(grammar = "sum.lox")]
impl Parser {
    fn on_sum__add(left: Expr, _: Token, _: Expr) -> Expr { left }
    fn on_sum__term(term: Expr) -> Expr { term }
    fn on_term(_: Token) { todo!() }
}

fn main() {}
