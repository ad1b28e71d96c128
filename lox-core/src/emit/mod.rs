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
use quote::{ToTokens, quote, quote_spanned};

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
    // The lexer holds none of the user's types, so it can hide any that are named like primitives.
    let private = quote!(const _: () = { use ::core::primitive::*; #lexer }; #parser);
    assemble(target, target.block.with_members(members, &TokenStream::new()), private)
}

/// The errors, with items that have the right names and types but no insides.
pub(crate) fn stand_ins(
    target: &Target,
    actions: Option<&Actions>,
    errors: Vec<syn::Error>,
) -> TokenStream {
    let mut errors = errors.iter().map(syn::Error::to_compile_error);
    // rustc says nothing about a use of a type that is itself an error. A failed macro is one only
    // as an expression: as a type, it would be `()`.
    let first = errors.next();
    let unknown = quote!(type _Unknown = <[(); { #first }] as ::core::ops::Deref>::Target;);
    let start_type = |start: usize| {
        let known = actions
            .zip(target.outline.starts[start].1)
            .and_then(|(actions, rule)| actions.types.known(rule));
        known.map_or_else(|| quote!(_Unknown), |known| known.code.clone())
    };
    let run = |_, _| quote!(loop {});
    let members = public::methods(target, &quote!(::core::option::Option::None), &start_type, &run);
    // Nor does it check borrows where that type is used, which would report a wrong signature again.
    let block = target.block.with_members(members, &quote!(let _: _Unknown;));
    let items = assemble(target, block, public::lexer_stand_in(target));
    quote!(#unknown #(#errors)* #items)
}

/// rustc's own lints pass over a macro's code. To allow them would clash with a user's `forbid`.
fn assemble(target: &Target, block: TokenStream, private: TokenStream) -> TokenStream {
    let (types, self_type) = (public::types(target), &target.block.self_type);
    // The type of a lexer that is used only through `TokenKind` is not dead code.
    let is_plain = target.block.generics.params.is_empty();
    let mention = is_plain.then(|| quote!(let _: ::core::marker::PhantomData<#self_type>;));
    quote! {
        #block
        #types
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        const _: () = { #private #mention };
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
        ::core::option::Option::<#lox::simplelexer::Scanner>::Some(
            |_scanner, _matched, _rest| match _scanner {
                #(#arms)*
                _ => ::core::option::Option::None,
            }
        )
    }
}

/// A macro can warn only by using something deprecated. That is done inside the user's impl block,
/// so that `#[allow(deprecated)]` on it applies.
fn warn(warnings: Vec<(Span, String)>) -> Option<TokenStream> {
    let uses = warnings.iter().map(|(span, text)| {
        let name = quote_spanned!(*span=> LOX_WARNING);
        quote!({ #[deprecated = #text] const #name: () = (); let () = #name; })
    });
    (!warnings.is_empty())
        .then(|| quote!(#[allow(clippy::all)] const _GRAMMAR: () = { #(#uses)* };))
}

fn identifier(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A span that resolves like generated code, but that rustc shows at the start of the user's `code`.
fn shown_at(code: &dyn ToTokens) -> Span {
    let first = code.to_token_stream().into_iter().next();
    first.map_or_else(Span::call_site, |token| Span::call_site().located_at(token.span()))
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}
