//! Writes the actions of one grammar, and expands the attribute on them.

use std::path::Path;

use lox_core::attribute::{GrammarFile, expand};
use lox_core::grammar::{Grammar, RuleId, Term, TermKind};
use lox_core::id::Id;
use lox_core::source::Sources;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// With this many more tokens, a grammar is too large for direct code.
pub(crate) const TABLES_ONLY: usize = 128;

/// What a parser's actions ask for. The sets have a bit for each rule.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// The number of unused tokens that are added.
    pub(crate) padding: usize,
    pub(crate) spanned: u64,
    pub(crate) bounded: u64,
}

pub(crate) fn emit(path: &Path, text: &str, style: Style) -> TokenStream {
    let names: String = (0..style.padding).map(|index| format!(" UNUSED{index}")).collect();
    let padding = if names.is_empty() { names } else { format!("@external{names}\n") };
    let text = format!("{text}\n@lexer\n{padding}");
    let grammar = lox_core::read(&Sources::single("subject.lox", &text), &mut Vec::new())
        .expect("the grammar is valid");
    let actions = grammar.rules.ids().map(|rule| actions(&grammar, rule, style));
    let hook = grammar.rules.ids().any(|rule| has(style.bounded, rule)).then(|| {
        quote!(
            fn _on_bounds(node: &mut Bounded, begin: Token, end: Token) {
                node.set_bounds(begin.span(), end.span())
            }
        )
    });
    let open = |_: &str, _| {
        Ok(GrammarFile {
            path: path.to_owned(),
            name: "subject.lox".to_owned(),
            text: text.clone(),
        })
    };
    let block = quote!(#[allow(deprecated)] impl Printer { #(#actions)* #hook });
    let parser = expand(quote!(grammar = "subject.lox"), block, &open);

    let parsers = grammar.starts.iter().map(|&rule| {
        let name = if grammar.starts.len() > 1 {
            format!("parse_{}", grammar.rules[rule].name.text)
        } else {
            "parse".to_owned()
        };
        let (parse, parse_tokens) = (format_ident!("{name}"), format_ident!("{name}_tokens"));
        quote!([
            |input| Printer.#parse(input).map(|tree| tree.show()),
            |input| Printer.#parse_tokens(Printer::tokens(input)).map(|tree| tree.show()),
        ])
    });
    let (name, Style { spanned, bounded, .. }) =
        (path.file_stem().and_then(|stem| stem.to_str()), style);
    quote!({
        struct Printer;
        #parser
        Subject {
            name: #name,
            grammar: #text,
            spanned: #spanned,
            bounded: #bounded,
            tokens: |input| Printer::tokens(input).map(|token| token.map(erase_kind)).collect(),
            parsers: &[#(#parsers),*],
        }
    })
}

/// One action for each distinct list of types.
fn actions(grammar: &Grammar, rule: RuleId, style: Style) -> TokenStream {
    let name = &grammar.rules[rule].name.text;
    let (mut code, mut seen) = (TokenStream::new(), Vec::new());
    for production in &grammar.rules[rule].productions {
        let types: Vec<TokenStream> =
            production.terms.iter().map(|term| term_type(term, style)).collect();
        let signature = quote!(#(#types),*).to_string();
        if seen.contains(&signature) {
            continue;
        }
        seen.push(signature);
        let (method, output) = (format_ident!("on_{name}__{}", seen.len()), rule_type(rule, style));
        let values: Vec<_> = (0..types.len()).map(|index| format_ident!("value{index}")).collect();
        let (parameter, span) = if has(style.spanned, rule) {
            (quote!(#[span] span: lox::Span), quote!(Some(span)))
        } else {
            (quote!(), quote!(None))
        };
        code.extend(quote! {
            fn #method(&mut self, #(#values: #types,)* #parameter) -> #output {
                #output::new(#name, #span, &[#(#values.show()),*])
            }
        });
    }
    code
}

fn term_type(term: &Term, style: Style) -> TokenStream {
    match &term.kind {
        TermKind::Token(_) => quote!(Token),
        TermKind::Error => quote!(lox::Error),
        TermKind::Rule(rule) => rule_type(*rule, style),
        TermKind::Optional(item) => {
            let item = term_type(item, style);
            quote!(Option<#item>)
        }
        TermKind::List { item, .. } => {
            let item = term_type(item, style);
            quote!(Vec<#item>)
        }
        TermKind::Group(alternatives) => {
            let parts = alternatives[0].iter().map(|term| term_type(term, style));
            if alternatives[0].len() == 1 { quote!(#(#parts)*) } else { quote!((#(#parts),*)) }
        }
    }
}

fn rule_type(rule: RuleId, style: Style) -> TokenStream {
    if has(style.bounded, rule) { quote!(Bounded) } else { quote!(Node) }
}

fn has(set: u64, rule: RuleId) -> bool {
    set >> rule.index() & 1 == 1
}
