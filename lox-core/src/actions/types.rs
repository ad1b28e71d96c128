//! The Rust type of every rule and term. Types that are spelled alike share an id.

use std::cell::LazyCell;
use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::interface::Interface;
use super::shape::Shape;
use super::wanted::Wanted;
use super::{RuleActions, explain, forgotten};
use crate::attribute::Mistake;
use crate::attribute::tokens::display;
use crate::grammar::{Grammar, RuleId, Term, TermKind};
use crate::id::{IdVec, define_id};

define_id! {
    /// A type that values have.
    TypeId
}

#[derive(Clone)]
pub(crate) struct Type {
    /// How generated code names it.
    pub(crate) code: TokenStream,
    pub(super) shape: Shape,
    /// How a signature in a message names it.
    pub(super) text: String,
}

#[derive(Clone)]
pub(crate) struct Types {
    pub(crate) all: IdVec<TypeId, Type>,
    pub(crate) rules: IdVec<RuleId, TypeId>,
    pub(super) token: TypeId,
    error: TypeId,
    /// The input's lifetime, if a method that uses it must declare it.
    pub(super) declared_lifetime: Option<String>,
    by_spelling: HashMap<(String, String), TypeId>,
    lox: TokenStream,
}

impl Types {
    pub(super) fn new(
        grammar: &Grammar,
        rules: &IdVec<RuleId, RuleActions>,
        interface: &Interface,
        mistakes: &mut Vec<Mistake>,
    ) -> Self {
        let lox = interface.lox.clone();
        let mut all = IdVec::default();
        let token = all.push(Type {
            code: interface.token.clone(),
            shape: interface.token_shape.clone(),
            text: interface.token_text.clone(),
        });
        let error = all.push(Type {
            code: quote!(#lox::Error),
            shape: Shape::named("Error", Vec::new()),
            text: format!("{}::Error", display(&lox).trim_start_matches("::")),
        });
        let declared_lifetime = interface.declares_input.then(|| interface.input.to_string());
        let mut types = Self {
            all,
            rules: IdVec::default(),
            token,
            error,
            declared_lifetime,
            by_spelling: HashMap::new(),
            lox,
        };
        let wanted = LazyCell::new(|| Wanted::new(grammar, rules, interface));
        let forgotten = forgotten::return_types(grammar, rules, interface);
        for (id, rule) in grammar.rules.entries() {
            let mut agreed = agreed_type(&rules[id], interface).unwrap_or_else(|(first, other)| {
                mistakes.push(explain::two_return_types(rule, first, other));
                None
            });
            if let Some((taker, written)) = forgotten[id] {
                mistakes.push(explain::no_return_type(rule, &rules[id], taker, written));
                agreed = None;
            }
            let unknown = || {
                let is_missing = rules[id].actions.is_empty() && !rules[id].has_broken_action;
                let text = if is_missing { wanted.text(id, interface) } else { "_".to_owned() };
                Type { code: TokenStream::new(), shape: Shape::Anything, text }
            };
            let type_id = types.add(agreed.unwrap_or_else(unknown));
            types.rules.push(type_id);
        }
        types
    }

    /// The type of a rule, unless a mistake hides it.
    pub(crate) fn known(&self, rule: RuleId) -> Option<&Type> {
        Some(&self.all[self.rules[rule]]).filter(|known| known.shape != Shape::Anything)
    }

    /// The type of a term's value. That of a group is its first alternative's.
    pub(crate) fn of_term(&mut self, term: &Term) -> TypeId {
        let lox = &self.lox;
        let (name, path, item) = match &term.kind {
            TermKind::Token(_) => return self.token,
            TermKind::Error => return self.error,
            TermKind::Rule(rule) => return self.rules[*rule],
            TermKind::Group(alternatives) => return self.of_alternative(&alternatives[0]),
            TermKind::Optional(item) => ("Option", quote!(::core::option::Option), item),
            TermKind::List { item, .. } => ("Vec", quote!(#lox::runtime::Vec), item),
        };
        let item = self.of_term(item);
        let Type { code, shape, text } = &self.all[item];
        self.add(Type {
            code: quote!(#path<#code>),
            shape: Shape::named(name, vec![shape.clone()]),
            text: format!("{name}<{text}>"),
        })
    }

    pub(super) fn of_alternative(&mut self, terms: &[Term]) -> TypeId {
        let ids: Vec<TypeId> = terms.iter().map(|term| self.of_term(term)).collect();
        if let [only] = ids[..] {
            return only;
        }
        let parts = || ids.iter().map(|&id| &self.all[id]);
        let (codes, texts) =
            (parts().map(|part| &part.code), parts().map(|part| part.text.as_str()));
        let shape = Shape::named("()", parts().map(|part| part.shape.clone()).collect());
        self.add(Type {
            code: quote!((#(#codes),*)),
            shape,
            text: format!("({})", texts.collect::<Vec<_>>().join(", ")),
        })
    }

    fn add(&mut self, new: Type) -> TypeId {
        let spelling = (new.code.to_string(), new.text.clone());
        *self.by_spelling.entry(spelling).or_insert_with(|| self.all.push(new))
    }
}

type Disagreement<'r, 'a> = (&'r super::Action<'a>, &'r super::Action<'a>);

/// The type that a rule's actions return, or else one that returns the usual type and one that does not.
fn agreed_type<'r, 'a>(
    rule: &'r RuleActions<'a>,
    interface: &Interface,
) -> Result<Option<Type>, Disagreement<'r, 'a>> {
    let shapes: Vec<Shape> = rule.actions.iter().map(|action| action.value_shape()).collect();
    let Some(first) = shapes.first() else { return Ok(None) };
    if shapes.iter().any(|shape| shape != first) {
        let votes = |index: &usize| shapes.iter().filter(|&shape| *shape == shapes[*index]).count();
        let usual = (0..shapes.len()).rev().max_by_key(votes).unwrap_or(0);
        let odd = shapes.iter().position(|shape| *shape != shapes[usual]).unwrap_or(0);
        return Err((&rule.actions[usual], &rule.actions[odd]));
    }
    // An action that borrows nothing may say `'static` where the others name the input's lifetime.
    let spellings = rule.actions.iter().map(|action| (action, display(&action.value_code())));
    let widest = spellings.min_by_key(|(_, text)| text.matches("'static").count());
    Ok(widest.map(|(action, _)| {
        let code = interface.outside(&action.method.generics, &action.value_code());
        Type { text: display(&code), code, shape: first.clone() }
    }))
}
