//! What the generated methods have in common: the token type, the input's lifetime and its bounds.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Lifetime};

use super::shape::{Shape, inner_types};
use crate::attribute::Arguments;
use crate::attribute::block::{Block, Role};
use crate::attribute::method::Method;
use crate::attribute::tokens::{display, is_ident, is_punct, leaves, replace_idents};

pub(crate) struct Interface {
    /// The input's lifetime.
    pub(crate) input: Lifetime,
    /// Whether each method must declare it, since it is not one of the impl's.
    pub(crate) declares_input: bool,
    /// The bounds that carry over from the actions.
    pub(crate) predicates: Vec<TokenStream>,
    /// The type of tokens.
    pub(crate) token: TokenStream,
    pub(super) token_shape: Shape,
    /// The token type as it is written in a parameter.
    pub(super) token_text: String,
    /// The names that are known to take a lifetime where they have no path.
    pub(super) borrowing_types: Vec<Ident>,
    pub(super) lox: TokenStream,
    self_type: TokenStream,
}

impl Interface {
    pub(crate) fn new(arguments: &Arguments, block: &Block) -> Self {
        let called = block.functions().filter(|function| function.role != Role::Other);
        let methods: Vec<&Method> =
            called.filter_map(|function| function.method.as_ref()).collect();
        let of_impl: Vec<&Ident> =
            block.generics.lifetimes().map(|declared| &declared.lifetime.ident).collect();

        let written_token = arguments.token.clone().unwrap_or_else(|| syn::parse_quote!(Token<'_>));
        let token_shape = Shape::of(&written_token, &Generics::default());
        let parameters = methods
            .iter()
            .flat_map(|method| &method.parameters)
            .map(|parameter| &parameter.written);
        let outputs = methods.iter().filter_map(|method| method.output.as_ref());
        let uses = lifetime_uses([&written_token].into_iter().chain(parameters).chain(outputs));

        let is_token =
            |name: &Ident| matches!(&token_shape, Shape::Named(token, _) if name == token);
        let in_tokens = |lifetime: &&Ident| {
            uses.iter().any(|used| is_token(&used.name) && used.lifetime == **lifetime)
        };
        let token_lifetimes: Vec<&Ident> = of_impl.iter().copied().filter(in_tokens).collect();
        let input = token_lifetimes
            .first()
            .map_or_else(|| unused_lifetime(&of_impl), |&lifetime| lifetime.clone());

        let token = replace_idents(with_lifetime(&written_token, &uses), &|name, is_lifetime| {
            (is_lifetime && name != "static" && !of_impl.contains(&name))
                .then(|| input.to_token_stream())
        });
        let mut interface = Self {
            input: Lifetime { apostrophe: Span::call_site(), ident: input },
            declares_input: token_lifetimes.is_empty(),
            predicates: Vec::new(),
            token,
            token_shape,
            token_text: arguments
                .token
                .as_ref()
                .map_or_else(|| "Token".to_owned(), |token| display(token)),
            borrowing_types: uses
                .into_iter()
                .filter(|used| !used.has_path)
                .map(|used| used.name)
                .collect(),
            lox: arguments.lox.clone(),
            self_type: block.self_type.to_token_stream(),
        };
        for &other in token_lifetimes.iter().skip(1) {
            let (input, other) = (
                &interface.input,
                Lifetime { apostrophe: Span::call_site(), ident: other.clone() },
            );
            interface.predicates.push(quote!(#input: #other));
        }
        methods.iter().for_each(|method| interface.carry_over(method));
        interface
    }

    /// Part of a method's signature, as it reads outside that method and its impl block.
    pub(crate) fn outside(&self, generics: &Generics, code: &dyn ToTokens) -> TokenStream {
        replace_idents(code.to_token_stream(), &|name, is_lifetime| {
            if is_lifetime {
                let is_declared =
                    generics.lifetimes().any(|declared| declared.lifetime.ident == *name);
                is_declared.then(|| self.input.ident.to_token_stream())
            } else {
                (name == "Self").then(|| self.self_type.clone())
            }
        })
    }

    fn carry_over(&mut self, method: &Method) {
        let generics = &method.generics;
        let bounded = generics.lifetimes().filter(|declared| !declared.bounds.is_empty());
        let clause = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let written = method.parameters.iter().map(|parameter| &parameter.written);
        let implied =
            written.chain(&method.output).flat_map(|written| implied_bounds(generics, written));
        let predicates = bounded
            .map(ToTokens::to_token_stream)
            .chain(clause.map(ToTokens::to_token_stream))
            .chain(implied);
        for predicate in predicates.filter(|predicate| own_parameter(generics, predicate).is_none())
        {
            let predicate = self.outside(generics, &predicate);
            if !self.predicates.iter().any(|known| display(known) == display(&predicate)) {
                self.predicates.push(predicate);
            }
        }
    }
}

/// The bounds on a method's lifetimes that go without saying, such as `'s: 'a` for `&'a Node<'s>`.
fn implied_bounds(generics: &Generics, written: &syn::Type) -> Vec<TokenStream> {
    match written {
        _ if generics.params.is_empty() => Vec::new(),
        syn::Type::Reference(reference) => {
            let is_own = |outer: &Lifetime| generics.lifetimes().any(|own| own.lifetime == *outer);
            let Some(outer) =
                reference.lifetime.as_ref().filter(|outer| !is_own(outer) && outer.ident != "_")
            else {
                return implied_bounds(generics, &reference.elem);
            };
            let inside = leaves(&reference.elem);
            let is_inside = |own: &&Lifetime| {
                inside.windows(2).any(|pair| {
                    is_punct(&pair[0], '\'') && is_ident(&pair[1], &own.ident.to_string())
                })
            };
            let own = generics.lifetimes().map(|declared| &declared.lifetime);
            own.filter(is_inside).map(|own| quote!(#own: #outer)).collect()
        }
        other => inner_types(other)
            .into_iter()
            .flat_map(|inner| implied_bounds(generics, inner))
            .collect(),
    }
}

/// The first mention of a method's own type or const parameter.
pub(super) fn own_parameter(generics: &Generics, code: &dyn ToTokens) -> Option<Ident> {
    let declares = |name: &Ident| {
        generics.params.iter().any(|parameter| match parameter {
            GenericParam::Type(parameter) => parameter.ident == *name,
            GenericParam::Const(parameter) => parameter.ident == *name,
            GenericParam::Lifetime(_) => false,
        })
    };
    leaves(code).into_iter().find_map(|token| match token {
        TokenTree::Ident(name) if declares(&name) => Some(name),
        _ => None,
    })
}

/// The token type with a `'_` wherever it is known to have an elided lifetime.
fn with_lifetime(token: &syn::Type, uses: &[LifetimeUse]) -> TokenStream {
    let borrows = |last: &syn::PathSegment| {
        last.arguments.is_none() && uses.iter().any(|used| used.name == last.ident)
    };
    match token {
        syn::Type::Group(inner) => with_lifetime(&inner.elem, uses),
        syn::Type::Path(path) if path.path.segments.last().is_some_and(borrows) => {
            quote!(#token<'_>)
        }
        syn::Type::Reference(reference) if reference.lifetime.is_none() => {
            let (mutability, target) = (reference.mutability, with_lifetime(&reference.elem, uses));
            quote!(&'_ #mutability #target)
        }
        _ => token.to_token_stream(),
    }
}

/// A `Name<'lifetime` in a type.
#[derive(PartialEq)]
struct LifetimeUse {
    name: Ident,
    lifetime: Ident,
    has_path: bool,
}

fn lifetime_uses<'a>(types: impl Iterator<Item = &'a syn::Type>) -> Vec<LifetimeUse> {
    let mut uses = Vec::new();
    // Most types are one plain name, and a big grammar has thousands of them.
    let is_plain = |written: &syn::Type| match written {
        syn::Type::Path(path) => path.path.get_ident().is_some(),
        _ => false,
    };
    for written in types.filter(|written| !is_plain(written)) {
        let tokens = leaves(written);
        for (index, window) in tokens.windows(4).enumerate() {
            if let [TokenTree::Ident(name), open, tick, TokenTree::Ident(lifetime)] = window
                && is_punct(open, '<')
                && is_punct(tick, '\'')
            {
                let has_path = index > 0 && is_punct(&tokens[index - 1], ':');
                let used = LifetimeUse { name: name.clone(), lifetime: lifetime.clone(), has_path };
                if !uses.contains(&used) {
                    uses.push(used);
                }
            }
        }
    }
    uses
}

fn unused_lifetime(used: &[&Ident]) -> Ident {
    let name = ["s", "input"].into_iter().find(|name| used.iter().all(|used| used != name));
    Ident::new(name.unwrap_or("_input"), Span::call_site())
}
