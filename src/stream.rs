//! Lexes a reader, for `parse_tokens`.

use alloc::string::ToString;
use core::iter::FusedIterator;
use std::io::BufRead;

use simplelexer::{Failure, Lexicon, OwnedToken, StreamError};

use crate::{Error, ErrorKind};

/// The tokens of a reader, in memory bounded by the longest token.
///
/// They and their errors are those that `tokens` finds in the same text. To parse them, give the
/// attribute `token = lox::OwnedToken<TokenKind>` and call `parse_tokens`.
///
/// A reader that fails, input that is not UTF-8 and a grammar with `@scan` each end the stream with
/// an error of [`ErrorKind::Io`], from which `@error` does not recover.
///
/// ```
/// struct Words;
///
/// #[lox::parser(grammar = "docs/words.lox")]
/// impl Words {}
///
/// # fn main() -> Result<(), lox::Error> {
/// let mut tokens = lox::stream::<TokenKind>("one\n  two".as_bytes());
/// let last = tokens.nth(1).unwrap()?;
/// assert_eq!((last.text(), last.position().to_string().as_str()), ("two", "2:3"));
/// # Ok(())
/// # }
/// ```
pub fn stream<K: Lexicon>(
    reader: impl BufRead,
) -> impl FusedIterator<Item = Result<OwnedToken<K>, Error>> {
    simplelexer::Stream::new(reader).map(|found| found.map_err(Error::from))
}

impl From<StreamError> for Error {
    fn from(StreamError { failure, span, position }: StreamError) -> Self {
        let error = match failure {
            Failure::Lexical(error) => Self::from(error),
            Failure::Io(error) => {
                Self::of_kind(ErrorKind::Io, span, error.to_string()).caused_by(error.into())
            }
        };
        error.at(position)
    }
}
