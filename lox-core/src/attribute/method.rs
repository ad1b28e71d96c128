//! The signature of a method.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Generics, Token};

use super::tokens::{Angles, flatten, is_ident, is_punct};

pub(crate) struct Method {
    pub(crate) name: Ident,
    /// An `async` or `unsafe`.
    pub(crate) qualifier: Option<TokenTree>,
    pub(crate) generics: Generics,
    pub(crate) receiver: Option<Receiver>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) output: Option<syn::Type>,
}

pub(crate) struct Receiver {
    pub(crate) tokens: TokenStream,
    pub(crate) is_reference: bool,
}

pub(crate) struct Parameter {
    pub(crate) pattern: TokenStream,
    pub(crate) written: syn::Type,
    /// Where its type starts.
    pub(crate) written_at: Span,
    /// Whether it is marked `#[span]`.
    pub(crate) is_span: bool,
}

impl Method {
    /// Reads what stands around `fn name`.
    pub(super) fn parse(before: &[TokenTree], name: &Ident, after: &[TokenTree]) -> Option<Self> {
        let qualifier = before
            .iter()
            .find(|token| is_ident(token, "async") || is_ident(token, "unsafe"))
            .cloned();
        let (_body, signature) = after.split_last()?;
        let parse = |input: ParseStream| {
            let mut generics: Generics = input.parse()?;
            let parameters: Group = input.parse()?;
            let output = input.parse::<Option<Token![->]>>()?.map(|_| input.parse()).transpose()?;
            generics.where_clause = input.parse()?;
            Ok((generics, parameters, output))
        };
        let (generics, parameters, output) =
            parse.parse2(signature.iter().cloned().collect()).ok()?;
        let mut method = Self {
            name: name.clone(),
            qualifier,
            generics,
            receiver: None,
            parameters: Vec::new(),
            output,
        };

        let tokens: Vec<TokenTree> = parameters.stream().into_iter().collect();
        let mut angles = Angles::default();
        let is_separator = |token: &TokenTree| {
            angles.read(token);
            is_punct(token, ',') && !angles.are_open()
        };
        for parameter in tokens.split(is_separator).filter(|tokens| !tokens.is_empty()) {
            method.add_parameter(parameter)?;
        }
        Some(method)
    }

    /// The parameters that get the values of terms.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !parameter.is_span)
    }

    fn add_parameter(&mut self, mut tokens: &[TokenTree]) -> Option<()> {
        let mut is_span = false;
        while let [pound, attribute, rest @ ..] = tokens
            && is_punct(pound, '#')
        {
            is_span |= is_span_attribute(attribute);
            tokens = rest;
        }
        let is_colon = |index: usize| tokens.get(index).is_some_and(|token| is_punct(token, ':'));
        let is_in_path = |index: usize| match &tokens[index] {
            TokenTree::Punct(colon) => {
                colon.spacing() == proc_macro2::Spacing::Joint && is_colon(index + 1)
            }
            _ => false,
        };
        let colon = (1..tokens.len())
            .find(|&index| is_colon(index) && !is_in_path(index) && !is_in_path(index - 1));
        let pattern: TokenStream =
            tokens[..colon.unwrap_or(tokens.len())].iter().cloned().collect();
        let written = colon
            .map(|colon| syn::parse2(tokens[colon + 1..].iter().cloned().collect()))
            .transpose()
            .ok()?;

        if flatten(pattern.clone()).last().is_some_and(|last| is_ident(last, "self")) {
            let is_reference =
                is_punct(&tokens[0], '&') || matches!(written, Some(syn::Type::Reference(_)));
            self.receiver =
                Some(Receiver { tokens: tokens.iter().cloned().collect(), is_reference });
        } else {
            self.parameters.push(Parameter {
                pattern,
                written: written?,
                written_at: tokens[colon? + 1].span(),
                is_span,
            });
        }
        Some(())
    }
}

/// Removes each `#[span]` from a list of parameters, and leaves any other token alone.
pub(super) fn without_span_attributes(token: TokenTree) -> TokenTree {
    let TokenTree::Group(group) = &token else { return token };
    if group.delimiter() != Delimiter::Parenthesis
        || !group.stream().into_iter().any(|token| is_punct(&token, '#'))
    {
        return token;
    }
    let mut kept = Vec::new();
    for token in group.stream() {
        if !is_span_attribute(&token) || kept.pop_if(|last| is_punct(last, '#')).is_none() {
            kept.push(token);
        }
    }
    let mut cleaned = Group::new(Delimiter::Parenthesis, kept.into_iter().collect());
    cleaned.set_span(group.span());
    cleaned.into()
}

fn is_span_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    group.delimiter() == Delimiter::Bracket && group.stream().to_string() == "span"
}
