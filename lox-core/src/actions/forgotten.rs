//! Finds the rules whose actions lack a return type by mistake.
//!
//! Such a rule gives `()`, so the mistake would otherwise be shown at each action that takes it.

use syn::Type;

use super::interface::Interface;
use super::shape::Shape;
use super::wanted::{fits, peel};
use super::{Action, RuleActions};
use crate::grammar::{Grammar, RuleId};
use crate::id::IdVec;

/// For each such rule, an action that takes its value, and as what.
pub(super) fn return_types<'r, 'a>(
    grammar: &Grammar,
    rules: &'r IdVec<RuleId, RuleActions<'a>>,
    interface: &Interface,
) -> IdVec<RuleId, Option<(&'r Action<'a>, &'a Type)>> {
    let mut found = rules.map(|_| None);
    let mut is_suspect = rules.map(|rule| {
        !rule.actions.is_empty() && rule.actions.iter().all(|action| action.method.output.is_none())
    });
    if !is_suspect.iter().any(|&suspect| suspect) {
        return found;
    }
    let unit = Shape::named("()", Vec::new());
    let given: Vec<Shape> =
        rules.iter().filter_map(|rule| Some(rule.actions.first()?.value_shape())).collect();
    for (id, rule) in grammar.rules.entries() {
        let actions = rules[id].actions.iter();
        for action in actions.filter(|action| action.method.generics.type_params().count() == 0) {
            let fitting: Vec<_> =
                rule.productions.iter().filter(|each| fits(action, each, interface)).collect();
            for (position, parameter) in action.method.terms().enumerate() {
                let mut fed =
                    fitting.iter().map(|each| peel(&each.terms[position], &parameter.written));
                let Some(Some((taken, written))) = fed.next() else { continue };
                let is_taken = |other: Option<(RuleId, _)>| other.is_some_and(|it| it.0 == taken);
                if !is_suspect[taken] || !fed.all(is_taken) {
                    continue;
                }
                let shape = Shape::of(written, &action.method.generics);
                if shape == unit {
                    (is_suspect[taken], found[taken]) = (false, None);
                } else if shape.surely_refuses(&unit)
                    || matches!(&shape, Shape::Named(_, arguments) if !arguments.is_empty())
                    || given.contains(&shape)
                {
                    found[taken].get_or_insert((action, written));
                }
            }
        }
    }
    found
}
