//! The values of a running script, and the operators on them. No value turns into another type.

use std::fmt;
use std::rc::Rc;

use crate::ast::Operator;

#[derive(Clone, PartialEq)]
pub enum Value {
    Nil,
    Boolean(bool),
    Number(i64),
    String(Rc<str>),
}

impl Value {
    /// The result of `self operator right`, or else what is wrong with it.
    pub fn apply(&self, operator: Operator, right: &Self) -> Result<Self, String> {
        let order = || match (self, right) {
            (Self::String(left), Self::String(right)) => Ok(left.cmp(right)),
            _ => Ok::<_, String>(self.number()?.cmp(&right.number()?)),
        };
        let arithmetic = |checked: fn(i64, i64) -> Option<i64>| {
            let result = checked(self.number()?, right.number()?);
            result.map(Self::Number).ok_or_else(|| "the result does not fit in 64 bits".to_owned())
        };
        Ok(match operator {
            Operator::Or => Self::Boolean(self.boolean()? || right.boolean()?),
            Operator::And => Self::Boolean(self.boolean()? && right.boolean()?),
            Operator::Equal => Self::Boolean(self == right),
            Operator::NotEqual => Self::Boolean(self != right),
            Operator::Less => Self::Boolean(order()?.is_lt()),
            Operator::LessOrEqual => Self::Boolean(order()?.is_le()),
            Operator::Greater => Self::Boolean(order()?.is_gt()),
            Operator::GreaterOrEqual => Self::Boolean(order()?.is_ge()),
            Operator::Add => match (self, right) {
                (Self::String(_), Self::String(_)) => Self::String(format!("{self}{right}").into()),
                _ => arithmetic(i64::checked_add)?,
            },
            Operator::Subtract => arithmetic(i64::checked_sub)?,
            Operator::Multiply => arithmetic(i64::checked_mul)?,
            Operator::Divide | Operator::Remainder if *right == Self::Number(0) => {
                return Err("division by zero".to_owned());
            }
            Operator::Divide => arithmetic(i64::checked_div)?,
            Operator::Remainder => arithmetic(|left, right| Some(left.wrapping_rem(right)))?,
        })
    }

    /// Whether it settles the result of `self operator …` alone.
    pub fn short_circuits(&self, operator: Operator) -> bool {
        matches!(
            (self, operator),
            (Self::Boolean(true), Operator::Or) | (Self::Boolean(false), Operator::And)
        )
    }

    pub fn boolean(&self) -> Result<bool, String> {
        match self {
            Self::Boolean(truth) => Ok(*truth),
            _ => Err(self.is_not("a boolean")),
        }
    }

    fn number(&self) -> Result<i64, String> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(self.is_not("a number")),
        }
    }

    fn is_not(&self, expected: &str) -> String {
        let found = match self {
            Self::Nil => "nil",
            Self::Boolean(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
        };
        format!("expected {expected}, found {found}")
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}
