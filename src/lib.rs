//! A lexer and parser generator: write a grammar and ordinary typed methods, and `cargo build`
//! gives you a parser. Start at [`parser`].

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod discard;
mod error;
pub mod indent;
#[cfg(doctest)]
mod manual;
mod render;
#[doc(hidden)]
pub mod runtime;
#[cfg(feature = "std")]
mod stream;
mod tokens;

pub use discard::Discard;
pub use error::{Error, ErrorKind};
pub use lox_macros::parser;
pub use simplelexer::{self, Lexeme, OwnedToken, Span};
#[cfg(feature = "std")]
pub use stream::stream;
pub use tokens::Tokens;
