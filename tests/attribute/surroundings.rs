//! Generated code in odd places. `tests/strict` has the cases that need a crate of their own.

#[allow(dead_code, non_camel_case_types, non_snake_case, unused_macros)]
mod shadowed {
    struct Result;
    struct Option;
    struct Vec;
    struct Box;
    struct Error;
    struct Span;
    struct Ok;
    struct Err;
    struct Some;
    struct None;
    struct usize;
    struct u128;
    struct u64;
    struct u32;
    struct u16;
    struct u8;
    struct bool;
    struct str;
    trait Clone {}
    trait IntoIterator {}
    mod core {}
    mod std {}
    mod lox {}
    macro_rules! unreachable {
        () => {};
    }
    macro_rules! matches {
        () => {};
    }
    macro_rules! include_bytes {
        () => {};
    }

    pub(super) struct Parser;

    #[::lox::parser(grammar = "grammars/lines.lox", max_depth = 100_000)]
    impl Parser {
        fn on_lines(_: ::std::vec::Vec<Token>) -> ::std::io::Result<i32> {
            ::std::io::Result::Ok(1)
        }

        fn on_line<'s, A>(_: A, _: ::std::option::Option<Vec>, end: Token<'s>) -> Token<'s> {
            end
        }

        fn on_line__error<'s>(_: ::lox::Error, end: Token<'s>) -> Token<'s> {
            end
        }

        fn on_word(_: Token) -> Vec {
            Vec
        }

        fn _on_bounds(_: &mut Vec, _: Token, _: Token) {}
    }
}

#[test]
fn the_usual_names_may_mean_other_things() {
    assert_eq!(shadowed::Parser.parse("a; b b;").unwrap(), 1);
}

#[no_implicit_prelude]
mod without_prelude {
    pub(super) struct Lexer;

    #[::lox::parser(grammar = "grammars/named.lox")]
    impl Lexer {
        fn on_expr__add(_: (), _: Token, _: ()) {}
        fn on_expr__subtract(_: (), _: Token, _: ()) {}
        fn on_expr__scale(_: (), _: (), _: ()) {}
        fn on_expr__number(_: Token) {}
        fn on_scale(_: Token) {}
    }
}

#[test]
fn the_prelude_is_not_needed() {
    assert!(without_prelude::Lexer.parse("1+2*3").is_ok());
}

#[test]
fn a_parser_may_be_inside_a_function_and_have_keywords_for_rules() {
    struct Depth(u32);
    struct Parser;

    #[lox::parser(grammar = "grammars/keywords.lox")]
    impl Parser {
        fn on_type(_: Token, inner: Depth) -> Depth {
            Depth(inner.0 + 1)
        }

        fn on_self(_: Token, inner: Option<Depth>, (): ()) -> Depth {
            Depth(inner.map_or(0, |inner| inner.0) + 1)
        }

        fn on_Self(_: Token) -> Depth {
            Depth(1)
        }

        fn on_fn___empty() {}
    }

    assert_eq!(Parser.parse_type("typeselftype").unwrap().0, 3);
    assert_eq!(Parser.parse_self("self").unwrap().0, 1);
}

mod reexport {
    pub use lox as parsing;
}

macro_rules! counter {
    ($vis:vis $name:ident, $grammar:literal, $count:ty, $depth:expr, $(#[$meta:meta])* $body:block, $item:item) => {
        struct $name;

        #[$crate::surroundings::reexport::parsing::parser(
            grammar = $grammar,
            max_depth = $depth,
            crate = $crate::surroundings::reexport::parsing,
        )]
        impl $name {
            $(#[$meta])*
            $vis fn on_word(&mut self, _: Token, #[span] _: lox::Span) -> $count $body

            $item
        }
    };
}

#[test]
fn a_parser_may_come_from_macro_rules() {
    counter!(
        pub(crate) Counter,
        "grammars/words.lox",
        std::option::Option<u8>,
        10,
        #[inline] #[cfg(test)] { Some(1) },
        /// The sum.
        pub fn on_words(&self, words: Vec<Option<u8>>, #[span] _: lox::Span) -> Result<u8, String> {
            words.into_iter().sum::<Option<u8>>().ok_or_else(String::new)
        }
    );
    assert_eq!(Counter.parse("a b c").unwrap(), 3);
}

macro_rules! annotated {
    ($item:item) => {
        #[lox::parser(grammar = "grammars/words.lox")]
        $item
    };
}

#[test]
fn actions_may_have_cfg_and_the_impl_may_be_a_fragment() {
    struct Parser;

    annotated! {
        impl Parser {
            #![allow(clippy::unused_unit)]

            #[cfg(not(test))]
            fn on_word(_: Token) -> Absent {}

            /// Only this one exists.
            #[cfg(test)]
            #[cfg(any(unix, not(unix)))]
            fn on_word(_: Token) -> () {}

            #[cfg(false)]
            fn on_no_such_rule(self) {}

            #[cfg_attr(test, inline)]
            fn on_words(words: Vec<()>) -> usize {
                words.len()
            }
        }
    }
    assert_eq!(Parser.parse("a b").unwrap(), 2);
}
