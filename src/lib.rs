//! A lexer and parser generator: write a grammar and ordinary typed methods, and `cargo build`
//! gives you a parser. Start at [`parser`].

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod discard;
mod error;
mod render;
#[doc(hidden)]
pub mod runtime;
mod tokens;

pub use discard::Discard;
pub use error::{Error, ErrorKind};
pub use lox_macros::parser;
pub use simplelexer::{self, Lexeme, Span};
pub use tokens::Tokens;
