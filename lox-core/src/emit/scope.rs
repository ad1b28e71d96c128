//! What the table engine's code and direct code share: the type of values, and signatures.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::GenericParam;

use super::tracking::Tracking;
use super::{Target, identifier};
use crate::Compiled;
use crate::actions::{Actions, TypeId, Types};
use crate::bnf::{Bnf, NonterminalId, Origin, Symbol};
use crate::id::{Id, IdVec};

pub(super) struct Scope<'a> {
    pub(super) target: &'a Target<'a>,
    pub(super) compiled: &'a Compiled,
    pub(super) bnf: &'a Bnf,
    pub(super) actions: &'a Actions<'a>,
    pub(super) tracking: Tracking,
    /// The path of the run time.
    pub(super) runtime: TokenStream,
    types: Types,
    type_of: IdVec<NonterminalId, TypeId>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(target: &'a Target, compiled: &'a Compiled, actions: &'a Actions) -> Self {
        let (lox, bnf) = (&target.arguments.lox, &compiled.bnf);
        let mut types = actions.types.clone();
        let type_of = bnf.nonterminals.map(|nonterminal| match &nonterminal.origin {
            Origin::Rule(rule) | Origin::Start(rule) => types.rules[*rule],
            Origin::Term(term) => types.of_term(term),
        });
        let tracking = Tracking::new(compiled, actions);
        Self {
            target,
            compiled,
            bnf,
            actions,
            tracking,
            runtime: quote!(#lox::runtime),
            types,
            type_of,
        }
    }

    /// The Rust type of a token on the stack, or of a nonterminal.
    pub(super) fn type_of(&self, symbol: Symbol) -> TokenStream {
        match symbol {
            Symbol::Terminal(_) => quote!(_Input::Held),
            Symbol::Nonterminal(nonterminal) => {
                self.types.all[self.type_of[nonterminal]].code.clone()
            }
        }
    }

    /// Numbers the variants of `_Value`. Nonterminals of one type share one.
    pub(super) fn variant(&self, symbol: Symbol) -> usize {
        match symbol {
            Symbol::Terminal(terminal) => usize::from(terminal == self.bnf.error()),
            Symbol::Nonterminal(nonterminal) => 2 + self.type_of[nonterminal].index(),
        }
    }

    /// The name of a variant of `_Value`.
    pub(super) fn wrap(variant: usize) -> Ident {
        identifier(&format!("V{variant}"))
    }

    /// The name of the method that takes what a variant holds.
    pub(super) fn unwrap(variant: usize) -> Ident {
        identifier(&format!("v{variant}"))
    }

    /// `enum _Value`, for anything that the table engine's stack holds.
    pub(super) fn value_enum(&self) -> TokenStream {
        let (lox, runtime) = (&self.target.arguments.lox, &self.runtime);
        let mut variants = vec![(0, quote!(_Held)), (1, quote!(_Error))];
        let symbols = self.bnf.nonterminals.ids().map(Symbol::Nonterminal);
        let mut is_known = vec![false; self.types.all.len() + 2];
        for symbol in
            symbols.filter(|&symbol| !std::mem::replace(&mut is_known[self.variant(symbol)], true))
        {
            variants.push((self.variant(symbol), self.type_of(symbol)));
        }
        let wraps: Vec<Ident> = variants.iter().map(|(variant, _)| Self::wrap(*variant)).collect();
        let unwraps = variants.iter().map(|(variant, _)| Self::unwrap(*variant));
        let types: Vec<&TokenStream> = variants.iter().map(|(_, held)| held).collect();

        let (interface, generics) = (self.target.interface, &self.target.block.generics);
        let (input, lifetime) = (&interface.input, self.declared_lifetime());
        let outside = |code: &dyn ToTokens| interface.outside(&syn::Generics::default(), code);
        let declared = generics.params.iter().map(|parameter| outside(parameter));
        let declared = quote!(<#lifetime #(#declared,)* _Held>);
        let inherited = generics
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates)
            .map(|bound| outside(bound));
        let predicates = &interface.predicates;
        let clause = quote!(where #(#inherited,)* #(#predicates,)*);
        let lifetimes = generics.lifetimes().map(|declared| &declared.lifetime);
        let parameters = generics.type_params().map(|declared| &declared.ident);
        let value = self.value_type(&quote!(_Held));
        quote! {
            // Under the path that the user wrote, a variant that is never read would be linted.
            type _Error = #lox::Error;

            enum _Value #declared #clause {
                #(#wraps(#types),)*
                Never(
                    ::core::convert::Infallible,
                    ::core::marker::PhantomData<
                        (&#input (), #(&#lifetimes (),)* #(*const #parameters,)*)
                    >,
                ),
            }

            impl #declared #value #clause {
                #(
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    fn #unwraps(self) -> #types {
                        match self { Self::#wraps(_value) => _value, _ => #runtime::unreachable() }
                    }
                )*
            }

            impl #declared #runtime::Value<_Held> for #value #clause {
                #[inline]
                fn from_token(_held: _Held) -> Self { Self::V0(_held) }
                fn from_error(_error: #lox::Error) -> Self { Self::V1(_error) }
            }
        }
    }

    /// `_Value` with its arguments.
    pub(super) fn value_type(&self, held: &TokenStream) -> TokenStream {
        let lifetime = self.declared_lifetime();
        let arguments = self.target.block.generics.params.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(declared) => declared.lifetime.to_token_stream(),
            GenericParam::Type(declared) => declared.ident.to_token_stream(),
            GenericParam::Const(declared) => declared.ident.to_token_stream(),
        });
        quote!(_Value<#lifetime #(#arguments,)* #held>)
    }

    /// The parameter through which a private method gets the state of the parse.
    pub(super) fn context(&self) -> TokenStream {
        let (runtime, level) = (&self.runtime, self.tracking.level());
        let value = self.value_type(&quote!(_Input::Held));
        quote!(_cx: &mut #runtime::Context<_Input, #runtime::#level, #value>)
    }

    pub(super) fn mark_type(&self) -> TokenStream {
        let (runtime, level) = (&self.runtime, self.tracking.level());
        quote!(#runtime::MarkOf<_Input, #runtime::#level>)
    }

    /// A private method that works on any input and returns a `Result`.
    pub(super) fn method(
        &self,
        name: &Ident,
        parameters: TokenStream,
        result: TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let (runtime, lifetime) = (&self.runtime, self.declared_lifetime());
        let (token, predicates) = (&self.target.interface.token, &self.target.interface.predicates);
        let clones = self.tracking.has_bounds.then(|| quote!(Held: ::core::clone::Clone));
        quote! {
            fn #name<#lifetime _Input: #runtime::Input<Token = #token, #clones>>(
                &mut self, #parameters
            ) -> ::core::result::Result<#result>
            where #(#predicates),*
            {
                #body
            }
        }
    }

    /// `max_depth`, or all that the target can count.
    pub(super) fn max_depth(&self) -> TokenStream {
        let max_depth = self.target.arguments.max_depth;
        match u16::try_from(max_depth) {
            Ok(small) => super::number(small.into()).into_token_stream(),
            Err(_) => quote!(::core::convert::TryFrom::try_from(#max_depth).unwrap_or(!0)),
        }
    }

    fn declared_lifetime(&self) -> Option<TokenStream> {
        let input = &self.target.interface.input;
        self.target.interface.declares_input.then(|| quote!(#input,))
    }
}
