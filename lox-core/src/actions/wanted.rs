//! Guesses the type of a rule that has no action yet, from the parameters that take its value.
//!
//! The guess goes only into signatures to paste, so that they fit the actions that exist.

use syn::Type;

use super::interface::{Interface, own_parameter};
use super::shape::inner_types;
use super::{Action, RuleActions};
use crate::attribute::tokens::display;
use crate::grammar::{Grammar, Production, RuleId, Term, TermKind};
use crate::id::IdVec;

/// For each rule, an action that takes its value, and as what.
pub(super) struct Wanted<'r, 'a>(IdVec<RuleId, Option<(&'r Action<'a>, &'a Type)>>);

impl<'r, 'a> Wanted<'r, 'a> {
    pub(super) fn new(
        grammar: &Grammar,
        rules: &'r IdVec<RuleId, RuleActions<'a>>,
        interface: &Interface,
    ) -> Self {
        let mut wanted = grammar.rules.map(|_| None);
        for (id, rule) in grammar.rules.entries() {
            for production in &rule.productions {
                let mut fitting =
                    rules[id].actions.iter().filter(|a| fits(a, production, interface));
                let (Some(action), None) = (fitting.next(), fitting.next()) else { continue };
                for (term, parameter) in production.terms.iter().zip(action.method.terms()) {
                    if let Some((rule, written)) = peel(term, &parameter.written)
                        && !matches!(written, Type::ImplTrait(_))
                        && own_parameter(&action.method.generics, written).is_none()
                    {
                        wanted[rule].get_or_insert((action, written));
                    }
                }
            }
        }
        Self(wanted)
    }

    /// The type as a return type. With no guess it is `()`, like that of an action with no `->`.
    pub(super) fn text(&self, rule: RuleId, interface: &Interface) -> String {
        self.0[rule].map_or_else(
            || "()".to_owned(),
            |(action, written)| display(&interface.outside(&action.method.generics, written)),
        )
    }
}

/// Whether an action has the production's `@as`, if any, and tokens just where it has them.
pub(super) fn fits(action: &Action, production: &Production, interface: &Interface) -> bool {
    let mut pairs = production.terms.iter().zip(&action.parameters);
    production.label.as_ref().is_none_or(|label| label.text == action.suffix)
        && action.parameters.len() == production.terms.len()
        && pairs.all(|(term, shape)| {
            matches!(term.kind, TermKind::Token(_)) == (*shape == interface.token_shape)
        })
}

/// The rule inside any `?` and list, with the type inside as many of `Option` and `Vec`.
pub(super) fn peel<'a>(term: &Term, written: &'a Type) -> Option<(RuleId, &'a Type)> {
    match &term.kind {
        TermKind::Rule(rule) => Some((*rule, written)),
        TermKind::Optional(item) | TermKind::List { item, .. } => {
            peel(item, inner_types(written).first()?)
        }
        _ => None,
    }
}
