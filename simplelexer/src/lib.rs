//! Tokens, spans, positions and the run time of Lox lexers.
//!
//! A grammar's lexer rules become a [`Machine`], which the generated `TokenKind` hands out through
//! [`Lexicon`]. A [`Lexer`] runs it over a string. A [`Cursor`] runs it over input that arrives in
//! pieces, for drivers of your own. Those need a grammar, so their examples are in `docs/lexers.md`
//! of the Lox repository.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod direct;
#[doc(hidden)]
pub mod table;

mod attempt;
mod cursor;
mod error;
mod fault;
mod lexer;
mod line_index;
mod machine;
mod memo;
mod modes;
mod owned;
mod position;
mod scan;
#[cfg(feature = "std")]
mod stream;
mod token;

pub use cursor::{Cursor, Window};
pub use error::{Error, Escaped, without_article};
pub use lexer::{Lexer, Lexicon};
pub use line_index::LineIndex;
pub use machine::Machine;
pub use modes::MAX_MODE_DEPTH;
pub use owned::OwnedToken;
pub use position::{Locator, Position};
pub use scan::Scanner;
#[cfg(feature = "std")]
pub use stream::{Failure, Stream, StreamError};
pub use token::{Lexeme, Span, Token};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
