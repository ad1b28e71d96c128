//! Checks the syntax of Lua 5.4 files, and with `--tree` prints their syntax trees.
//!
//! ```text
//! cargo run --example lua -- --tree script.lua
//! ```
//!
//! What Lua's compiler checks beyond syntax is left alone: labels, `break` outside a loop, `...`
//! outside a variadic function, assignment to a constant, and its limits.

mod ast;
mod outline;
mod parser;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Write;
use std::process::ExitCode;

use bumpalo::Bump;

use parser::Parser;
use support::{Arguments, Failure, Source};

fn main() -> ExitCode {
    support::run(|out| {
        let arguments = Arguments::parse("lua [--tree] [FILE...]", &["tree"])?;
        arguments.for_each_source(|source| check(source, arguments.has("tree"), out))
    })
}

fn check(source: &Source, prints_tree: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let text = blank_shebang(&source.text);
    let arena = Bump::new();
    let block = Parser { arena: &arena }.parse(&text).map_err(|error| source.fail(&error))?;
    if prints_tree {
        outline::print(block, out)?;
    }
    Ok(())
}

/// Lua skips a first line that starts with `#`. Spaces in its place keep every span right.
fn blank_shebang(text: &str) -> Cow<'_, str> {
    if !text.starts_with('#') {
        return Cow::Borrowed(text);
    }
    let end = text.find('\n').unwrap_or(text.len());
    Cow::Owned(" ".repeat(end) + &text[end..])
}
