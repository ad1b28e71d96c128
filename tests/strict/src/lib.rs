//! Generated code must be clean here. Each target names its grammar in another way.
//!
//! ```
//! struct Lexer;
//!
//! #[parsing::parser(grammar = "digits.lox", crate = parsing)]
//! impl Lexer {}
//!
//! assert_eq!(Lexer::tokens("123").count(), 3);
//! ```

#![no_std]
#![deny(warnings)]

extern crate alloc;

use alloc::vec::Vec;
use core::num::ParseIntError;

use parsing::{Discard, Span};

/// A name with its value, unless the line was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting<'s>(pub Option<(&'s str, usize)>, pub Span);

impl Discard for Setting<'_> {
    fn discard(&self) -> bool {
        self.0.is_none()
    }
}

/// A parser that uses most of what can be generated. It counts the errors that it recovers from.
#[derive(Clone, Copy, Debug)]
pub struct Settings(pub usize);

#[parsing::parser(grammar = "settings.lox", crate = parsing, max_depth = 100_000)]
impl Settings {
    const fn on_settings<'s>(settings: Vec<Setting<'s>>) -> Vec<Setting<'s>> {
        settings
    }

    fn on_setting<'s>(
        &self,
        name: Token<'s>,
        _: Token<'_>,
        value: usize,
        _: Token<'_>,
    ) -> Setting<'s> {
        Setting(Some((name.text(), value)), Span::default())
    }

    fn on_setting__error<'s>(&mut self, _: parsing::Error, _: Token<'s>) -> Setting<'s> {
        self.0 += 1;
        Setting(None, Span::default())
    }

    const fn on_value__add(left: usize, _: Token<'_>, right: usize) -> usize {
        left + right
    }

    fn on_value__atom(atom: Token<'_>, #[span] span: Span) -> Result<usize, ParseIntError> {
        if atom.kind() == TokenKind::NUM {
            atom.text().parse()
        } else {
            Ok(span.len())
        }
    }

    fn on_value__list(_: Token<'_>, items: Option<Vec<usize>>, _: Token<'_>) -> usize {
        items.map_or(0, |items| items.len())
    }

    fn _on_bounds(setting: &mut Setting<'_>, begin: Token<'_>, end: Token<'_>) {
        setting.1 = begin.span().to(end.span());
    }

    fn raw(_: &str, rest: &str) -> Option<usize> {
        Some(rest.find('`')? + 1)
    }
}
