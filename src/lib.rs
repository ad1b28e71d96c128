//! A lexer and parser generator: write a grammar and ordinary typed methods, and `cargo build`
//! gives you a parser. There is no build script, and no generated file.
//!
//! With this in `docs/arithmetic.lox`:
//!
//! ```text
#![doc = include_str!("../docs/arithmetic.lox")]
//! ```
//!
//! each method of the impl block is the action of the productions that its parameters fit:
//!
//! ```
//! struct Calc;
//!
//! #[lox::parser(grammar = "docs/arithmetic.lox")]
//! impl Calc {
//!     fn on_expr__binary(&mut self, left: f64, op: Token, right: f64) -> f64 {
//!         if op.kind() == TokenKind::ADD { left + right } else { left * right }
//!     }
//!
//!     fn on_expr__number(&mut self, n: Token) -> Result<f64, std::num::ParseFloatError> {
//!         n.text().parse()
//!     }
//! }
//!
//! assert_eq!(Calc.parse("1 + 2 * 3")?, 7.0);
//! # Ok::<(), lox::Error>(())
//! ```
//!
//! [`parser`] describes the attribute, and [`Error`] what a failed parse tells. The manual, with
//! the grammar language, is in the repository's `docs` folder.
//!
//! The default feature `std` adds `stream`. Without it, this crate needs only `alloc`.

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
/// Generates a lexer and a parser from a grammar file, with the methods of an impl block as actions.
///
/// It goes on an inherent impl block, generic or not, and one to a module.
///
/// | argument | meaning |
/// |---|---|
/// | `grammar = "a.lox"` or `["a.lox", "b.lox"]` | Relative to the source file or to the package's root. |
/// | `token = MyToken` | Your own token type, which implements [`Lexeme`]. |
/// | `max_depth = 10_000` | How deep input may nest; the default is 4,096. |
/// | `crate = path::to::lox` | Where this crate is, if it is renamed or re-exported. |
///
/// # Generated items
///
/// Beside the block go `enum TokenKind` and `type Token<'s>`, a [`simplelexer::Token`] of that kind.
/// In it go `parse`, for a string; `tokens`, which gives the string's [`Tokens`]; and `parse_tokens`,
/// for any iterator of tokens. Each of several `@start` rules also gets `parse_<rule>` and
/// `parse_<rule>_tokens`.
///
/// # Actions
///
/// An action is a method named `on_<rule>` or `on_<rule>__<suffix>`. It takes `&mut self`, `&self` or
/// no receiver, and then a parameter for each term of a production: a `Token`, a rule's value, an
/// `Option` for `x?`, a `Vec` for a list, a tuple for a group, or an [`Error`] for `@error`. It
/// serves the productions whose values it accepts, or else those that name its suffix with `@as`.
///
/// All of a rule's actions return one type, which may borrow from the input. One that returns a
/// `Result` of that type can end the parse. A parameter marked `#[span]` gets the production's
/// [`Span`], and a method `_on_bounds` gets each value with its first and last token.
///
/// ```
/// // @start file = item*
/// // item = NAME ';' | @error ';'
/// struct Names;
///
/// #[lox::parser(grammar = "docs/names.lox")]
/// impl Names {
///     fn on_file<'s>(items: Vec<&'s str>, #[span] span: lox::Span) -> (Vec<&'s str>, usize) {
///         (items, span.len())
///     }
///
///     fn on_item__name<'s>(name: Token<'s>, _: Token) -> &'s str {
///         name.text()
///     }
///
///     fn on_item__broken(_: lox::Error, _: Token) -> &'static str {
///         "?"
///     }
/// }
///
/// assert_eq!(Names.parse(" a; b c; ").unwrap(), (vec!["a", "?"], 7));
/// ```
pub use lox_macros::parser;
pub use simplelexer::{self, Lexeme, OwnedToken, Span};
#[cfg(feature = "std")]
pub use stream::stream;
pub use tokens::Tokens;
