//! Lists the tokens of a subset of Go, or with `--color` prints the source highlighted.
//!
//! `echo 'func main() { fmt.Println("hi") }' | cargo run --example go_scanner`

#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::process::ExitCode;

use support::{Arguments, Failure, Source};

struct Go;

#[lox::parser(grammar = "go_scanner.lox")]
impl Go {}

fn main() -> ExitCode {
    support::run(|out| {
        let arguments = Arguments::parse("go_scanner [--color] [FILE]", &["color"])?;
        let job = if arguments.has("color") { highlight } else { list };
        job(&arguments.source()?, out)
    })
}

fn list(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    source.list_tokens(Go::tokens(&source.text), out)
}

fn highlight(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let mut errors = Vec::new();
    let mut written = 0;
    for token in Go::tokens(&source.text) {
        let (span, color) = match token {
            Ok(token) => (token.span(), color(token.kind())),
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        write_text(&source.text[written..span.start], out)?;
        write!(out, "\x1b[{color}m")?;
        write_text(&source.text[span.range()], out)?;
        write!(out, "\x1b[0m")?;
        written = span.end;
    }
    write_text(&source.text[written..], out)?;
    source.fail_if_any(&errors)
}

/// The ANSI code of a token's color.
fn color(kind: TokenKind) -> u8 {
    match kind {
        TokenKind::KEYWORD => 35,
        TokenKind::IDENT => 36,
        TokenKind::STR_LIT => 32,
        _ => 33,
    }
}

/// Writes source as it is, but for control characters, which a terminal would obey.
fn write_text(text: &str, out: &mut dyn Write) -> io::Result<()> {
    text.char_indices().try_for_each(|(at, character)| {
        let is_layout = matches!(character, '\t' | '\n') || text[at..].starts_with("\r\n");
        if character.is_control() && !is_layout {
            write!(out, "{}", character.escape_debug())
        } else {
            write!(out, "{character}")
        }
    })
}
