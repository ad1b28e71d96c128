//! Evaluates the prefix language Calc 1 on 64-bit integers, or with `--tokens` lists its tokens.
//!
//! `echo '(+ 1 (* 2 3 4))' | cargo run --example calc1` prints `25`.

#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use support::{Arguments, Failure, Source};

fn main() -> ExitCode {
    support::run(|out| {
        let arguments = Arguments::parse("calc1 [--tokens] [FILE]", &["tokens"])?;
        let job = if arguments.has("tokens") { list } else { evaluate };
        job(&arguments.source()?, out)
    })
}

fn list(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    source.list_tokens(Calc1::tokens(&source.text), out)
}

fn evaluate(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let value = Calc1.parse(&source.text).map_err(|error| source.fail(&error))?;
    Ok(writeln!(out, "{value}")?)
}

type Operator = fn(i64, i64) -> Result<i64, &'static str>;

const OVERFLOW: &str = "overflow: the value does not fit in 64 bits";
const DIVISION_BY_ZERO: &str = "division by zero";

struct Calc1;

// An error that an action returns is placed at the text of its production.
#[lox::parser(grammar = "calc1.lox")]
impl Calc1 {
    fn on_expr__integer(digits: Token) -> Result<i64, &'static str> {
        digits.text().parse().map_err(|_| OVERFLOW)
    }

    fn on_expr__operation(
        _open: Token,
        operator: Operator,
        first: i64,
        others: Vec<i64>,
        _close: Token,
    ) -> Result<i64, &'static str> {
        others.into_iter().try_fold(first, operator)
    }

    fn on_operator__add(_: Token) -> Operator {
        |left, right| left.checked_add(right).ok_or(OVERFLOW)
    }

    fn on_operator__subtract(_: Token) -> Operator {
        |left, right| left.checked_sub(right).ok_or(OVERFLOW)
    }

    fn on_operator__multiply(_: Token) -> Operator {
        |left, right| left.checked_mul(right).ok_or(OVERFLOW)
    }

    fn on_operator__divide(_: Token) -> Operator {
        |left, right| match right {
            0 => Err(DIVISION_BY_ZERO),
            _ => left.checked_div(right).ok_or(OVERFLOW),
        }
    }

    fn on_operator__remainder(_: Token) -> Operator {
        |left, right| match right {
            0 => Err(DIVISION_BY_ZERO),
            _ => Ok(left.wrapping_rem(right)),
        }
    }
}
