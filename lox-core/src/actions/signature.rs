//! Checks what can be checked about one action, without its productions.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Type;

use super::interface::{Interface, own_parameter};
use super::shape::{Shape, inner_types};
use crate::attribute::Mistake;
use crate::attribute::block::Function;
use crate::attribute::method::Method;
use crate::attribute::tokens::{display, is_ident, is_punct, leaves};
use crate::diagnostic::Diagnostic;

/// A method that the parser can call for a production.
pub(crate) struct Action<'a> {
    pub(crate) method: &'a Method,
    /// Whether it returns a `Result`.
    pub(crate) is_fallible: bool,
    pub(super) suffix: String,
    /// One for each parameter that is not a `#[span]`.
    pub(super) parameters: Vec<Shape>,
    /// What it gives its rule, or `None` for `()`.
    pub(super) value: Option<&'a Type>,
}

impl<'a> Action<'a> {
    pub(super) fn new(
        function: &'a Function,
        suffix: &str,
        interface: &Interface,
    ) -> Result<Self, Box<Mistake>> {
        let method = callable(function)?;
        let success = method.output.as_ref().and_then(success_type);
        let value = success.or(method.output.as_ref());
        if let Some(value) = value {
            check_value(method, value, interface)?;
        }
        let shape = |written| Shape::of(written, &method.generics);
        for parameter in method.parameters.iter().filter(|parameter| parameter.is_span) {
            let shape = shape(&parameter.written);
            if shape == interface.token_shape
                || shape.surely_refuses(&Shape::named("&", Vec::new()))
            {
                let message = format!(
                    "a `#[span]` parameter is a `lox::Span`, not `{}`",
                    display(&parameter.written)
                );
                return Err(wrong(
                    &parameter.written,
                    Diagnostic::error("bad-span-parameter", message),
                ));
            }
        }
        let parameters = method.terms().map(|parameter| shape(&parameter.written)).collect();
        Ok(Self {
            method,
            is_fallible: success.is_some(),
            suffix: suffix.to_owned(),
            parameters,
            value,
        })
    }

    /// Whether a call needs its production's extent.
    pub(crate) fn needs_span(&self) -> bool {
        self.is_fallible || self.method.parameters.iter().any(|parameter| parameter.is_span)
    }

    pub(super) fn value_code(&self) -> TokenStream {
        self.value.map_or_else(|| quote!(()), ToTokens::to_token_stream)
    }

    pub(super) fn value_shape(&self) -> Shape {
        self.value.map_or_else(
            || Shape::named("()", Vec::new()),
            |value| Shape::of(value, &self.method.generics),
        )
    }
}

/// The function's signature, if the parser can call it as often as it likes.
pub(super) fn callable(function: &Function) -> Result<&Method, Box<Mistake>> {
    let name = &function.name;
    let Some(method) = &function.method else {
        return Err(wrong(
            name,
            Diagnostic::error(
                "bad-signature",
                format!("the signature of `{name}` is not complete"),
            ),
        ));
    };
    if let Some(qualifier) = &method.qualifier {
        let message = format!(
            "`{name}` cannot be `{qualifier}`: the parser calls it as an ordinary function"
        );
        return Err(wrong(qualifier, Diagnostic::error("bad-signature", message)));
    }
    match &method.receiver {
        Some(receiver) if !receiver.is_reference => {
            let diagnostic = Diagnostic::error(
                "bad-receiver",
                format!("`{name}` takes the parser by value, so nothing could run after it"),
            );
            Err(wrong(
                &receiver.tokens,
                diagnostic.help("take `&mut self`, `&self`, or no receiver"),
            ))
        }
        _ => Ok(method),
    }
}

/// The `T` of a `Result<T>` or a `Result<T, E>`.
fn success_type(output: &Type) -> Option<&Type> {
    match output {
        Type::Group(inner) => success_type(&inner.elem),
        Type::Paren(inner) => success_type(&inner.elem),
        Type::Path(path) if path.path.segments.last()?.ident == "Result" => {
            inner_types(output).first().copied()
        }
        _ => None,
    }
}

/// The parser stores values, so it must be able to name their type.
fn check_value(method: &Method, value: &Type, interface: &Interface) -> Result<(), Box<Mistake>> {
    let (name, tokens) = (&method.name, leaves(value));
    if tokens.iter().any(|token| is_ident(token, "impl"))
        || own_parameter(&method.generics, value).is_some()
    {
        let message =
            format!("`{name}` returns `{}`, but a rule has one concrete type", display(value));
        return Err(wrong(
            value,
            Diagnostic::error("bad-return-type", message)
                .help("name the type, or box a trait object"),
        ));
    }
    if elides_lifetime(&tokens, interface) {
        let message = format!("the return type of `{name}` must name its lifetime");
        let diagnostic = Diagnostic::error("bad-return-type", message)
            .note("an elided one would borrow from the parser rather than from the input")
            .help(format!(
                "declare one and use it on both sides, as in \
                 `fn {name}<'s>(&mut self, name: Token<'s>) -> &'s str`"
            ));
        return Err(wrong(value, diagnostic));
    }
    Ok(())
}

fn elides_lifetime(tokens: &[TokenTree], interface: &Interface) -> bool {
    // Within a function type, elision means something else.
    let ends_search = |token: &TokenTree| {
        ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|name| is_ident(token, name))
    };
    let is_at =
        |index: usize, character| tokens.get(index).is_some_and(|token| is_punct(token, character));
    tokens.iter().take_while(|token| !ends_search(token)).enumerate().any(|(index, token)| {
        match token {
            TokenTree::Ident(name) if name == "_" => index > 0 && is_at(index - 1, '\''),
            TokenTree::Ident(name) => {
                let has_path = index > 0 && is_at(index - 1, ':');
                !has_path && !is_at(index + 1, '<') && interface.borrowing_types.contains(name)
            }
            _ => is_punct(token, '&') && !is_at(index + 1, '\''),
        }
    })
}

fn wrong(at: &dyn ToTokens, diagnostic: Diagnostic) -> Box<Mistake> {
    Box::new(Mistake::new(at, diagnostic))
}
