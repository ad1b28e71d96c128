//! The tokens that `lox::indent` makes of a lexer's.

use lox::indent::Layout;

struct Lexer;

#[lox::parser(grammar = "indent.lox")]
impl Lexer {}

const LAYOUT: Layout<TokenKind> = Layout {
    newline: TokenKind::NEWLINE,
    indent: TokenKind::INDENT,
    dedent: TokenKind::DEDENT,
    brackets: &[(TokenKind::OPEN, TokenKind::CLOSE)],
};

/// Shows blocks as braces, line ends as dots, and errors up to their explanation.
fn show<'s>(tokens: impl Iterator<Item = Result<Token<'s>, lox::Error>>) -> String {
    let show = |item: Result<Token, lox::Error>| match item {
        Ok(token) => match token.kind() {
            TokenKind::INDENT => "{".into(),
            TokenKind::DEDENT => "}".into(),
            TokenKind::NEWLINE => ".".into(),
            _ => token.text().into(),
        },
        Err(error) => {
            let problem = error.message().split(':').next().unwrap();
            format!("<{} {problem}>", error.position().unwrap())
        }
    };
    tokens.map(show).collect()
}

fn lay_out(source: &str) -> String {
    show(LAYOUT.apply(source, Lexer::tokens(source)))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(lay_out(source), *expected, "{source:?}");
    }
}

#[test]
fn blocks_open_and_close() {
    check(&[
        ("", ""),
        ("a", "a."),
        (" a\n", "{a.}"),
        ("\u{feff} a\n b", "{a.b.}"),
        ("a\n b\n   c\nd\n", "a.{b.{c.}}d."),
        ("a\r\n\tb\r\n\t c\r\n\r\n\td", "a.{b.{c.}d.}"),
        ("a;\n b;\n c", "a.{b.c.}"),
    ]);
}

#[test]
fn some_line_ends_count_for_nothing() {
    check(&[
        ("\n  \n# c\n", ""),
        ("a\n  b # c\n\n# c\n\t# c\n  d\n   ", "a.{b.d.}"),
        ("a\n b((\nc)\n\t)\n d", "a.{b((c)).d.}"),
        ("a \\\n  b \"\n \"\nc", "ab\"\n \".c."),
        ("a)\n b", "a).{b.}"),
        ("a\n b(\n", "a.{b("),
    ]);
}

#[test]
fn errors_leave_the_blocks_as_they_are() {
    check(&[
        ("a\n  b\n c\n d\n  e\nf", "a.{b.<3:1 inconsistent dedent>c.d.e.}f."),
        ("a\n  b\n    c\n d", "a.{b.{c.}<4:1 inconsistent dedent>d.}"),
        ("a\n\tb\n        c", "a.{b.<3:1 inconsistent mix of tabs and spaces>c.}"),
        ("a\n  b\n\tc", "a.{b.<3:1 inconsistent mix of tabs and spaces>c.}"),
        ("a\n $\nb", "a.{<2:2 unexpected character '$'>.}b."),
    ]);
}

#[test]
fn blocks_can_be_left_open() {
    let source = "a\n b\n  c\n d";
    let tokens = LAYOUT.apply(source, Lexer::tokens(source)).leave_blocks_open();
    assert_eq!(show(tokens), "a.{b.{c.}d.");
}

#[test]
fn any_input_gives_paired_blocks_and_rising_spans() {
    let pieces = ["\n", "\n", "\r\n", " ", "  ", "\t", "a", "a", "$", "é", "#", "(\n)", ")"];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let source: String = (0..30).map(|_| rng.choice(pieces).unwrap()).collect();
        let (mut depth, mut offset) = (0_usize, 0);
        for item in LAYOUT.apply(&source, Lexer::tokens(&source)) {
            let span = item.as_ref().map_or_else(lox::Error::span, Token::span);
            assert!(offset <= span.start, "{source:?}");
            offset = span.end;
            let Ok(token) = item else { continue };
            assert_eq!(token.text(), &source[span.range()], "{source:?}");
            match token.kind() {
                TokenKind::INDENT => depth += 1,
                TokenKind::DEDENT => depth = depth.checked_sub(1).expect(&source),
                _ => {}
            }
        }
        assert_eq!(depth, 0, "{source:?}");
    }
}
