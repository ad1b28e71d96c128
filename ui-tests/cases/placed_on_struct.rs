#[lox::parser(grammar = "number.lox")]
struct Parser;

fn main() {
    let _ = Parser;
}
