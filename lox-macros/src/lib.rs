//! The `lox::parser` attribute. It finds the grammar file, and `lox-core` does the rest.

mod find;

use proc_macro::TokenStream;

/// Generates a lexer and a parser from a grammar file, with the methods of an impl block as actions.
#[proc_macro_attribute]
pub fn parser(arguments: TokenStream, item: TokenStream) -> TokenStream {
    lox_core::attribute::expand(arguments.into(), item.into(), &|path, span| {
        find::open(path, span.unwrap().local_file().as_deref())
    })
    .into()
}
