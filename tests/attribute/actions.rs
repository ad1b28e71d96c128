//! Which methods are actions, and which production each one serves.

mod receivers {
    #[derive(Default)]
    struct Sum {
        additions: u32,
        scale: u32,
    }

    #[lox::parser(grammar = "grammars/sum.lox")]
    impl Sum {
        const RADIX: u32 = 10;

        fn on_sum__add(&mut self, left: u32, _: Token, right: u32) -> u32 {
            self.additions += 1;
            left + right
        }

        fn on_sum(term: u32) -> u32 {
            term
        }

        pub(crate) fn on_term__number(&self, number: Token) -> u32 {
            self.scale * Self::online(number.text())
        }

        const fn on_term__any_suffix(_: Token, sum: u32, _: Token) -> u32 {
            sum
        }

        fn online(digits: &str) -> u32 {
            u32::from_str_radix(digits, Self::RADIX).unwrap()
        }
    }

    #[test]
    fn every_receiver_works_and_other_items_are_left_alone() {
        let mut sum = Sum { scale: 2, ..Sum::default() };
        assert_eq!(sum.parse("1 + (2 + 3)").unwrap(), 12);
        assert_eq!(sum.parse("4 + 4").unwrap(), 16);
        assert_eq!(sum.additions, 3);
    }
}

mod spellings {
    mod ast {
        pub struct Sum(pub u32);
        pub struct Term(pub u32);
    }

    use ast::Sum;

    type Operand = ast::Term;

    struct Parser;

    #[lox::parser(grammar = "grammars/sum.lox")]
    impl Parser {
        fn on_sum__add(Sum(left): self::ast::Sum, _: Token<'_>, right: ast::Term) -> ast::Sum {
            Sum(left + right.0)
        }

        fn on_sum__alias(mut term: Operand) -> Sum {
            term.0 *= 10;
            Sum(term.0)
        }

        fn on_term__number(number: lox::simplelexer::Token<TokenKind>) -> ast::Term {
            ast::Term(number.text().parse().unwrap())
        }

        fn on_term__unbounded<A, B>(_: A, sum: Sum, _: B) -> ast::Term {
            ast::Term(sum.0)
        }
    }

    #[test]
    fn paths_patterns_aliases_and_unbounded_parameters_match() {
        assert_eq!(Parser.parse("1 + (2)").unwrap().0, 30);
    }
}

mod conversions {
    struct Parser;

    #[lox::parser(grammar = "grammars/sum.lox")]
    impl Parser {
        fn on_sum__add<T>(left: u64, _: Token, right: T) -> u64
        where
            T: Into<u64>,
        {
            left + right.into()
        }

        fn on_sum__widen(term: impl Into<u64>) -> u64 {
            term.into()
        }

        fn on_term__number(number: Token) -> u8 {
            number.text().parse().unwrap()
        }

        fn on_term__clamp<T: TryInto<u8>>(_: Token, sum: T, _: Token) -> u8 {
            sum.try_into().unwrap_or(u8::MAX)
        }
    }

    #[test]
    fn bounded_generics_take_what_nothing_else_does() {
        assert_eq!(Parser.parse("200 + (200 + 200)").unwrap(), 455);
    }
}

mod named {
    struct Parser;

    #[lox::parser(grammar = "grammars/named.lox")]
    impl Parser {
        fn on_expr__subtract(left: i32, _: Token, right: i32) -> i32 {
            left - right
        }

        fn on_expr__add(left: i32, _: Token, right: i32) -> i32 {
            left + right
        }

        fn on_expr__scale(left: i32, scale: fn(i32, i32) -> i32, right: i32) -> i32 {
            scale(left, right)
        }

        fn on_expr__number(number: Token) -> i32 {
            number.text().parse().unwrap()
        }

        fn on_scale(&mut self, sign: Token) -> fn(i32, i32) -> i32 {
            if sign.kind() == TokenKind::MUL { i32::wrapping_mul } else { i32::wrapping_div }
        }
    }

    #[test]
    fn as_binds_by_name_and_inline_rules_run_their_actions() {
        assert_eq!(Parser.parse("9-2*3+8/4").unwrap(), 5);
    }
}

mod closures {
    type Scope = [u32; 2];

    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words<'s>(words: Vec<Box<dyn Fn(&Scope) -> u32 + 's>>) -> [u32; 1] {
            [words.iter().map(|word| word(&[1, 10])).sum()]
        }

        fn on_word<'s>(word: Token<'s>) -> Box<dyn Fn(&Scope) -> u32 + 's> {
            Box::new(move |scope| scope[usize::from(word.text() == "ten")])
        }
    }

    #[test]
    fn values_may_be_closures_and_arrays() {
        assert_eq!(Parser.parse("ten one ten").unwrap(), [21]);
    }
}
