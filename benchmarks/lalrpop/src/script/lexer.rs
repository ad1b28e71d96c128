//! The script's tokens: one logos lexer for code, one for strings, and a stack of which is in use.

use logos::Logos;

use crate::lexing::{self, Located, Token, text};

pub fn located(input: &str) -> impl Iterator<Item = Result<Located<'_, Kind>, ()>> {
    let mut code = Kind::lexer(input.as_bytes());
    let (mut in_string, mut outer) = (false, Vec::new());
    std::iter::from_fn(move || {
        let kind = if in_string {
            let mut string = code.clone().morph::<InString>();
            let kind = string.next()?.map(Kind::from);
            code = string.morph();
            kind
        } else {
            code.next()?
        };
        Some(kind.and_then(|kind| {
            match kind {
                Kind::OpenQuote | Kind::Open | Kind::Interpolate => {
                    outer.push(std::mem::replace(&mut in_string, kind == Kind::OpenQuote));
                }
                Kind::CloseQuote | Kind::Close => in_string = outer.pop().ok_or(())?,
                _ => {}
            }
            Ok((code.span().start, Token(kind, text(&code)), code.span().end))
        }))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(utf8 = false, skip br"[ \t]+", skip(br"#[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[token("let")]
    Let,
    #[token("fn")]
    Fn,
    #[token("return")]
    Return,
    #[token("if")]
    If,
    #[token("else")]
    Else,
    #[token("while")]
    While,
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("nil")]
    Nil,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token("=")]
    Assign,
    #[token("||")]
    Or,
    #[token("&&")]
    And,
    #[token("!")]
    Not,
    #[token("==")]
    Equal,
    #[token("!=")]
    NotEqual,
    #[token("<")]
    Less,
    #[token("<=")]
    LessOrEqual,
    #[token(">")]
    Greater,
    #[token(">=")]
    GreaterOrEqual,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("%")]
    Percent,
    #[regex(br"\r?\n")]
    Newline,
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Name,
    #[regex(b"[0-9]+")]
    Number,
    #[token("\"")]
    OpenQuote,
    CloseQuote,
    Interpolate,
    Escape,
    Text,
}

impl lexing::Kind for Kind {}

#[derive(Clone, Copy, Logos)]
#[logos(utf8 = false)]
enum InString {
    #[token("\"")]
    CloseQuote,
    #[token("\\(", priority = 9)]
    Interpolate,
    #[regex(r"\\[^\r\n]")]
    Escape,
    #[regex(br#"[^"\\\r\n]+"#)]
    Text,
}

impl From<InString> for Kind {
    fn from(kind: InString) -> Self {
        match kind {
            InString::CloseQuote => Kind::CloseQuote,
            InString::Interpolate => Kind::Interpolate,
            InString::Escape => Kind::Escape,
            InString::Text => Kind::Text,
        }
    }
}
