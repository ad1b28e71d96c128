//! Actions that fail, and all that an error tells.

use std::error::Error as _;
use std::num::ParseIntError;
use std::{fmt, io};

use lox::{Error, ErrorKind, Span};

mod own {
    pub type Result<T> = std::result::Result<T, lox::Error>;
}

struct Sum;

#[lox::parser(grammar = "grammars/sum.lox", max_depth = 20)]
impl Sum {
    fn on_sum__add(left: u8, plus: Token, right: u8) -> own::Result<u8> {
        left.checked_add(right).ok_or_else(|| Error::new(plus.span(), "overflow"))
    }

    fn on_sum__term(term: u8) -> io::Result<u8> {
        if term == 13 { Err(io::Error::other("unlucky")) } else { Ok(term) }
    }

    fn on_term__number(number: Token) -> ::core::result::Result<u8, ParseIntError> {
        number.text().parse()
    }

    fn on_term__nested(_: Token, sum: u8, _: Token) -> Result<u8, &'static str> {
        if sum == 0 { Err("nothing inside") } else { Ok(sum) }
    }
}

#[track_caller]
fn check(input: &str, kind: ErrorKind, span: std::ops::Range<usize>, shown: &str) -> Error {
    let error = Sum.parse(input).unwrap_err();
    assert_eq!((error.kind(), error.span().range()), (kind, span));
    assert_eq!(error.to_string(), shown);
    assert_eq!(error.message(), shown.split_once(": ").unwrap().1);
    error
}

#[test]
fn an_actions_error_is_the_source_of_one_with_the_productions_span() {
    let shown = "1:5: number too large to fit in target type";
    let error = check("1 + 256", ErrorKind::Action, 4..7, shown);
    assert!(error.clone().source().unwrap().is::<ParseIntError>());
    let error = check(" 13 ", ErrorKind::Action, 1..3, "1:2: unlucky");
    assert!(error.source().unwrap().is::<io::Error>());
    let error = check("1 +\n( 0 ) + 2", ErrorKind::Action, 4..9, "2:1: nothing inside");
    assert_eq!(error.source().unwrap().to_string(), "nothing inside");
    assert!(!error.is_incomplete());
    assert_eq!(error.expected().len(), 0);
}

#[test]
fn a_lox_error_from_an_action_comes_back_as_it_is() {
    let made = Error::new(Span::new(4, 5), "overflow");
    assert!(check("255 + 1", made.kind(), 4..5, "1:5: overflow").source().is_none());
}

#[test]
fn a_syntax_error_lists_what_could_have_come() {
    let error = check("1 + +", ErrorKind::Syntax, 4..5, "1:5: unexpected '+', expected '(' or NUM");
    assert!(error.expected().eq(["'('", "NUM"]));
    assert!(!error.is_incomplete());
    let shown = "1:3: unexpected NUM, expected '+' or end of input";
    assert!(check("1 2", ErrorKind::Syntax, 2..3, shown).expected().eq(["'+'", "end of input"]));
}

#[test]
fn an_early_end_is_incomplete() {
    let shown = "1:4: unexpected end of input, expected '+' or ')'";
    assert!(check("(1 ", ErrorKind::Syntax, 3..3, shown).is_incomplete());
}

#[test]
fn a_lexical_error_covers_a_whole_character() {
    check("1 +\r\n é", ErrorKind::Lexical, 6..8, "2:2: unexpected character 'é'");
}

#[test]
fn deep_input_names_the_argument_and_long_input_is_not_deep() {
    let error = Sum.parse(&"(".repeat(1000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
    assert!(error.message().contains("`max_depth` is 20"));
    assert_eq!(Sum.parse(&("0 + ".repeat(1000) + "((1))")).unwrap(), 1);
}

#[test]
fn parse_tokens_shows_offsets_and_ends_at_the_last_token() {
    let error = Sum.parse_tokens(Sum::tokens("1 +  ")).unwrap_err();
    assert_eq!(error.to_string(), "byte 3: unexpected end of input, expected '(' or NUM");
    assert_eq!(error.position(), None);
    assert_eq!(error.located("1 +  ").position().unwrap().column, 4);
}

#[test]
fn an_error_crosses_threads_and_outlives_its_input() {
    let error = Sum.parse(&String::from("+")).unwrap_err();
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(std::thread::spawn(move || boxed.is::<Error>()).join().unwrap());
}

mod aliases {
    use super::fmt;

    type Fallible<T> = Result<T, fmt::Error>;

    struct Parser;

    #[lox::parser(grammar = "grammars/words.lox")]
    impl Parser {
        fn on_words(words: Vec<fmt::Result>) -> Fallible<usize> {
            Ok(words.iter().filter(|word| word.is_err()).count())
        }

        fn on_word(_: Token) -> fmt::Result {
            Err(fmt::Error)
        }
    }

    #[test]
    fn any_other_alias_is_a_plain_value() {
        assert_eq!(Parser.parse("a b").unwrap(), Ok(2));
    }
}
