//! Chooses the action of each production of one rule.

use super::explain::Explainer;
use super::shape::Shape;
use super::types::{TypeId, Types};
use super::{Action, RuleActions};
use crate::attribute::Mistake;
use crate::grammar::{Grammar, Production, Rule, RuleId, Term, TermKind};

/// The index of each production's action. The list is short if a mistake was reported.
pub(super) fn bind_rule(
    grammar: &Grammar,
    id: RuleId,
    methods: &RuleActions,
    types: &mut Types,
    mistakes: &mut Vec<Mistake>,
) -> Vec<usize> {
    let rule = &grammar.rules[id];
    let known_mistakes = mistakes.len();
    for term in rule.productions.iter().flat_map(|production| &production.terms) {
        check_groups(rule, methods, term, types, mistakes);
    }
    let values: Vec<Vec<TypeId>> = rule
        .productions
        .iter()
        .map(|production| production.terms.iter().map(|term| types.of_term(term)).collect())
        .collect();
    if methods.has_broken_action || mistakes.len() > known_mistakes {
        return Vec::new();
    }
    let matcher = Matcher {
        rule,
        actions: &methods.actions,
        values: &values,
        output: types.rules[id],
        types,
    };
    let candidates = matcher.candidates();
    if candidates.iter().any(|found| found.len() != 1) || !matcher.unused(&candidates).is_empty() {
        mistakes.extend(Explainer { grammar, matcher: &matcher }.explain(&candidates));
    }
    candidates.into_iter().flatten().collect()
}

pub(super) struct Matcher<'a> {
    pub(super) rule: &'a Rule,
    pub(super) actions: &'a [Action<'a>],
    /// For each production, the types of its terms.
    pub(super) values: &'a [Vec<TypeId>],
    /// The rule's type.
    pub(super) output: TypeId,
    pub(super) types: &'a Types,
}

impl Matcher<'_> {
    /// For each production, the actions that could serve it.
    fn candidates(&self) -> Vec<Vec<usize>> {
        let unlabelled: Vec<usize> =
            (0..self.actions.len()).filter(|&action| !self.is_labelled(action)).collect();
        let mut candidates = Vec::new();
        let mut matches_as_written = vec![false; self.actions.len()];
        for (index, production) in self.rule.productions.iter().enumerate() {
            let found: Vec<usize> = match production.label {
                Some(_) => self
                    .named_by(production)
                    .filter(|&action| self.may_fit(action, index))
                    .into_iter()
                    .collect(),
                None => unlabelled
                    .iter()
                    .copied()
                    .filter(|&action| self.matches(action, index))
                    .collect(),
            };
            found.iter().for_each(|&action| matches_as_written[action] = true);
            candidates.push(found);
        }
        let is_generic = |action: usize| {
            self.actions[action].parameters.iter().any(|shape| shape.holds(&Shape::Bounded))
        };
        for (index, found) in candidates.iter_mut().enumerate() {
            if found.is_empty() && self.rule.productions[index].label.is_none() {
                let open = unlabelled
                    .iter()
                    .filter(|&&action| is_generic(action) || !matches_as_written[action]);
                found.extend(open.filter(|&&action| self.may_fit(action, index)));
            }
        }
        candidates
    }

    /// The actions that could serve no production.
    pub(super) fn unused(&self, candidates: &[Vec<usize>]) -> Vec<usize> {
        let mut is_used = vec![false; self.actions.len()];
        candidates.iter().flatten().for_each(|&action| is_used[action] = true);
        (0..is_used.len()).filter(|&action| !is_used[action]).collect()
    }

    /// The action that a production's `@as` names.
    pub(super) fn named_by(&self, production: &Production) -> Option<usize> {
        let label = production.label.as_ref()?;
        self.actions.iter().position(|action| action.suffix == label.text)
    }

    pub(super) fn is_labelled(&self, action: usize) -> bool {
        let mut labels =
            self.rule.productions.iter().filter_map(|production| production.label.as_ref());
        labels.any(|label| label.text == self.actions[action].suffix)
    }

    fn matches(&self, action: usize, production: usize) -> bool {
        self.has_arity(action, production)
            && self.pairs(action, production).all(|(parameter, value)| parameter.accepts(value))
    }

    /// Whether only rustc could tell that the action does not fit.
    fn may_fit(&self, action: usize, production: usize) -> bool {
        self.has_arity(action, production)
            && self
                .pairs(action, production)
                .all(|(parameter, value)| self.may_take(parameter, value))
    }

    pub(super) fn may_take(&self, parameter: &Shape, value: &Shape) -> bool {
        let token = &self.types.all[self.types.token].shape;
        parameter.accepts(value)
            || (parameter != token && value != token && !parameter.surely_refuses(value))
    }

    pub(super) fn has_arity(&self, action: usize, production: usize) -> bool {
        self.actions[action].parameters.len() == self.values[production].len()
    }

    /// Each parameter with the value that it would get.
    pub(super) fn pairs(
        &self,
        action: usize,
        production: usize,
    ) -> impl Iterator<Item = (&Shape, &Shape)> {
        self.actions[action]
            .parameters
            .iter()
            .zip(self.values[production].iter().map(|&id| &self.types.all[id].shape))
    }
}

/// Reports a group whose alternatives have different types.
fn check_groups(
    rule: &Rule,
    methods: &RuleActions,
    term: &Term,
    types: &mut Types,
    mistakes: &mut Vec<Mistake>,
) {
    match &term.kind {
        TermKind::Token(_) | TermKind::Rule(_) | TermKind::Error => {}
        TermKind::Optional(item) => check_groups(rule, methods, item, types, mistakes),
        TermKind::List { item, separator, .. } => {
            [item]
                .into_iter()
                .chain(separator)
                .for_each(|part| check_groups(rule, methods, part, types, mistakes));
        }
        TermKind::Group(alternatives) => {
            alternatives
                .iter()
                .flatten()
                .for_each(|part| check_groups(rule, methods, part, types, mistakes));
            let ids: Vec<TypeId> =
                alternatives.iter().map(|terms| types.of_alternative(terms)).collect();
            let first = &types.all[ids[0]];
            if let Some(other) = ids
                .iter()
                .map(|&id| &types.all[id])
                .find(|other| !first.shape.accepts(&other.shape))
            {
                mistakes.push(super::explain::mixed_group(
                    rule,
                    methods,
                    term,
                    &first.text,
                    &other.text,
                ));
            }
        }
    }
}
