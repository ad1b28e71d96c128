//! `TokenKind`, `tokens`, and tokens that come from elsewhere.

use lox::Span;

mod kinds {
    use std::collections::HashSet;

    use super::Span;
    use TokenKind::*;

    struct Lexer;

    #[lox::parser(grammar = "grammars/call_lexer.lox")]
    impl Lexer {}

    #[test]
    fn kinds_are_in_the_grammars_order() {
        assert_eq!(TokenKind::all(), [OPEN, CLOSE, COMMA, ADD, SUB, ARROW, NAME]);
        assert!(TokenKind::all().iter().map(|&kind| kind as usize).eq(0..7));
        assert_eq!(HashSet::from([ADD, SUB, ADD]).len(), 2);
    }

    #[test]
    fn debug_is_the_name_and_display_is_what_messages_show() {
        assert_eq!(format!("{ARROW:?} {ARROW} {NAME:?} {NAME}"), "ARROW '->' NAME a name");
        assert_eq!(format!("{ADD:>5?}|{ADD:<5}|"), "  ADD|'+'  |");
    }

    #[test]
    fn lexing_goes_on_after_an_error() {
        let mut tokens = Lexer::tokens("ab ?->");
        assert_eq!(tokens.next().unwrap().unwrap(), Token::new(NAME, "ab", Span::new(0, 2)));
        assert_eq!(
            tokens.next().unwrap().unwrap_err().to_string(),
            "1:4: unexpected character '?'"
        );
        assert_eq!(tokens.next().unwrap().unwrap().kind(), ARROW);
        assert!(tokens.next().is_none() && tokens.next().is_none());
    }
}

mod scanners {
    struct Lexer<T>(std::marker::PhantomData<T>);

    #[lox::parser(grammar = "grammars/raw.lox")]
    impl<T> Lexer<T> {
        fn tag(_: &str, rest: &str) -> Option<usize> {
            Some(rest.find('>')? + 1)
        }

        fn raw_string(matched: &str, rest: &str) -> Option<usize> {
            let closer = format!("\"{}", matched.trim_matches(['r', '"']));
            Some(rest.find(&closer)? + closer.len())
        }
    }

    #[test]
    fn each_scan_calls_its_function() {
        let texts = Lexer::<()>::tokens(r##"r#"a"b"# <c> `"##).map(|token| token.unwrap().text());
        assert!(texts.eq([r##"r#"a"b"#"##, "<c>", "`"]));
        let error = Lexer::<()>::tokens("<c").next().unwrap().unwrap_err();
        assert_eq!(error.kind(), lox::ErrorKind::Lexical);
    }

    #[test]
    fn after_many_refusals_a_scan_does_not_search_all_the_rest() {
        let last_error = |refusals: usize, tag_len: usize| {
            let input = format!("{}<{}>", "r#\"".repeat(refusals), "é".repeat(tag_len / 2));
            let mut items = Lexer::<()>::tokens(&input);
            assert!(items.by_ref().take(refusals).all(|item| item.is_err()));
            items.next().unwrap().err().map(|error| error.message().to_owned())
        };
        assert_eq!(last_error(31, 5000), None);
        assert_eq!(last_error(300, 1022), None);
        assert_eq!(
            last_error(32, 1024).unwrap(),
            "unterminated TAG: after 32 such errors, only the next 1024 bytes are searched"
        );
    }
}

mod external {
    use super::Span;

    struct Parser;

    #[lox::parser(grammar = "grammars/external.lox")]
    impl Parser {
        fn on_pair<'s>(key: Token<'s>, value: Token<'s>) -> [&'s str; 2] {
            [key.text(), value.text()]
        }
    }

    #[test]
    fn any_iterator_is_a_lexer() {
        let token = |kind, text| Ok(Token::new(kind, text, Span::default()));
        let tokens = [token(TokenKind::KEY, "a"), token(TokenKind::VALUE, "b")];
        assert_eq!(Parser.parse_tokens(tokens).unwrap(), ["a", "b"]);
        let broken = [Err(lox::Error::new(Span::new(3, 4), "no key"))];
        assert_eq!(Parser.parse_tokens(broken).unwrap_err().to_string(), "byte 3: no key");
        assert_eq!(Parser.parse("a").unwrap_err().kind(), lox::ErrorKind::Lexical);
    }
}

mod owned {
    use super::Span;

    /// It has no `Clone`, and the name that the attribute would otherwise take.
    struct Token(TokenKind, String);

    impl lox::Lexeme for Token {
        type Kind = TokenKind;

        fn kind(&self) -> TokenKind {
            self.0
        }

        fn span(&self) -> Span {
            Span::new(0, self.1.len())
        }
    }

    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox", token = Token)]
    impl Parser {
        fn on_words(words: Vec<Token>, #[span] span: Span) -> (Vec<Token>, Span) {
            (words, span)
        }

        fn on_word(word: Token) -> Token {
            word
        }

        fn parse(&mut self, input: &str) -> Result<(Vec<Token>, Span), lox::Error> {
            let own = |token: lox::simplelexer::Token<_>| Token(token.kind(), token.text().into());
            self.parse_tokens(Self::tokens(input).map(|token| token.map(own)))
        }
    }

    #[test]
    fn actions_own_the_tokens_and_the_name_parse_is_free() {
        let (words, span) = Parser.parse("a bcd").unwrap();
        assert_eq!((words[1].1.as_str(), span), ("bcd", Span::new(0, 3)));
    }
}

mod references {
    use super::Span;

    struct Word(String);

    impl lox::Lexeme for &Word {
        type Kind = TokenKind;

        fn kind(&self) -> TokenKind {
            TokenKind::WORD
        }

        fn span(&self) -> Span {
            Span::default()
        }
    }

    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox", token = &Word)]
    impl Parser {
        fn on_words<'s>(words: Vec<&'s str>) -> Vec<&'s str> {
            words
        }

        fn on_word<'s>(word: &'s Word) -> &'s str {
            &word.0
        }
    }

    #[test]
    fn tokens_may_be_references_into_a_buffer() {
        let words = [Word("a".into()), Word("b".into())];
        assert_eq!(Parser.parse_tokens(words.iter().map(Ok)).unwrap(), ["a", "b"]);
    }
}

