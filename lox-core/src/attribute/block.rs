//! The user's impl block, read no further than the signatures of its methods.
//!
//! Bodies stay as tokens, so half-typed code in one method leaves the others working.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Generics, Token};

use super::method::{Method, without_span_attributes};
use super::tokens::{Angles, flatten, is_ident, is_punct};

const ACTION_PREFIX: &str = "on_";
const BOUNDS_HOOK: &str = "_on_bounds";

pub(crate) struct Block {
    /// All that comes before the braces.
    header: TokenStream,
    pub(crate) generics: Generics,
    pub(crate) self_type: syn::Type,
    braces: Group,
    items: Vec<Item>,
}

struct Item {
    tokens: Vec<TokenTree>,
    function: Option<Function>,
}

pub(crate) struct Function {
    pub(crate) name: Ident,
    pub(crate) role: Role,
    /// `None` if the signature cannot be read.
    pub(crate) method: Option<Method>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Action,
    BoundsHook,
    Other,
}

impl Block {
    pub(super) fn parse(item: TokenStream) -> syn::Result<Self> {
        let misplaced = |span| {
            syn::Error::new(
                span,
                "`#[lox::parser]` goes on an inherent impl block, such as `impl Calc { … }`",
            )
        };
        let mut tokens = flatten(item);
        let keyword = tokens.iter().position(|token| matches!(token, TokenTree::Ident(_)));
        let (Some(keyword), Some(TokenTree::Group(braces))) = (keyword, tokens.pop()) else {
            return Err(misplaced(proc_macro2::Span::call_site()));
        };
        let parse_header = |input: ParseStream| {
            input.parse::<Token![impl]>()?;
            let mut generics: Generics = input.parse()?;
            let self_type: syn::Type = input.parse()?;
            generics.where_clause = input.parse()?;
            Ok((generics, self_type))
        };
        let (generics, self_type) = parse_header
            .parse2(tokens[keyword..].iter().cloned().collect())
            .map_err(|error| misplaced(error.span()))?;
        let items = split_items(flatten(braces.stream()));
        Ok(Self { header: tokens.into_iter().collect(), generics, self_type, braces, items })
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| item.function.as_ref())
    }

    /// The block as rustc should see it, with `members` added, and with `first` run at the start of
    /// each method that the parser calls.
    pub(crate) fn with_members(&self, members: TokenStream, first: &TokenStream) -> TokenStream {
        // The grammar decides an action's name, parameters and lifetimes, so lints on them are no help.
        let allow = quote! {
            #[allow(
                non_snake_case,
                clippy::boxed_local,
                clippy::elidable_lifetime_names,
                clippy::needless_lifetimes,
                clippy::needless_pass_by_value,
                clippy::ptr_arg,
                clippy::too_many_arguments,
                clippy::trivially_copy_pass_by_ref,
                clippy::type_complexity,
                clippy::unused_self,
                clippy::vec_box,
            )]
        };
        let mut body = Vec::new();
        for item in &self.items {
            if item.is_called() {
                body.extend(allow.clone());
                body.extend(item.tokens.iter().cloned().map(without_span_attributes));
                if !first.is_empty()
                    && let Some(TokenTree::Group(block)) = body.pop_if(|last| is_braces(last))
                {
                    let statements = block.stream();
                    body.push(braces_like(&block, quote!(#first { #statements })).into());
                }
            } else {
                body.extend_from_slice(&item.tokens);
            }
        }
        body.extend(members);
        self.with_body(body)
    }

    /// The first `#[cfg]` condition on an action, with the block as it is where that holds and where
    /// it does not. A macro cannot evaluate one, so rustc must choose between the two.
    pub(super) fn split_on_cfg(&self) -> Option<(TokenStream, TokenStream, TokenStream)> {
        let (_, condition) = self.items.iter().find_map(|item| item.cfgs().next())?;
        let text = condition.to_string();
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for item in &self.items {
            let mut tokens = item.tokens.clone();
            match item.cfgs().find(|(_, other)| other.to_string() == text) {
                Some((index, _)) => drop(tokens.drain(index..index + 2)),
                None => without.extend_from_slice(&tokens),
            }
            with.append(&mut tokens);
        }
        Some((condition, self.with_body(with), self.with_body(without)))
    }

    fn with_body(&self, body: Vec<TokenTree>) -> TokenStream {
        let (header, braces) =
            (&self.header, braces_like(&self.braces, body.into_iter().collect()));
        quote!(#header #braces)
    }
}

impl Item {
    fn new(tokens: Vec<TokenTree>) -> Self {
        let function = (0..tokens.len()).find_map(|index| {
            let name = function_name(&tokens[index..])?;
            let text = name.to_string();
            let role = if text.starts_with(ACTION_PREFIX) {
                Role::Action
            } else if text.starts_with(BOUNDS_HOOK) {
                Role::BoundsHook
            } else {
                Role::Other
            };
            let method = Method::parse(&tokens[..index], name, &tokens[index + 2..]);
            Some(Function { name: name.clone(), role, method })
        });
        Self { tokens, function }
    }

    fn is_called(&self) -> bool {
        self.function.as_ref().is_some_and(|function| function.role != Role::Other)
    }

    /// The index and condition of each `#[cfg]`, if this is a method that the parser calls.
    fn cfgs(&self) -> impl Iterator<Item = (usize, TokenStream)> {
        let tokens = if self.is_called() { &self.tokens[..] } else { &[] };
        let attributes = tokens.chunks_exact(2).take_while(|pair| is_punct(&pair[0], '#'));
        attributes.enumerate().filter_map(|(index, pair)| {
            let TokenTree::Group(attribute) = &pair[1] else { return None };
            match &flatten(attribute.stream())[..] {
                [name, TokenTree::Group(condition)] if is_ident(name, "cfg") => {
                    Some((index * 2, condition.stream()))
                }
                _ => None,
            }
        })
    }
}

/// Cuts after each body or semicolon, and before a `fn` that follows an unfinished one.
fn split_items(tokens: Vec<TokenTree>) -> Vec<Item> {
    let mut items = Vec::new();
    let (mut start, mut angles, mut has_function) = (0, Angles::default(), false);
    for (index, token) in tokens.iter().enumerate() {
        if function_name(&tokens[index..]).is_some() {
            if has_function {
                items.push(Item::new(tokens[start..index].to_vec()));
                start = index;
            }
            (angles, has_function) = (Angles::default(), true);
        }
        angles.read(token);
        let ends_inner_attribute = index == start + 2
            && is_punct(&tokens[start], '#')
            && is_punct(&tokens[start + 1], '!');
        if is_punct(token, ';')
            || (is_braces(token) && !angles.are_open())
            || ends_inner_attribute
            || index + 1 == tokens.len()
        {
            items.push(Item::new(tokens[start..=index].to_vec()));
            (start, angles, has_function) = (index + 1, Angles::default(), false);
        }
    }
    items
}

/// Braces at the place of the user's, around other tokens.
fn braces_like(original: &Group, inside: TokenStream) -> Group {
    let mut braces = Group::new(Delimiter::Brace, inside);
    braces.set_span(original.span());
    braces
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn function_name(tokens: &[TokenTree]) -> Option<&Ident> {
    match tokens {
        [keyword, TokenTree::Ident(name), ..] if is_ident(keyword, "fn") => Some(name),
        _ => None,
    }
}
