//! The expression that builds a production's value, for direct code and the table engine alike.

use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::scope::Scope;
use super::tracking::is_token;
use super::{identifier, shown_at};
use crate::actions::RuleActions;
use crate::attribute::method::Method;
use crate::bnf::{Build, Production};

/// A production whose symbols' values are in local variables.
pub(super) struct Reduction<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) production: &'a Production,
    pub(super) values: &'a [Ident],
    /// A reference to the mark at which a symbol began.
    pub(super) mark: &'a dyn Fn(usize) -> TokenStream,
}

impl Reduction<'_> {
    /// Statements to run first, and the value. A list grows in place: moving it is not free.
    pub(super) fn emit(&self) -> (TokenStream, TokenStream) {
        let at = Span::call_site();
        match &self.production.build {
            Build::Push { list, item, filtered } if matches!(**list, Build::Symbol(_)) => {
                let list = self.value(list, at);
                (self.push(&list, item, *filtered), list)
            }
            build => (TokenStream::new(), self.value(build, at)),
        }
    }

    /// `at` is where rustc should report a value of the wrong type.
    fn value(&self, build: &Build, at: Span) -> TokenStream {
        match build {
            Build::Symbol(position) => {
                let mut value = self.values[*position].clone();
                value.set_span(at);
                let is_held = is_token(self.scope.bnf, self.production.symbols.get(*position));
                if is_held {
                    quote_spanned!(at=> _cx.token(#value))
                } else {
                    value.into_token_stream()
                }
            }
            Build::Action { rule, production, arguments, symbols } => {
                self.call(&self.scope.actions.rules[*rule], *production, arguments, symbols)
            }
            Build::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.value(part, at));
                quote_spanned!(at=> (#(#parts),*))
            }
            Build::None => quote_spanned!(at=> ::core::option::Option::None),
            Build::Some(part) => {
                let part = self.value(part, at);
                quote_spanned!(at=> ::core::option::Option::Some(#part))
            }
            Build::EmptyList => {
                let runtime = &self.scope.runtime;
                quote!(#runtime::Vec::new())
            }
            Build::Push { list, item, filtered } => {
                let (list, push) =
                    (self.value(list, at), self.push(&quote!(_list), item, *filtered));
                quote!({ let mut _list = #list; #push _list })
            }
        }
    }

    fn push(&self, list: &TokenStream, item: &Build, filtered: bool) -> TokenStream {
        let at = match item {
            Build::Symbol(position) => {
                shown_at(&self.scope.type_of(self.production.symbols[*position]))
            }
            _ => Span::call_site(),
        };
        let (lox, item) = (&self.scope.target.arguments.lox, self.value(item, Span::call_site()));
        if filtered {
            let asked = quote_spanned!(at=> &_item);
            quote!(let _item = #item; if !#lox::Discard::discard(#asked) { #list.push(_item); })
        } else {
            quote!(#list.push(#item);)
        }
    }

    fn call(
        &self,
        rule: &RuleActions,
        production: usize,
        arguments: &[Build],
        symbols: &Range<usize>,
    ) -> TokenStream {
        let action = rule.action(production);
        // The span goes first, while the tokens that it is read from have not been moved.
        let mut prelude = if action.needs_span() { self.span(symbols) } else { TokenStream::new() };
        let mut terms = arguments.iter();
        let mut passed = Vec::new();
        for (index, parameter) in action.method.parameters.iter().enumerate() {
            let at = Span::call_site().located_at(parameter.written_at);
            passed.push(match (!parameter.is_span).then(|| terms.next()).flatten() {
                None => quote_spanned!(at=> _span),
                Some(argument @ Build::Symbol(_)) => self.value(argument, at),
                // It may call an action, which cannot borrow the parser while this call does.
                Some(argument) => {
                    let (name, value) =
                        (Ident::new(&format!("_argument{index}"), at), self.value(argument, at));
                    prelude.extend(quote!(let #name = #value;));
                    name.into_token_stream()
                }
            });
        }
        let mut call = invoke(action.method, quote!(#(#passed),*));
        if action.is_fallible {
            let at = shown_at(&action.method.output);
            call = quote_spanned!(at=> { let _result = #call; _cx.attempt(_result, _span)? });
        }
        if let Some(hook) = rule.bounds_hook {
            let (first, last) = (self.mark(symbols.start), self.mark(symbols.end));
            let at = shown_at(&hook.name);
            let hook =
                invoke(hook, quote_spanned!(at=> &mut _value, _cx.token(_begin), _cx.token(_end)));
            call = quote! {
                let mut _value = #call;
                if let ::core::option::Option::Some((_begin, _end)) = #first.tokens_until(#last) {
                    #hook;
                }
                _value
            };
        } else if prelude.is_empty() {
            return call;
        }
        quote!({ #prelude #call })
    }

    fn span(&self, symbols: &Range<usize>) -> TokenStream {
        let (runtime, bnf, covered) =
            (&self.scope.runtime, self.scope.bnf, &self.production.symbols[symbols.clone()]);
        let edge = |is_token: bool, symbol: usize, mark: usize, side: &str| {
            let side = identifier(side);
            if is_token {
                let token = &self.values[symbol];
                quote!(_cx.span_of(&#token).#side)
            } else {
                let mark = self.mark(mark);
                quote!(#mark.#side())
            }
        };
        let end =
            edge(is_token(bnf, covered.last()), symbols.end.saturating_sub(1), symbols.end, "end");
        let start = edge(
            is_token(bnf, covered.first()),
            symbols.start,
            symbols.start,
            if covered.is_empty() { "end" } else { "start" },
        );
        quote!(let _span = #runtime::span(#start, #end);)
    }

    fn mark(&self, position: usize) -> TokenStream {
        if position == self.values.len() { quote!((&_cx.mark())) } else { (self.mark)(position) }
    }
}

/// A call of one of the user's methods, which rustc shows at that method's name.
fn invoke(method: &Method, arguments: TokenStream) -> TokenStream {
    let (mut name, at) = (method.name.clone(), shown_at(&method.name));
    name.set_span(at);
    if method.receiver.is_some() {
        quote_spanned!(at=> self.#name(#arguments))
    } else {
        quote_spanned!(at=> Self::#name(#arguments))
    }
}
