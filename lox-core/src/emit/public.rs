//! The generated items that users see: `TokenKind`, `Token`, `tokens` and the `parse` methods.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::outline::Entry;
use super::{Target, identifier, shown_at};

pub(super) fn types(target: &Target) -> TokenStream {
    let lox = &target.arguments.lox;
    let token = target.arguments.token.is_none().then(|| {
        quote! {
            /// A token of the grammar: its kind, its text and its span.
            pub type Token<'s> = #lox::simplelexer::Token<'s, TokenKind>;
        }
    });
    if target.outline.is_blank {
        return quote!(pub type TokenKind = _Unknown; #token);
    }
    let tokens = &target.outline.tokens;
    let variants: Vec<_> = tokens.iter().map(|(name, _)| identifier(name)).collect();
    let docs = tokens.iter().map(|(_, display)| code_span(display));
    let (names, displays) =
        (tokens.iter().map(|(name, _)| name), tokens.iter().map(|(_, display)| display));
    let count = tokens.len();
    // After a one-byte kind, a token's padding is copied in overlapping pieces, which stalls the CPU.
    let repr = (count > 0).then(|| quote!(#[repr(u32)]));
    quote! {
        /// The kinds of token, in the grammar's order. `Display` gives what messages call each.
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
        #[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
        #repr
        #[allow(clippy::all, clippy::pedantic, clippy::restriction)]
        pub enum TokenKind {
            #(#[doc = #docs] #variants,)*
        }

        impl TokenKind {
            const _DISPLAYS: &'static [&'static ::core::primitive::str] = &[#(#displays),*];

            /// Every kind, in the grammar's order, so that `kind as usize` is its index.
            #[must_use]
            pub const fn all() -> &'static [Self] {
                &[#(Self::#variants),*]
            }
        }

        impl ::core::fmt::Debug for TokenKind {
            fn fmt(&self, _formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                static _NAMES: [&::core::primitive::str; #count] = [#(#names),*];
                _formatter.pad(_NAMES[#lox::simplelexer::Lexicon::index(*self)])
            }
        }

        impl ::core::fmt::Display for TokenKind {
            fn fmt(&self, _formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                _formatter.pad(Self::_DISPLAYS[#lox::simplelexer::Lexicon::index(*self)])
            }
        }

        #token
    }
}

/// `run` gives the code that parses an input from a start rule.
pub(super) fn methods(
    target: &Target,
    scanner: &TokenStream,
    start_type: &dyn Fn(usize) -> TokenStream,
    run: &dyn Fn(usize, TokenStream) -> TokenStream,
) -> TokenStream {
    let (lox, interface) = (&target.arguments.lox, target.interface);
    let (lifetime, token, predicates) = (&interface.input, &interface.token, &interface.predicates);
    let generics = interface.declares_input.then(|| quote!(<#lifetime>));
    let text = quote!(#lox::runtime::Text::<TokenKind>::new(input, #scanner));
    let allow =
        quote!(#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]);
    let is_free = |name: &str| target.block.functions().all(|function| function.name != name);

    let mut methods = TokenStream::new();
    if is_free("tokens") {
        methods.extend(quote! {
            /// The tokens of `input`, lexed as they are asked for. Lexing goes on after an error.
            #allow
            #[inline]
            pub fn tokens(input: &::core::primitive::str) -> #lox::Tokens<'_, TokenKind> {
                #text.tokens()
            }
        });
    }
    for Entry { name, start, takes_tokens } in target.outline.entries(target.arguments) {
        let (parameter, input, what) = if takes_tokens {
            let item = quote!(::core::result::Result<#token, #lox::Error>);
            (
                quote!(tokens: impl ::core::iter::IntoIterator<Item = #item>),
                iterated(target),
                "tokens",
            )
        } else {
            (quote!(input: &#lifetime ::core::primitive::str), text.clone(), "input")
        };
        let summary =
            format!(" Parses all of `{what}` as the rule `{}`.", target.outline.starts[start].0);
        let (method, value, body) = (identifier(&name), start_type(start), run(start, input));
        methods.extend(is_free(&name).then(|| {
            quote! {
                #[doc = #summary]
                ///
                /// # Errors
                /// A lexical or syntax error that no `@error` production recovers from, an error
                /// that an action returns, or input that is nested too deeply.
                #allow
                pub fn #method #generics(&mut self, #parameter)
                    -> ::core::result::Result<#value, #lox::Error>
                where #(#predicates),*
                {
                    #body
                }
            }
        }));
    }
    methods
}

/// The input of `parse_tokens`. What the user's token type lacks is shown at the `token` argument.
fn iterated(target: &Target) -> TokenStream {
    let (lox, at) = (&target.arguments.lox, shown_at(&target.arguments.token));
    let input = quote!(#lox::runtime::Iterated::<TokenKind, _, _>::new(tokens));
    quote_spanned!(at=> { let _input = #input; _input })
}

pub(super) fn lexer_stand_in(target: &Target) -> TokenStream {
    if target.outline.is_blank {
        return TokenStream::new();
    }
    let (lox, size) = (&target.arguments.lox, quote!(::core::primitive::usize));
    quote! {
        impl #lox::simplelexer::Lexicon for TokenKind {
            const COUNT: #size = 0;
            fn machine() -> &'static #lox::simplelexer::Machine<'static> { loop {} }
            fn index(self) -> #size { 0 }
            fn from_index(_: #size) -> Self { loop {} }
            fn advance(_: &mut #lox::simplelexer::Lexer<'_>, _: ::core::primitive::u128) -> #size {
                0
            }
        }
    }
}

/// Markdown that shows `text` as it is.
fn code_span(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    format!(" The token {fence} {} {fence}.", simplelexer::Escaped(text))
}
