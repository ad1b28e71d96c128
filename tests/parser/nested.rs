//! One grammar with every kind of nesting, as parsers of several sizes and depths.

use std::cell::Cell;

/// A value that counts how many of its kind exist.
pub struct Counted<'a, const BYTES: usize> {
    live: &'a Cell<isize>,
    _ballast: [u8; BYTES],
}

impl<const BYTES: usize> Drop for Counted<'_, BYTES> {
    fn drop(&mut self) {
        self.live.set(self.live.get() - 1);
    }
}

/// The number 13 makes an action fail, and 666 makes it panic.
macro_rules! nested {
    ($name:ident, $bytes:literal, $($arguments:tt)*) => {
        pub mod $name {
            pub struct Parser<'a> {
                live: &'a std::cell::Cell<isize>,
                pub errors: Vec<lox::Error>,
            }

            type Value<'a> = super::Counted<'a, $bytes>;

            #[lox::parser($($arguments)*)]
            impl<'a> Parser<'a> {
                pub fn new(live: &'a std::cell::Cell<isize>) -> Self {
                    Self { live, errors: Vec::new() }
                }

                fn value(&self) -> Value<'a> {
                    self.live.set(self.live.get() + 1);
                    Value { live: self.live, _ballast: [0; $bytes] }
                }

                fn on_program__not(_: Token, statements: usize) -> usize { statements }
                fn on_program(statements: Vec<()>) -> usize { statements.len() }
                fn on_statement(_: Value<'a>, _: Token) {}
                fn on_statement__error(&mut self, error: lox::Error, _: Token) { self.errors.push(error) }
                fn on_expr__add(sum: Value<'a>, _: Token, _: Value<'a>) -> Value<'a> { sum }
                fn on_expr(atom: Value<'a>) -> Value<'a> { atom }
                fn on_atom__group(_: Token, inner: Value<'a>, _: Token) -> Value<'a> { inner }
                fn on_atom__list(&self, _: Token, _: Vec<Value<'a>>, _: Token) -> Value<'a> { self.value() }
                fn on_atom__if(
                    _: Token, _: Token, _: Token, _: Token, _: Token, _: Token, _: Token,
                    then: Value<'a>,
                ) -> Value<'a> { then }
                fn on_atom(&self, number: Token) -> Result<Value<'a>, &'static str> {
                    match number.text() {
                        "13" => Err("unlucky"),
                        "666" => std::panic::resume_unwind(Box::new(())),
                        _ => Ok(self.value()),
                    }
                }
            }
        }
    };
}

nested!(direct, 0, grammar = "tests/parser/nested.lox");
nested!(tables, 0, grammar = ["tests/parser/nested.lox", "tests/parser/padding.lox"]);
nested!(shallow, 0, grammar = "tests/parser/nested.lox", max_depth = 20);
nested!(unlimited, 0, grammar = "tests/parser/nested.lox", max_depth = 10_000_000_000);
nested!(bulky, 4000, grammar = "tests/parser/nested.lox");
