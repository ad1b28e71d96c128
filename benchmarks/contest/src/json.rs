//! JSON's tree. Numbers are converted; strings are checked, and borrowed as they are written.

use crate::{mix, text_checksum};

pub enum Value<'s> {
    Null,
    Bool(bool),
    Number(f64),
    String(&'s str),
    Array(Vec<Value<'s>>),
    Object(Vec<Member<'s>>),
}

pub type Member<'s> = (&'s str, Value<'s>);

#[inline]
pub fn number<'s>(text: &str) -> Value<'s> {
    Value::Number(text.parse().unwrap_or(f64::NAN))
}

pub fn checksum(value: &Value) -> u64 {
    match value {
        Value::Null => 0,
        Value::Bool(truth) => 1 + u64::from(*truth),
        Value::Number(number) => number.to_bits(),
        Value::String(text) => text_checksum(text),
        Value::Array(items) => items.iter().map(checksum).fold(4, mix),
        Value::Object(members) => {
            members.iter().map(|(key, value)| mix(text_checksum(key), checksum(value))).fold(5, mix)
        }
    }
}
