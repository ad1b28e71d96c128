//! Values, and what the operators make of them.

use std::fmt;
use std::rc::Rc;

use crate::parser::TokenKind;

#[derive(Clone, PartialEq, PartialOrd)]
pub enum Value {
    None,
    Boolean(bool),
    Integer(i64),
    String(Rc<str>),
}

impl Value {
    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Boolean(value) => *value,
            Self::Integer(value) => *value != 0,
            Self::String(text) => !text.is_empty(),
        }
    }

    pub fn apply(&self, operator: TokenKind, right: &Self) -> Result<Self, &'static str> {
        use TokenKind::*;

        let are_alike = std::mem::discriminant(self) == std::mem::discriminant(right);
        Ok(match (self, operator, right) {
            (_, EQUAL, _) => Self::Boolean(self == right),
            (_, NOT_EQUAL, _) => Self::Boolean(self != right),
            (_, LESS, _) if are_alike => Self::Boolean(self < right),
            (_, LESS_EQUAL, _) if are_alike => Self::Boolean(self <= right),
            (_, GREATER, _) if are_alike => Self::Boolean(self > right),
            (_, GREATER_EQUAL, _) if are_alike => Self::Boolean(self >= right),
            (Self::String(left), PLUS, Self::String(right)) => {
                Self::String(format!("{left}{right}").into())
            }
            (Self::Integer(_), DOUBLE_SLASH | PERCENT, Self::Integer(0)) => {
                return Err("division by zero");
            }
            (Self::Integer(left), _, Self::Integer(right)) => {
                Self::Integer(arithmetic(*left, operator, *right).ok_or("integer overflow")?)
            }
            _ => return Err("this operator does not take operands of these types"),
        })
    }
}

/// Division rounds down, as in Python.
fn arithmetic(left: i64, operator: TokenKind, right: i64) -> Option<i64> {
    let rounded_up = || left.wrapping_rem(right) != 0 && (left < 0) != (right < 0);
    match operator {
        TokenKind::PLUS => left.checked_add(right),
        TokenKind::MINUS => left.checked_sub(right),
        TokenKind::STAR => left.checked_mul(right),
        TokenKind::DOUBLE_SLASH => Some(left.checked_div(right)? - i64::from(rounded_up())),
        TokenKind::PERCENT => Some(left.wrapping_rem(right) + if rounded_up() { right } else { 0 }),
        other => unreachable!("{other} is no arithmetic operator"),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Boolean(true) => f.write_str("True"),
            Self::Boolean(false) => f.write_str("False"),
            Self::Integer(value) => value.fmt(f),
            Self::String(text) => lox::simplelexer::Escaped(text).fmt(f),
        }
    }
}
