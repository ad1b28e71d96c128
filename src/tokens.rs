//! The iterator that a generated `tokens` returns.

use core::fmt;
use core::iter::FusedIterator;

use simplelexer::{Lexicon, Token};

use crate::Error;
use crate::runtime::{ANY_TERMINAL, Input, Text};

/// The tokens of a string, lexed as they are asked for. Lexing goes on after an error.
///
/// ```
/// struct Words;
///
/// #[lox::parser(grammar = "docs/words.lox")]
/// impl Words {}
///
/// let mut tokens = Words::tokens("route ? 66");
/// assert_eq!(tokens.next().unwrap()?.text(), "route");
/// assert_eq!(tokens.next().unwrap().unwrap_err().to_string(), "1:7: unexpected character '?'");
/// assert_eq!(tokens.next().unwrap()?.kind(), TokenKind::NUMBER);
/// assert!(tokens.next().is_none());
/// # Ok::<(), lox::Error>(())
/// ```
pub struct Tokens<'s, K>(pub(crate) Text<'s, K>);

impl<'s, K: Lexicon> Iterator for Tokens<'s, K> {
    type Item = Result<Token<'s, K>, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let terminal = self.0.advance(ANY_TERMINAL);
        if terminal < K::COUNT {
            let held = self.0.take(terminal);
            Some(Ok(self.0.token(held)))
        } else if terminal == K::COUNT {
            None
        } else {
            Some(Err(self.0.lexical_error()))
        }
    }
}

impl<K: Lexicon> FusedIterator for Tokens<'_, K> {}

impl<K> fmt::Debug for Tokens<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokens").finish_non_exhaustive()
    }
}
