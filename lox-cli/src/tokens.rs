//! `lox tokens`: lists the tokens of an input, one a line. It goes on after a lexical error.

use std::io::{self, Write};

use lox::runtime::Input as _;
use lox::simplelexer::{Escaped, Position};
use lox_core::Compiled;

use crate::arguments::{Format, Run};
use crate::console::{Failure, Out};
use crate::input::{Input, Tokens};
use crate::{grammar, json};

pub fn run(run: &Run, out: &mut Out) -> Result<(), Failure> {
    let grammar = grammar::load(&run.grammar_files())?;
    let input = Input::read(run.file.as_deref())?;
    let mut errors = Vec::new();
    let written = list(grammar.compiled, &input.text, run.format, &mut errors, out);
    input.finish(&grammar, written, &errors, out)
}

fn list(
    compiled: &Compiled,
    text: &str,
    format: Format,
    errors: &mut Vec<lox::Error>,
    out: &mut Out,
) -> io::Result<()> {
    let machine = compiled.dfa.tables().machine();
    let mut tokens = Tokens::new(&machine, text);
    let mut is_first = true;
    loop {
        let terminal = tokens.advance(0);
        let Some(token) = tokens.peek(terminal) else {
            if terminal == machine.token_count() {
                break;
            }
            errors.push(tokens.lexical_error());
            continue;
        };
        let kind = &compiled.grammar.tokens[token.kind].name.text;
        let position = tokens.locator.locate(text, token.span.start);
        let text = &text[token.span.range()];
        match format {
            Format::Text => write_line(position, kind, text, out)?,
            Format::Json => {
                out.write_all(if is_first { b"[\n" } else { b",\n" })?;
                json::token(kind, text, token.span, position, out)?;
            }
        }
        is_first = false;
    }
    match format {
        Format::Text => Ok(()),
        Format::Json => writeln!(out, "{}]", if is_first { "[" } else { "\n" }),
    }
}

/// `LINE:COL KIND TEXT`. One `writeln!` for all of it would take longer than the lexing.
fn write_line(position: Position, kind: &str, text: &str, out: &mut Out) -> io::Result<()> {
    json::write(&position.line, out)?;
    out.write_all(b":")?;
    json::write(&position.column, out)?;
    [" ", kind, " "].iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
    writeln!(out, "{}", Escaped(text))
}
