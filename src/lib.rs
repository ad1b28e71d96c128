//! A lexer and parser generator: write a grammar and ordinary typed methods, and `cargo build`
//! gives you a parser. Start at [`parser`].

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
mod render;
#[doc(hidden)]
pub mod runtime;
mod tokens;

pub use error::{Error, ErrorKind};
pub use lox_macros::parser;
pub use simplelexer::{self, Lexeme, Span};
pub use tokens::Tokens;

/// Says which items `x*!` leaves out of its list.
///
/// ```
/// enum Statement {
///     Blank,
///     Print(String),
/// }
///
/// impl lox::Discard for Statement {
///     fn discard(&self) -> bool {
///         matches!(self, Statement::Blank)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is in a list written `x*!`, so it must implement `lox::Discard`",
    label = "`*!` asks each of these whether to leave it out"
)]
pub trait Discard {
    /// Whether to leave this item out.
    fn discard(&self) -> bool;
}

impl<K> Discard for simplelexer::Token<'_, K> {
    fn discard(&self) -> bool {
        true
    }
}
