//! Renders a template from `name=value` arguments, or with `--tokens` lists its tokens.
//!
//! `echo 'Hi, {{ who | upper | truncate 3 }}!' | cargo run --example template -- who=world`
//!
//! The filters are `upper`, `lower`, `trim`, `pad WIDTH` and `truncate WIDTH`. With `--by-hand`, a
//! hand-written lexer takes the place of the generated one: any iterator of tokens will do.

mod by_hand;
mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::Write;
use std::process::ExitCode;

use parser::{Renderer, Token};
use support::{Arguments, Failure, Source};

const USAGE: &str = "template [--tokens] [--by-hand] [FILE] [NAME=VALUE]...";

fn main() -> ExitCode {
    support::run(|out| {
        let mut arguments = Arguments::parse(USAGE, &["tokens", "by-hand"])?;
        let variables = arguments.operands.iter().filter_map(|operand| variable(operand)).collect();
        arguments.operands.retain(|operand| variable(operand).is_none());

        let source = arguments.source()?;
        let tokens = tokens(&source.text, arguments.has("by-hand"));
        if arguments.has("tokens") {
            source.list_tokens(tokens, out)
        } else {
            render(&source, tokens, variables, out)
        }
    })
}

/// Reads `name=value`. Any other operand, such as `./a=b`, is the file.
fn variable(operand: &OsStr) -> Option<(String, String)> {
    let (name, value) = operand.to_str()?.split_once('=')?;
    name.chars().all(by_hand::is_in_identifier).then(|| (name.to_owned(), value.to_owned()))
}

type Tokens<'s> = Box<dyn Iterator<Item = Result<Token<'s>, lox::Error>> + 's>;

fn tokens(text: &str, by_hand: bool) -> Tokens<'_> {
    if by_hand {
        Box::new(parser::require_closed(by_hand::Lexer::new(text)))
    } else {
        Box::new(parser::require_closed(Renderer::tokens(text)))
    }
}

fn render(
    source: &Source,
    tokens: Tokens,
    variables: HashMap<String, String>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let text = Renderer { variables }.parse_tokens(tokens).map_err(|error| source.fail(&error))?;
    Ok(write!(out, "{text}")?)
}
