//! Any text as a grammar: the attribute must expand without a panic, to a parser or to errors.

#![no_main]

use lox_core::attribute::{GrammarFile, expand};
use lox_core::source::Sources;
use quote::{format_ident, quote};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Actions that take anything let every valid grammar reach code generation.
    let grammar =
        lox_core::read(&Sources::single("fuzz.lox", text), &mut Vec::new()).unwrap_or_default();
    let mut methods = Vec::new();
    for rule in grammar.rules.iter() {
        let mut actions: Vec<(String, usize)> = Vec::new();
        for production in &rule.productions {
            let count = production.terms.len();
            actions.push((
                production
                    .label
                    .as_ref()
                    .map_or(format!("takes{count}"), |label| label.text.clone()),
                count,
            ));
        }
        actions.sort();
        actions.dedup();
        for (suffix, count) in actions {
            let name = format_ident!("on_{}__{suffix}", rule.name.text);
            let types: Vec<_> = (0..count).map(|index| format_ident!("T{index}")).collect();
            methods.push(quote!(fn #name<#(#types),*>(#[span] _: Span, #(_: #types),*) {}));
        }
    }
    for scanner in grammar.scanners.iter() {
        let name = format_ident!("{}", scanner.text);
        methods.push(quote!(fn #name(_: &str, _: &str) -> Option<usize> { None }));
    }
    let open = |name: &str, _| {
        Ok(GrammarFile { path: name.into(), name: name.to_owned(), text: text.to_owned() })
    };
    expand(quote!(grammar = "fuzz.lox"), quote!(impl Parser { #(#methods)* }), &open);
});
