//! The `lox::parser` attribute, from its tokens to its expansion.
//!
//! Whatever is wrong, the expansion holds the user's impl block and stand-ins for the generated
//! items, so that one mistake gives one error.

mod arguments;
pub(crate) mod block;
pub(crate) mod method;
pub(crate) mod tokens;

use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use crate::actions;
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Outline};
use crate::source::{Location, Sources};
pub(crate) use arguments::Arguments;
use block::Block;

/// A grammar file that the attribute names.
#[derive(Debug)]
pub struct GrammarFile {
    /// Its absolute path.
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
    /// Its text.
    pub text: String,
}

/// Finds and reads the file that is named by a literal's value and span.
pub type Open<'a> = &'a dyn Fn(&str, Span) -> Result<GrammarFile, Box<Diagnostic>>;

/// A diagnostic, and the Rust code that rustc should point at.
pub(crate) struct Mistake {
    at: TokenStream,
    diagnostic: Diagnostic,
}

/// Expands `#[lox::parser(arguments)]` on `item`.
pub fn expand(arguments: TokenStream, item: TokenStream, open: Open) -> TokenStream {
    let mut mistakes = Vec::new();
    let parsed = Arguments::parse(arguments.clone(), &mut mistakes);
    let block = match Block::parse(item.clone()) {
        Ok(block) => block,
        Err(error) => return [error.to_compile_error(), item].into_iter().collect(),
    };
    if let Some((condition, with, without)) = block.split_on_cfg() {
        let lox = &parsed.lox;
        return quote! {
            #[cfg(all(#condition))] #[#lox::parser(#arguments)] #with
            #[cfg(not(all(#condition)))] #[#lox::parser(#arguments)] #without
        };
    }

    let mut sources = Sources::default();
    let mut rebuild_on_edit = TokenStream::new();
    for literal in &parsed.grammars {
        match open(&literal.value(), literal.span()) {
            Ok(file) => {
                sources.add(&file.name, &file.text);
                let path = file.path.to_string_lossy();
                rebuild_on_edit.extend(quote!(
                    const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
                ));
            }
            Err(diagnostic) => mistakes.push(Mistake::new(literal, *diagnostic)),
        }
    }
    let code = generate(&parsed, &block, &sources, mistakes);
    quote!(#rebuild_on_edit #code)
}

fn generate(
    arguments: &Arguments,
    block: &Block,
    sources: &Sources,
    mut mistakes: Vec<Mistake>,
) -> TokenStream {
    let mut diagnostics = Vec::new();
    let has_every_file =
        !sources.files.is_empty() && sources.files.len() == arguments.grammars.len();
    let grammar = has_every_file.then(|| crate::read(sources, &mut diagnostics)).flatten();

    let mut in_actions = Vec::new();
    let interface = actions::Interface::new(arguments, block);
    let actions =
        grammar.as_ref().map(|grammar| actions::bind(grammar, block, &interface, &mut in_actions));
    let outline = match &grammar {
        Some(grammar) => Outline::of(grammar),
        None if has_every_file => Outline::guess(sources),
        None => Outline::guess(&Sources::default()),
    };
    in_actions.extend(actions::clashes(block, &outline.method_names(arguments)));
    let productions =
        grammar.iter().flat_map(|grammar| grammar.rules.iter()).flat_map(|rule| &rule.productions);
    let empties: Vec<Location> =
        productions.filter(|each| each.terms.is_empty()).map(|each| each.location).collect();
    let compiled = grammar.and_then(|grammar| crate::compile(grammar, &mut diagnostics));
    in_actions.retain(|mistake| !mistake.asks_for_doomed_action(&empties, &diagnostics));

    mistakes.extend(diagnostics.into_iter().map(|diagnostic| {
        let file =
            diagnostic.labels.first().map_or(0, |label| crate::id::Id::index(label.location.file));
        Mistake::new(&arguments.grammars[file], diagnostic)
    }));
    // What is missing from the impl block has no place of its own.
    mistakes.extend(in_actions.into_iter().map(|mistake| {
        if mistake.at.is_empty() {
            Mistake::new(&block.self_type, mistake.diagnostic)
        } else {
            mistake
        }
    }));
    let (errors, warnings): (Vec<_>, Vec<_>) =
        mistakes.iter().partition(|mistake| mistake.diagnostic.is_error());
    let target = emit::Target { arguments, block, interface: &interface, outline: &outline };
    match (compiled, actions) {
        (Some(compiled), Some(actions)) if errors.is_empty() => {
            let warnings =
                warnings.iter().map(|warning| (warning.span(), warning.text(sources))).collect();
            emit::parser(&target, &compiled, &actions, warnings)
        }
        (_, actions) => {
            let errors =
                errors.iter().map(|error| syn::Error::new_spanned(&error.at, error.text(sources)));
            emit::stand_ins(&target, actions.as_ref(), errors.collect())
        }
    }
}

impl Mistake {
    pub(crate) fn new(at: &dyn ToTokens, diagnostic: Diagnostic) -> Self {
        Self { at: at.to_token_stream(), diagnostic }
    }

    /// Whether it asks only for the action of an `@empty` that the grammar's errors already blame.
    /// The cure for those is mostly to remove the production.
    fn asks_for_doomed_action(&self, empties: &[Location], in_grammar: &[Diagnostic]) -> bool {
        let [only] = &self.diagnostic.labels[..] else { return false };
        let mut blamed = in_grammar.iter().filter(|it| it.is_error()).flat_map(|it| &it.labels);
        self.diagnostic.code == "missing-action"
            && empties.contains(&only.location)
            && blamed.any(|label| label.location == only.location)
    }

    fn span(&self) -> Span {
        self.at.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span())
    }

    /// The rendered diagnostic, less the `error: ` that rustc adds.
    fn text(&self, sources: &Sources) -> String {
        let rendered = self.diagnostic.render(sources, false);
        rendered.split_once(": ").map_or(rendered.as_str(), |(_, text)| text).to_owned()
    }
}
