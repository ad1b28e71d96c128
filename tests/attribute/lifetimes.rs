//! Values that borrow from the input or from an arena.

use bumpalo::Bump;

/// It has no `Clone`, `Default` or `Debug`.
struct Word<'s>(&'s str);

mod borrowed {
    use super::Word;

    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words<'any>(&self, words: Vec<Word<'any>>) -> Vec<&'any str> {
            words.into_iter().map(|word| word.0).collect()
        }

        fn on_word<'s>(&mut self, word: Token<'s>) -> Word<'s> {
            Word(word.text())
        }
    }

    #[test]
    fn values_borrow_from_the_input_and_not_from_the_parser() {
        let (input, mut parser) = (String::from("a bc"), Parser);
        let (first, second) = (parser.parse(&input).unwrap(), parser.parse(&input[2..]).unwrap());
        assert_eq!((first, second), (vec!["a", "bc"], vec!["bc"]));
    }
}

mod namesakes {
    struct Word(usize);
    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words(words: Vec<super::Word<'_>>) -> Word {
            Word(words.len())
        }

        fn on_word<'s>(word: Token<'s>) -> super::Word<'s> {
            super::Word(word.text())
        }
    }

    #[test]
    fn a_type_need_not_borrow_because_one_of_its_name_does() {
        assert_eq!(Parser.parse("a b").unwrap().0, 2);
    }
}

mod kept {
    struct Parser<'src>(Vec<&'src str>);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<'src> Parser<'src> {
        fn on_words(_: Vec<Token>) {}

        fn on_word(&mut self, word: Token<'src>) -> Token<'src> {
            self.0.push(word.text());
            word
        }
    }

    #[test]
    fn a_lifetime_of_the_impl_in_a_token_is_the_inputs() {
        let (input, mut parser) = (String::from("a bc"), Parser(Vec::new()));
        parser.parse(&input).unwrap();
        parser.parse_tokens(Parser::tokens("d")).unwrap();
        assert_eq!(parser.0, ["a", "bc", "d"]);
    }
}

mod unrelated {
    struct Parser<'s>(&'s str);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<'s> Parser<'s> {
        fn on_words(words: Vec<&'s str>) -> Vec<&'s str> {
            words
        }

        fn on_word(&self, word: Token) -> &'s str {
            &self.0[..word.text().len()]
        }
    }

    #[test]
    fn any_other_lifetime_of_the_impl_may_outlive_the_input() {
        let words = Parser("xyz").parse(&String::from("a bc")).unwrap();
        assert_eq!(words, ["x", "xy"]);
    }
}

/// A test of a parser that puts each word into an arena, given the signature of that action.
macro_rules! arena {
    ($name:ident, [$($generics:tt)*], $input:lifetime, [$($clause:tt)*]) => {
        mod $name {
            use super::{Bump, Word};

            struct Parser<'arena>(&'arena Bump);

            #[lox::parser(grammar = "grammars/words.lox")]
            impl<'arena> Parser<'arena> {
                fn on_words(words: Vec<&Word>) -> usize {
                    words.iter().map(|word| word.0.len()).sum()
                }

                fn on_word<$($generics)*>(&mut self, word: Token<$input>) -> &'arena Word<$input>
                where
                    $($clause)*
                {
                    self.0.alloc(Word(word.text()))
                }
            }

            #[test]
            fn values_live_in_the_arena() {
                let (input, arena) = (String::from("a bc"), Bump::new());
                assert_eq!(Parser(&arena).parse(&input).unwrap(), 3);
            }
        }
    };
}

arena!(arena_with_inline_bound, ['s: 'arena], 's, []);
arena!(arena_with_where_clause, ['text], 'text, ['text: 'arena]);
arena!(arena_with_implied_bound, ['s], 's, []);
arena!(arena_with_one_lifetime, [], 'arena, []);

mod arena_with_both_on_the_impl {
    use super::{Bump, Word};

    struct Parser<'arena, 's>(&'arena Bump, Option<&'s str>);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<'arena, 's: 'arena> Parser<'arena, 's> {
        fn on_words(&self, words: Vec<&'arena Word<'s>>) -> &'arena [&'arena Word<'s>] {
            self.0.alloc_slice_copy(&words)
        }

        fn on_word(&mut self, word: Token<'s>) -> &'arena Word<'s> {
            self.1 = Some(word.text());
            self.0.alloc(Word(word.text()))
        }
    }

    #[test]
    fn text_outlives_the_arena() {
        let input = String::from("a bc");
        let first = {
            let arena = Bump::new();
            Parser(&arena, None).parse(&input).unwrap()[0].0
        };
        assert_eq!(first, "a");
    }
}

mod arena_that_coerces {
    use super::{Bump, Word};

    struct Parser<'arena>(&'arena Bump);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<'arena> Parser<'arena> {
        fn on_words(&self, words: Vec<&'arena Word<'arena>>) -> &'arena Word<'arena> {
            words[0]
        }

        fn on_word<'s: 'arena>(&mut self, word: Token<'s>) -> &'arena Word<'arena> {
            self.0.alloc(Word(word.text()))
        }
    }

    #[test]
    fn the_bound_is_all_that_ties_the_input_to_the_values() {
        let (input, arena) = (String::from("a bc"), Bump::new());
        assert_eq!(Parser(&arena).parse(&input).unwrap().0, "a");
    }
}
