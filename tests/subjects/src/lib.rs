//! Macros that write tree-printing parsers for the tests.
//!
//! Each gives an array of the `Subject`s that `tests/parser/subject.rs` defines. Their code comes
//! from the same function as that of `#[lox::parser]`.

mod random;
mod subject;

use std::path::{Path, PathBuf};

use proc_macro::TokenStream;
use quote::quote;
use subject::Style;

/// A parser for each conformance grammar: once as direct code, and once as tables alone.
#[proc_macro]
pub fn conformance(_: TokenStream) -> TokenStream {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance");
    let files = std::fs::read_dir(folder)
        .expect("the folder exists")
        .map(|entry| entry.expect("it can be listed").path());
    let mut grammars: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "lox")).collect();
    grammars.sort();
    let subjects = grammars.iter().flat_map(|path| {
        let text = std::fs::read_to_string(path).expect("a grammar is UTF-8");
        let paddings = if text.contains("@parser") { &[0, subject::TABLES_ONLY][..] } else { &[0] };
        paddings
            .iter()
            .map(move |&padding| subject::emit(path, &text, Style { padding, ..Style::default() }))
    });
    quote!([#(#subjects),*]).into()
}

/// Parsers for random grammars: `random!(count)`. At build time, `LOX_GRAMMARS=first..end` chooses
/// other seeds.
#[proc_macro]
pub fn random(count: TokenStream) -> TokenStream {
    let seeds = std::env::var("LOX_GRAMMARS").unwrap_or_else(|_| format!("0..{count}"));
    let (first, end) = seeds.split_once("..").expect("LOX_GRAMMARS is a range");
    let [first, end] = [first, end].map(|seed| seed.parse::<u64>().expect("a seed is a number"));
    let subjects = (first..end).map(|seed| {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (text, style) = (random::grammar(rng), random::style(rng));
        subject::emit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/random.rs"), &text, style)
    });
    // Naming the variable makes cargo rebuild when it changes.
    quote!({ let _ = option_env!("LOX_GRAMMARS"); [#(#subjects),*] }).into()
}
