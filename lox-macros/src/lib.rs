//! The `lox::parser` attribute. It finds the grammar file, and `lox-core` does the rest.

mod find;

use proc_macro::TokenStream;

/// Depend on the `lox` crate to use this attribute: the generated code needs its run time.
#[proc_macro_attribute]
pub fn parser(arguments: TokenStream, item: TokenStream) -> TokenStream {
    lox_core::attribute::expand(arguments.into(), item.clone().into(), &|path, span| {
        let root = std::env::var_os("CARGO_MANIFEST_DIR").map(Into::into);
        find::open(path, &find::Site { source: span.unwrap().local_file(), root, item: &item })
    })
    .into()
}
