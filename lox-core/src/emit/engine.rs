//! The parser's entry points, and what the table engine needs: its tables and its reducers.
//!
//! A reducer pops a production's values and pushes its own. Productions whose code would be the
//! same share one.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::reduce::Reduction;
use super::scope::Scope;
use super::{direct, identifier, number};
use crate::bnf::{Build, Production, ProductionId, Symbol};
use crate::id::{Id, IdVec};
use crate::tables::{self, Grid};

/// The optimiser's time on a function grows faster than its length.
const MAX_INLINED_REDUCERS: usize = 400;

pub(super) fn emit(scope: &Scope) -> TokenStream {
    let (reducer_of, reducers) = reducers(scope);
    let (roots, direct_methods) = direct::emit(scope).unzip();
    let entries = (0..scope.bnf.starts.len())
        .map(|start| entry(scope, start, roots.as_ref().map(|roots| &roots[start])));
    let (value, tables, run) =
        (scope.value_enum(), tables(scope, &reducer_of), run_tables(scope, &reducers));
    let (generics, _, clause) = scope.target.block.generics.split_for_impl();
    let self_type = &scope.target.block.self_type;
    quote! {
        #value
        #tables
        impl #generics #self_type #clause {
            #(#entries)*
            #run
            #direct_methods
        }
    }
}

/// The private method that parses any input from a start rule.
pub(super) fn entry_name(start: usize) -> Ident {
    identifier(&format!("_parse{start}"))
}

/// `root` is a call of direct code, if the grammar has any.
fn entry(scope: &Scope, start: usize, root: Option<&TokenStream>) -> TokenStream {
    let (lox, runtime) = (&scope.target.arguments.lox, &scope.runtime);
    let rule = scope.bnf.productions[scope.bnf.starts[start]].symbols[0];
    let (value, unwrap) = (scope.type_of(rule), Scope::unwrap(scope.variant(rule)));
    let state = number(scope.compiled.automaton.starts[start].index());
    let begin = match root {
        Some(root) => quote! {
            if let ::core::result::Result::Ok(_value) = #root {
                return ::core::result::Result::Ok(_value);
            }
        },
        None => quote!(_cx.advance(0);),
    };
    let body = quote! {
        let _cx = &mut #runtime::Context::new(_input);
        #begin
        ::core::result::Result::Ok(self._run_tables(_cx, #state)?.#unwrap())
    };
    scope.method(&entry_name(start), quote!(_input: _Input), quote!(#value, #lox::Error), body)
}

fn run_tables(scope: &Scope, reducers: &[&Production]) -> TokenStream {
    let (lox, runtime, context, mark) =
        (&scope.target.arguments.lox, &scope.runtime, scope.context(), scope.mark_type());
    let value = scope.value_type(&quote!(_Input::Held));
    let parameters = quote!(#context, _stack: &mut #runtime::Stack<'_, #value>, _marks: &[#mark]);
    let result = quote!((), #runtime::Stop);
    let inline = (reducers.len() > MAX_INLINED_REDUCERS).then(|| quote!(#[inline(never)]));

    // With a method each, a debug build's stack holds the locals of only one at a time.
    let (mut methods, mut calls) = (TokenStream::new(), TokenStream::new());
    for (index, production) in reducers.iter().enumerate() {
        let (name, index) = (identifier(&format!("_reduce{index}")), number(index));
        let method =
            scope.method(&name, parameters.clone(), result.clone(), reducer(scope, production));
        methods.extend(quote!(#inline #method));
        calls.extend(quote!(#index => self.#name(_cx, _stack, _marks),));
    }
    let max_depth = scope.max_depth();
    let body = quote! {
        _cx.run_tables(&_TABLES, _start, #max_depth, |_cx, _stack, _marks, _reducer| {
            match _reducer { #calls _ => #runtime::unreachable() }
        })
    };
    let run = scope.method(
        &identifier("_run_tables"),
        quote!(#context, _start: ::core::primitive::u16),
        quote!(#value, #lox::Error),
        body,
    );
    quote!(#[inline(never)] #run #methods)
}

fn reducer(scope: &Scope, production: &Production) -> TokenStream {
    let values: Vec<Ident> = (0..production.symbols.len())
        .map(|position| identifier(&format!("_v{position}")))
        .collect();
    let mut code = TokenStream::new();
    for (value, &symbol) in values.iter().zip(&production.symbols).rev() {
        let unwrap = Scope::unwrap(scope.variant(symbol));
        code.extend(quote!(let mut #value = _stack.pop().#unwrap();));
    }
    let mark = |position| quote!((&_marks[#position]));
    let (statements, value) = Reduction { scope, production, values: &values, mark: &mark }.emit();
    let wrap = Scope::wrap(scope.variant(Symbol::Nonterminal(production.nonterminal)));
    quote!(#code #statements _stack.push(_Value::#wrap(#value)); ::core::result::Result::Ok(()))
}

/// Each production's reducer, and a production for each reducer.
fn reducers<'a>(scope: &Scope<'a>) -> (IdVec<ProductionId, usize>, Vec<&'a Production>) {
    let (mut known, mut reducers) = (HashMap::new(), Vec::new());
    let mut reducer_of = IdVec::default();
    for production in scope.bnf.productions.iter() {
        let result = Symbol::Nonterminal(production.nonterminal);
        let mut key: Vec<usize> = production
            .symbols
            .iter()
            .chain([&result])
            .map(|&symbol| scope.variant(symbol))
            .collect();
        key.push(usize::MAX);
        describe(scope, &production.build, &mut key);
        reducer_of.push(*known.entry(key).or_insert_with(|| {
            reducers.push(production);
            reducers.len() - 1
        }));
    }
    (reducer_of, reducers)
}

/// Appends numbers that are equal just where the code is.
fn describe(scope: &Scope, build: &Build, key: &mut Vec<usize>) {
    match build {
        Build::Symbol(position) => key.extend_from_slice(&[0, *position]),
        Build::Action { rule, production, symbols, .. } => {
            let action = scope.actions.rules[*rule].action_number(*production);
            key.extend_from_slice(&[1, rule.index(), action, symbols.start, symbols.end]);
        }
        Build::Tuple(parts) => key.extend_from_slice(&[2, parts.len()]),
        Build::None => key.push(3),
        Build::Some(_) => key.push(4),
        Build::EmptyList => key.push(5),
        Build::Push { filtered, .. } => key.push(6 + usize::from(*filtered)),
    }
    build.parts().for_each(|part| describe(scope, part, key));
}

fn tables(scope: &Scope, reducer_of: &IdVec<ProductionId, usize>) -> TokenStream {
    let (runtime, compiled) = (&scope.runtime, scope.compiled);
    let tables = tables::pack(&compiled.grammar, scope.bnf, &compiled.automaton, reducer_of);
    let grid = |Grid { rows, pages, cells }: &Grid| {
        let [rows, pages, cells] = [rows, pages, cells].map(|bytes| Literal::byte_string(bytes));
        quote!(#runtime::Grid { rows: #rows, pages: #pages, cells: #cells })
    };
    let (actions, gotos, recovers) = (grid(&tables.actions), grid(&tables.gotos), tables.recovers);
    let [productions, dots, ranks] =
        [&tables.productions, &tables.dots, &tables.ranks].map(|bytes| Literal::byte_string(bytes));
    quote! {
        static _TABLES: #runtime::Tables<'static> = #runtime::Tables {
            actions: #actions,
            gotos: #gotos,
            productions: #productions,
            dots: #dots,
            ranks: #ranks,
            names: TokenKind::_DISPLAYS,
            recovers: #recovers,
        };
    }
}
