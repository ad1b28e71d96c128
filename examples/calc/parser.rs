//! The calculator's actions, which work out the value as they parse. Every value is finite.
//!
//! An action is named `on_<rule>`, with any `__suffix`. Its parameters choose the productions that
//! it serves: a `Token` for each token, and for each rule what that rule's actions return.

use std::f64::consts;

use lox::{Error, Span};

pub struct Calc;

#[lox::parser(grammar = "calc.lox")]
impl Calc {
    /// Serves all six productions of the shape `expr TOKEN expr`.
    fn on_expr__binary(left: f64, op: Token, right: f64) -> Result<f64, Error> {
        let value = match op.kind() {
            TokenKind::DIV | TokenKind::REM if right == 0.0 => {
                return Err(Error::new(op.span(), "division by zero"));
            }
            TokenKind::ADD => left + right,
            TokenKind::SUB => left - right,
            TokenKind::MUL => left * right,
            TokenKind::DIV => left / right,
            TokenKind::REM => left % right,
            TokenKind::POW => left.powf(right),
            kind => unreachable!("{kind} is not an operator"),
        };
        finite(value, op.span())
    }

    fn on_expr__negation(_minus: Token, value: f64) -> f64 {
        -value
    }

    fn on_expr__group(_open: Token, value: f64, _close: Token) -> f64 {
        value
    }

    fn on_expr__call(
        name: Token,
        _open: Token,
        arguments: Vec<f64>,
        _close: Token,
        #[span] span: Span,
    ) -> Result<f64, Error> {
        let apply = |function: fn(f64) -> f64| match arguments[..] {
            [argument] => Ok(function(argument)),
            _ => Err(Error::new(span, format!("`{}` takes one argument", name.text()))),
        };
        let value = match name.text() {
            "abs" => apply(f64::abs)?,
            "ceil" => apply(f64::ceil)?,
            "cos" => apply(f64::cos)?,
            "exp" => apply(f64::exp)?,
            "floor" => apply(f64::floor)?,
            "ln" => apply(f64::ln)?,
            "round" => apply(f64::round)?,
            "sin" => apply(f64::sin)?,
            "sqrt" => apply(f64::sqrt)?,
            "tan" => apply(f64::tan)?,
            "max" => arguments.into_iter().fold(f64::MIN, f64::max),
            "min" => arguments.into_iter().fold(f64::MAX, f64::min),
            other => return Err(Error::new(name.span(), format!("unknown function `{other}`"))),
        };
        finite(value, span)
    }

    fn on_expr__constant(name: Token) -> Result<f64, Error> {
        match name.text() {
            "e" => Ok(consts::E),
            "pi" => Ok(consts::PI),
            other => Err(Error::new(name.span(), format!("unknown constant `{other}`"))),
        }
    }

    fn on_expr__number(value: f64, #[span] span: Span) -> Result<f64, Error> {
        finite(value, span)
    }

    /// An action may fail with any error, which is then placed at its production.
    fn on_number(number: Token) -> Result<f64, std::num::ParseFloatError> {
        number.text().parse()
    }
}

fn finite(value: f64, span: Span) -> Result<f64, Error> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::new(span, "the result is too large, or undefined"))
    }
}
