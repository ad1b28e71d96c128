//! Counts a document's values, with each of three grammars, and from a stream.

macro_rules! parser {
    ($module:ident, [$($grammar:tt),*] $(type $token:ident = $type:ty)?, $($recovery:tt)*) => {
        pub mod $module {
            pub struct Parser;
            $(type $token = $type;)?

            #[lox::parser(grammar = [$($grammar),*] $(, token = $token)?)]
            impl Parser {
                fn on_value__scalar(_: Token) -> u64 {
                    1
                }
                fn on_value__empty(_: Token, _: Token) -> u64 {
                    1
                }
                fn on_value__nested(_: Token, inside: u64, _: Token) -> u64 {
                    inside + 1
                }
                fn on_values__first(value: u64) -> u64 {
                    value
                }
                fn on_values__next(before: u64, _: Token, value: u64) -> u64 {
                    before + value
                }
                fn on_members__first(member: u64) -> u64 {
                    member
                }
                fn on_members__next(before: u64, _: Token, member: u64) -> u64 {
                    before + member
                }
                fn on_member(_: Token, _: Token, value: u64) -> u64 {
                    value
                }
                $($recovery)*
            }
        }
    };
}

parser!(plain, ["tokens.lox", "string.lox", "fold.lox"],);
parser!(owned, ["tokens.lox", "string.lox", "fold.lox"] type Token = lox::OwnedToken<TokenKind>,);
parser!(modes, ["tokens.lox", "string_mode.lox", "fold.lox"],);
parser! {
    recovering,
    ["tokens.lox", "string.lox", "fold_recovering.lox"],
    fn on_value__error(_: lox::Error) -> u64 {
        0
    }
    fn on_member__error(_: lox::Error) -> u64 {
        0
    }
}
