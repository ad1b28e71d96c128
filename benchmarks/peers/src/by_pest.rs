//! pest, with atomic tokens and every rule silent that the actions do not need. It has no actions
//! of its own, so these walk its pairs.

use contest::json::{self, Value};
use contest::{Job, arithmetic, mix};
use pest::Parser;
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

pub fn count(input: &str) -> Option<u64> {
    Grammar::parse(Rule::json, input).ok()?.next().map(counted)
}

pub fn tree(input: &str) -> Option<Value<'_>> {
    Grammar::parse(Rule::json, input).ok()?.next().map(value)
}

pub fn evaluate(input: &str) -> Job<'_> {
    let operators = PrattParser::new()
        .op(Op::infix(Rule::add, Assoc::Left) | Op::infix(Rule::subtract, Assoc::Left))
        .op(Op::infix(Rule::multiply, Assoc::Left) | Op::infix(Rule::divide, Assoc::Left))
        .op(Op::prefix(Rule::negate));
    Job::number(move || {
        let pairs = Grammar::parse(Rule::program, input).ok()?;
        let expressions = pairs.filter(|pair| pair.as_rule() == Rule::expression);
        Some(expressions.map(|pair| operand(&operators, pair)).fold(0, mix))
    })
}

fn counted(pair: Pair<Rule>) -> u64 {
    match pair.as_rule() {
        Rule::array => 1 + pair.into_inner().map(counted).sum::<u64>(),
        Rule::object => 1 + pair.into_inner().skip(1).step_by(2).map(counted).sum::<u64>(),
        _ => 1,
    }
}

fn value(pair: Pair<'_, Rule>) -> Value<'_> {
    match pair.as_rule() {
        Rule::string => Value::String(pair.as_str()),
        Rule::number => json::number(pair.as_str()),
        Rule::array => Value::Array(pair.into_inner().map(value).collect()),
        Rule::object => {
            let mut pairs = pair.into_inner();
            let member = || Some((pairs.next()?.as_str(), value(pairs.next()?)));
            Value::Object(std::iter::from_fn(member).collect())
        }
        Rule::null => Value::Null,
        rule => Value::Bool(rule == Rule::yes),
    }
}

fn operand(operators: &PrattParser<Rule>, pair: Pair<Rule>) -> u64 {
    if pair.as_rule() == Rule::integer {
        return arithmetic::number(pair.as_str().as_bytes());
    }
    operators
        .map_primary(|pair| operand(operators, pair))
        .map_prefix(|_, operand| arithmetic::negate(operand))
        .map_infix(|left, operator, right| match operator.as_rule() {
            Rule::add => arithmetic::add(left, right),
            Rule::subtract => arithmetic::subtract(left, right),
            Rule::multiply => arithmetic::multiply(left, right),
            _ => arithmetic::divide(left, right),
        })
        .parse(pair.into_inner())
}
