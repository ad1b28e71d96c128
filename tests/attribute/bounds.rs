//! `_on_bounds` hooks.

mod typed {
    struct Word<'s>(&'s str);

    #[derive(Default)]
    struct Parser(Vec<String>);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words(words: Vec<Word>) -> String {
            words.iter().map(|word| word.0).collect()
        }

        fn on_word<'s>(_: Token<'s>) -> Word<'s> {
            Word("")
        }

        fn _on_bounds__word<'s>(word: &mut Word<'s>, begin: Token<'s>, _: Token) {
            word.0 = begin.text();
        }

        fn _on_bounds(&mut self, words: &mut String, begin: Token, end: Token) {
            self.0.push(format!("{words}: {} to {}", begin.text(), end.text()));
        }
    }

    #[test]
    fn each_type_has_its_hook_which_may_change_the_value() {
        let mut parser = Parser::default();
        assert_eq!(parser.parse("a b c").unwrap(), "abc");
        assert_eq!(parser.0, ["abc: a to c"]);
    }

    #[test]
    fn a_value_that_covers_no_token_has_no_bounds() {
        let mut parser = Parser::default();
        assert_eq!(parser.parse(" ").unwrap(), "");
        assert!(parser.0.is_empty());
    }
}

mod generic {
    use std::fmt::Debug;

    #[derive(Default)]
    struct Parser(Vec<String>);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words(words: Vec<&str>) -> usize {
            words.len()
        }

        fn on_word<'s>(word: Token<'s>) -> &'s str {
            word.text()
        }

        fn _on_bounds<T: Debug>(&mut self, value: &mut T, begin: Token, end: Token) {
            self.0.push(format!("{value:?} {:?}", begin.span().to(end.span()).range()));
        }
    }

    #[test]
    fn a_generic_hook_gets_every_written_rule_and_no_list() {
        let mut parser = Parser::default();
        parser.parse(" a bc ").unwrap();
        assert_eq!(parser.0, [r#""a" 1..2"#, r#""bc" 3..5"#, "2 1..5"]);
    }
}
