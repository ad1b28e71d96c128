//! Builds a document's tree, with each of three grammars.

macro_rules! parser {
    ($module:ident, [$($grammar:tt),*], $($recovery:tt)*) => {
        pub mod $module {
            use contest::json::{self, Member, Value};

            pub struct Parser;

            #[lox::parser(grammar = [$($grammar),*])]
            impl Parser {
                fn on_value__string<'s>(string: Token<'s>) -> Value<'s> {
                    Value::String(string.text())
                }
                fn on_value__number<'s>(number: Token<'s>) -> Value<'s> {
                    json::number(number.text())
                }
                fn on_value__true<'s>(_: Token<'s>) -> Value<'s> {
                    Value::Bool(true)
                }
                fn on_value__false<'s>(_: Token<'s>) -> Value<'s> {
                    Value::Bool(false)
                }
                fn on_value__null<'s>(_: Token<'s>) -> Value<'s> {
                    Value::Null
                }
                fn on_value__array<'s>(_: Token, items: Vec<Value<'s>>, _: Token) -> Value<'s> {
                    Value::Array(items)
                }
                fn on_value__object<'s>(_: Token, members: Vec<Member<'s>>, _: Token) -> Value<'s> {
                    Value::Object(members)
                }
                fn on_member<'s>(key: Token<'s>, _: Token, value: Value<'s>) -> Member<'s> {
                    (key.text(), value)
                }
                $($recovery)*
            }
        }
    };
}

parser!(plain, ["tokens.lox", "string.lox", "tree.lox"],);
parser!(modes, ["tokens.lox", "string_mode.lox", "tree.lox"],);
parser! {
    recovering,
    ["tokens.lox", "string.lox", "tree_recovering.lox"],
    fn on_value__error<'s>(_: lox::Error) -> Value<'s> {
        Value::Null
    }
    fn on_member__error<'s>(_: lox::Error) -> Member<'s> {
        ("", Value::Null)
    }
}