mod from_logos {
    use logos::Logos;

    use super::Span;

    #[derive(Clone, Logos)]
    #[logos(skip " ")]
    enum Lexed<'s> {
        #[regex("[a-z]+")]
        Key(&'s str),
        #[regex("[0-9]+", |lexer| lexer.slice().parse().ok())]
        Value(u8),
    }

    #[derive(Clone)]
    struct Spanned<'s>(Lexed<'s>, Span);

    impl lox::Lexeme for Spanned<'_> {
        type Kind = TokenKind;

        fn kind(&self) -> TokenKind {
            if matches!(self.0, Lexed::Key(_)) { TokenKind::KEY } else { TokenKind::VALUE }
        }

        fn span(&self) -> Span {
            self.1
        }
    }

    struct Parser(Span);

    #[lox::parser(grammar = "grammars/external.lox", token = Spanned)]
    impl Parser {
        fn on_pair<'s>(key: Spanned<'s>, value: Spanned) -> Option<(&'s str, u8)> {
            let (Lexed::Key(key), Lexed::Value(value)) = (key.0, value.0) else { return None };
            Some((key, value))
        }

        fn _on_bounds<T>(&mut self, _: &mut T, begin: Spanned, end: Spanned) {
            self.0 = begin.1.to(end.1);
        }
    }

    fn lex(input: &str) -> impl Iterator<Item = Result<Spanned<'_>, lox::Error>> {
        Lexed::lexer(input).spanned().map(|(lexed, range)| match lexed {
            Ok(lexed) => Ok(Spanned(lexed, range.into())),
            Err(()) => Err(lox::Error::new(range.into(), "not a byte")),
        })
    }

    #[test]
    fn borrowed_tokens_of_another_lexer_reach_actions_and_hooks() {
        let (input, mut parser) = (String::from(" age 42"), Parser(Span::default()));
        assert_eq!(parser.parse_tokens(lex(&input)).unwrap(), Some(("age", 42)));
        assert_eq!(parser.0, Span::new(1, 7));
        let error = parser.parse_tokens(lex("age 420")).unwrap_err();
        assert_eq!(error.to_string(), "byte 4: not a byte");
    }
}
