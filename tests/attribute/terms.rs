//! The values that terms give, and the methods that start rules get.

mod calls {
    struct Parser;

    #[lox::parser(grammar = ["grammars/call_lexer.lox", "grammars/call_parser.lox"])]
    impl Parser {
        fn on_call(
            name: Token,
            _: Token,
            arguments: Vec<String>,
            _: Token,
            result: Option<(Token, Token)>,
        ) -> (String, usize) {
            let result = result.map_or("nothing", |(_, result)| result.text());
            (format!("{} of {} is {result}", name.text(), arguments.join(" & ")), arguments.len())
        }

        fn on_signed(sign: Option<Token>, name: Token) -> String {
            format!("{:?} {}", sign.map(|sign| sign.kind()), name.text())
        }
    }

    #[test]
    fn lists_groups_and_options_have_their_values() {
        let call = Parser.parse("f(-x, y) -> z").unwrap();
        assert_eq!(call, ("f of Some(SUB) x & None y is z".to_owned(), 2));
        assert_eq!(Parser.parse("f()").unwrap(), ("f of  is nothing".to_owned(), 0));
    }

    #[test]
    fn each_start_rule_has_its_methods_and_parse_is_the_first() {
        assert_eq!(Parser.parse_signed("+x").unwrap(), "Some(ADD) x");
        assert_eq!(Parser.parse_signed_tokens(Parser::tokens("x")).unwrap(), "None x");
        assert_eq!(Parser.parse_call("f(x)").unwrap().1, 1);
        assert_eq!(Parser.parse_call_tokens(Parser::tokens("f(x)")).unwrap().1, 1);
        assert_eq!(Parser.parse_tokens(Parser::tokens("f(x)")).unwrap().1, 1);
        assert_eq!(Parser.parse("+x").unwrap_err().message(), "unexpected '+', expected a name");
    }
}

mod lines {
    use std::ops::Range;

    use lox::Span;

    #[derive(Debug, PartialEq)]
    enum Line {
        Blank,
        Word(Range<usize>),
        Broken(Range<usize>, String),
    }

    impl lox::Discard for Line {
        fn discard(&self) -> bool {
            *self == Line::Blank
        }
    }

    struct Parser;

    #[lox::parser(grammar = "grammars/lines.lox")]
    impl Parser {
        fn on_lines(lines: Vec<Line>) -> Vec<Line> {
            lines
        }

        fn on_line(notes: Vec<Token>, word: Option<()>, #[span] span: Span, _: Token) -> Line {
            assert!(notes.is_empty());
            word.map_or(Line::Blank, |()| Line::Word(span.range()))
        }

        fn on_line__error(#[span] span: lox::Span, error: lox::Error, _: Token) -> Line {
            Line::Broken(span.range(), error.to_string())
        }

        fn on_word(_: Token) {}
    }

    #[test]
    fn discarded_items_are_left_out_and_empty_terms_add_nothing_to_a_span() {
        assert_eq!(Parser.parse("; ## a ;  b; ;").unwrap(), [Line::Word(2..8), Line::Word(10..12)]);
    }

    #[test]
    fn a_recovered_parse_is_ok_and_the_span_covers_what_was_dropped() {
        let broken = Line::Broken(0..7, "1:3: unexpected WORD, expected ';'".to_owned());
        assert_eq!(Parser.parse("a b ? ; c;").unwrap(), [broken, Line::Word(8..10)]);
    }
}
