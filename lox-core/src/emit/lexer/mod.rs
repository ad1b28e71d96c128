//! Writes a grammar's lexer: `impl Lexicon for TokenKind`, with its tables and direct code.
//!
//! `keywords` takes keywords out of the automaton, `plan` decides what each state does, `flow`
//! arranges states as loops and blocks, and `branch` and `direct` write them.

mod branch;
mod direct;
mod flow;
mod keywords;
mod plan;
mod runs;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::dfa::{self, Dfa};
use crate::grammar::Grammar;

/// The items of the lexer. `lox` is the path of the `lox` crate.
pub(crate) fn emit(grammar: &Grammar, dfa: &Dfa, lox: &TokenStream) -> TokenStream {
    let machine = machine(dfa);
    let count = grammar.tokens.len();
    let from_index = from_index(grammar);
    let direct = direct::emit(grammar, dfa);
    quote! {
        use #lox::simplelexer as _simplelexer;

        static _MACHINE: _simplelexer::Machine<'static> = #machine;

        #direct

        impl _simplelexer::Lexicon for TokenKind {
            const COUNT: usize = #count;

            #[inline]
            fn machine() -> &'static _simplelexer::Machine<'static> {
                &_MACHINE
            }

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            #[inline]
            fn from_index(_index: usize) -> Self {
                #from_index
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn advance(_lexer: &mut _simplelexer::Lexer<'_>, _expected: u128) -> usize {
                _advance(_lexer, _expected)
            }
        }
    }
}

fn machine(dfa: &Dfa) -> TokenStream {
    let tables = dfa.tables().borrowed();
    let simplelexer::table::Tables { row_len, names, displays, display_ends, .. } = tables;
    let [blocks, classes, rows, starts, rules, mode_changes] = [
        tables.blocks,
        tables.classes,
        tables.rows,
        tables.starts,
        tables.rules,
        tables.mode_changes,
    ]
    .map(Literal::byte_string);
    quote! {
        _simplelexer::Machine::new(_simplelexer::table::Tables {
            blocks: #blocks,
            classes: #classes,
            row_len: #row_len,
            rows: #rows,
            starts: #starts,
            rules: #rules,
            mode_changes: #mode_changes,
            names: #names,
            displays: #displays,
            display_ends: &[#(#display_ends),*],
        })
    }
}

fn from_index(grammar: &Grammar) -> TokenStream {
    let kinds: Vec<_> = grammar
        .tokens
        .iter()
        .map(|token| Ident::new(&token.name.text, Span::call_site()))
        .collect();
    let Some((last, others)) = kinds.split_last() else {
        return quote!(::core::unreachable!("the grammar has no tokens"));
    };
    let indices = 0..others.len();
    quote! {
        match _index {
            #(#indices => Self::#others,)*
            _ => Self::#last,
        }
    }
}

/// A number whose type comes from where it is used.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Rising numbers as inclusive ranges.
fn ranges(numbers: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    for number in numbers {
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == number => *last = number,
            _ => ranges.push((number, number)),
        }
    }
    ranges
}

/// A table for `direct::word` to read.
fn words_literal(words: impl IntoIterator<Item = usize>) -> Literal {
    let mut bytes = Vec::new();
    dfa::write_words(&mut bytes, &words.into_iter().collect::<Vec<_>>());
    Literal::byte_string(&bytes)
}
