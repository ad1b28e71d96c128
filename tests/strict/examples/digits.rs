//! Names its grammar from the package's root.

struct Lexer;

#[parsing::parser(grammar = "src/digits.lox", crate = parsing)]
impl Lexer {}

fn main() {
    println!("{}", Lexer::tokens("123").count());
}
