//! serde_json. It hands a visitor only converted numbers and decoded strings, so counting with it
//! does more than the others do; validating alone does less.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub fn count(input: &str) -> Option<u64> {
    serde_json::from_str(input).ok().map(|Count(count)| count)
}

pub fn is_valid(input: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(input).is_ok()
}

struct Count(u64);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Count(1))
    }
}

macro_rules! scalars {
    ($($method:ident($($type:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $type)?) -> Result<Count, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Count {
    type Value = Count;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    scalars!(
        visit_unit(),
        visit_bool(bool),
        visit_u64(u64),
        visit_i64(i64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Count, A::Error> {
        while let Some(Count(count)) = items.next_element()? {
            self.0 += count;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Count, A::Error> {
        while let Some((IgnoredAny, Count(count))) = members.next_entry()? {
            self.0 += count;
        }
        Ok(self)
    }
}
