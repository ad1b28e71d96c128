//! Lua's tokens, rule for rule as the example has them.

use logos::{Lexer, Logos};

use crate::lexing;

#[derive(Clone, Copy, Debug, Logos)]
#[logos(utf8 = false)]
#[logos(subpattern decimal = br"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")]
#[logos(subpattern hex = br"[0-9a-fA-F]")]
#[logos(subpattern hexadecimal = br"0[xX]((?&hex)+(\.(?&hex)*)?|\.(?&hex)+)([pP][+-]?[0-9]+)?")]
#[logos(subpattern space = br"[ \t\r\n\x0B\x0C]")]
#[logos(subpattern byte = br"[01][0-9][0-9]|2[0-4][0-9]|25[0-5]")]
#[logos(subpattern code = br"u\{0*((?&hex){1,7}|[0-7](?&hex){7})\}")]
#[logos(subpattern simple = br#"[abfnrtv\\"'\r\n]|\r\n|\n\r"#)]
#[logos(subpattern escape = br"\\((?&simple)|z(?&space)*|x(?&hex){2}|(?&byte)|(?&code))")]
#[logos(subpattern short = br"\\[0-9]{1,2}")]
#[logos(skip br"(?&space)+")]
#[logos(skip(br"--\[=*\[", long_bracket))]
#[logos(skip(br"--([^\[\r\n][^\r\n]*|\[=*([^\[=\r\n][^\r\n]*)?)?", allow_greedy = true))]
pub enum Kind {
    #[token("and")]
    And,
    #[token("break")]
    Break,
    #[token("do")]
    Do,
    #[token("else")]
    Else,
    #[token("elseif")]
    Elseif,
    #[token("end")]
    End,
    #[token("false")]
    False,
    #[token("for")]
    For,
    #[token("function")]
    Function,
    #[token("goto")]
    Goto,
    #[token("if")]
    If,
    #[token("in")]
    In,
    #[token("local")]
    Local,
    #[token("nil")]
    Nil,
    #[token("not")]
    Not,
    #[token("or")]
    Or,
    #[token("repeat")]
    Repeat,
    #[token("return")]
    Return,
    #[token("then")]
    Then,
    #[token("true")]
    True,
    #[token("until")]
    Until,
    #[token("while")]
    While,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("//")]
    DoubleSlash,
    #[token("%")]
    Percent,
    #[token("^")]
    Caret,
    #[token("#")]
    Hash,
    #[token("&")]
    Ampersand,
    #[token("~")]
    Tilde,
    #[token("|")]
    Pipe,
    #[token("<<")]
    ShiftLeft,
    #[token(">>")]
    ShiftRight,
    #[token("==")]
    Equal,
    #[token("~=")]
    NotEqual,
    #[token("<")]
    Less,
    #[token("<=")]
    LessEqual,
    #[token(">")]
    Greater,
    #[token(">=")]
    GreaterEqual,
    #[token("=")]
    Assign,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("::")]
    DoubleColon,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("..")]
    Concat,
    #[token("...")]
    Ellipsis,
    #[regex(b"[a-zA-Z_][a-zA-Z0-9_]*")]
    Name,
    #[regex(b"(?&decimal)|(?&hexadecimal)", priority = 3)]
    Number,
    #[regex(b"((?&decimal)|(?&hexadecimal))[a-zA-Z0-9_.]+", priority = 1)]
    BadNumber,
    #[regex(br#""([0-9]|(?&short)*([^"\\\r\n0-9]|(?&escape)))*(?&short)*""#, priority = 3)]
    #[regex(br"'([0-9]|(?&short)*([^'\\\r\n0-9]|(?&escape)))*(?&short)*'", priority = 3)]
    #[regex(br"\[=*\[", |lexer| long_bracket(lexer).is_ok())]
    String,
    #[regex(br#""([^"\\\r\n]|\\(?s:.))*"|'([^'\\\r\n]|\\(?s:.))*'"#, priority = 1)]
    BadString,
}

impl lexing::Kind for Kind {}

/// Moves past the bracket that closes a long string or comment: the one with as many `=`.
fn long_bracket(lexer: &mut Lexer<Kind>) -> Result<(), ()> {
    let level = lexing::text(lexer).matches('=').count();
    // SAFETY: the input is a `str`, and the match ends with an ASCII character.
    let rest = unsafe { str::from_utf8_unchecked(lexer.remainder()) };
    let length = rest.match_indices(']').find_map(|(start, _)| {
        let after = &rest.as_bytes()[start + 1..];
        let closes = after.get(level) == Some(&b']') && after[..level].iter().all(|&b| b == b'=');
        closes.then_some(start + level + 2)
    });
    lexer.bump(length.ok_or(())?);
    Ok(())
}
