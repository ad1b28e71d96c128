//! Writes the generated code.
//!
//! Public items go beside the user's impl block and in it. All else is in an unnamed constant, where
//! it can clash with nothing.

mod direct;
mod engine;
pub(crate) mod lexer;
mod outline;
mod public;
mod reduce;
mod scope;
mod tracking;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::Compiled;
use crate::actions::{Actions, Interface};
use crate::attribute::Arguments;
use crate::attribute::block::Block;
pub(crate) use outline::Outline;
use scope::Scope;

/// What is known even when the grammar or the actions are wrong.
pub(crate) struct Target<'a> {
    pub(crate) arguments: &'a Arguments,
    pub(crate) block: &'a Block,
    pub(crate) interface: &'a Interface,
    pub(crate) outline: &'a Outline,
}

/// The expansion of a correct attribute.
pub(crate) fn parser(
    target: &Target,
    compiled: &Compiled,
    actions: &Actions,
    warnings: Vec<(Span, String)>,
) -> TokenStream {
    let lox = &target.arguments.lox;
    let lexer = lexer::emit(&compiled.grammar, &compiled.dfa, lox);
    let scope = Scope::new(target, compiled, actions);
    let parser = (!compiled.bnf.starts.is_empty()).then(|| engine::emit(&scope));

    let start_type = |start: usize| {
        actions.types.all[actions.types.rules[compiled.grammar.starts[start]]].code.clone()
    };
    let run = |start: usize, input: TokenStream| {
        let entry = engine::entry_name(start);
        quote!(self.#entry(#input))
    };
    let mut members = public::methods(target, &scanner(lox, actions), &start_type, &run);
    members.extend(warn(warnings));
    assemble(target, members, quote!(#lexer #parser))
}

/// The errors, with items that have the right names and types but no insides.
pub(crate) fn stand_ins(
    target: &Target,
    actions: Option<&Actions>,
    errors: Vec<syn::Error>,
) -> TokenStream {
    let mut errors = errors.iter().map(syn::Error::to_compile_error);
    // rustc says nothing about a use of a type that is itself an error.
    let unknown = errors.next();
    let start_type = |start: usize| {
        let known = actions
            .zip(target.outline.starts[start].1)
            .and_then(|(actions, rule)| actions.types.known(rule));
        known.map_or_else(|| quote!(_Unknown), |known| known.code.clone())
    };
    let run = |_, _| quote!(loop {});
    let members = public::methods(target, &quote!(::core::option::Option::None), &start_type, &run);
    let lexer = public::lexer_stand_in(target);
    let items = assemble(target, members, lexer);
    quote!(type _Unknown = #unknown; #(#errors)* #items)
}

fn assemble(target: &Target, members: TokenStream, private: TokenStream) -> TokenStream {
    let (block, types) = (target.block.with_members(members), public::types(target));
    quote! {
        #block
        #types
        #[allow(
            dead_code,
            non_snake_case,
            unreachable_code,
            unreachable_patterns,
            unused_assignments,
            unused_braces,
            unused_labels,
            unused_mut,
            unused_parens,
            unused_variables,
            clippy::all,
            clippy::pedantic,
            clippy::nursery,
        )]
        const _: () = { #private };
    }
}

/// The one function that serves every `@scan`, if there is any.
fn scanner(lox: &TokenStream, actions: &Actions) -> TokenStream {
    if actions.scanners.is_empty() {
        return quote!(::core::option::Option::None);
    }
    let arms = actions.scanners.iter().enumerate().map(|(index, method)| {
        let (index, name) = (number(index), &method.name);
        quote!(#index => Self::#name(_matched, _rest),)
    });
    quote! {
        ::core::option::Option::<#lox::simplelexer::Scanner>::Some(|_scanner, _matched, _rest| match _scanner {
            #(#arms)*
            _ => ::core::option::Option::None,
        })
    }
}

/// A macro can warn only by using something deprecated. That is done inside the user's impl block,
/// so that `#[allow(deprecated)]` on it applies.
fn warn(warnings: Vec<(Span, String)>) -> Option<TokenStream> {
    let uses = warnings.iter().map(|(span, text)| {
        let name = quote_spanned!(*span=> LOX_WARNING);
        quote!({ #[deprecated = #text] const #name: () = (); #name };)
    });
    (!warnings.is_empty()).then(|| quote!(#[allow(dead_code, path_statements, clippy::all)] const _GRAMMAR: () = { #(#uses)* };))
}

fn identifier(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}
