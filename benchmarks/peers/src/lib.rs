//! JSON and arithmetic in other libraries, and by hand. Each checks all that lox's grammar does,
//! and uses the cheapest error type that its library has.

#[cfg(feature = "chumsky")]
mod by_chumsky;
mod by_hand;
#[cfg(feature = "pest")]
mod by_pest;
mod by_serde;
mod by_winnow;

use contest::Task::{Fold, Tree};
use contest::json::checksum;
use contest::{Contender, Entry, Job};

pub static JSON: &[Entry] = &[
    Entry::new(Fold, Contender::Winnow, |input| Job::number(move || by_winnow::count(input))),
    Entry::new(Tree, Contender::Winnow, |input| Job::new(move || by_winnow::tree(input), checksum)),
    #[cfg(feature = "chumsky")]
    Entry::new(Fold, Contender::Chumsky, by_chumsky::count),
    #[cfg(feature = "chumsky")]
    Entry::new(Tree, Contender::Chumsky, by_chumsky::tree),
    #[cfg(feature = "pest")]
    Entry::new(Fold, Contender::Pest, |input| Job::number(move || by_pest::count(input))),
    #[cfg(feature = "pest")]
    Entry::new(Tree, Contender::Pest, |input| Job::new(move || by_pest::tree(input), checksum)),
    Entry::new(Fold, Contender::SerdeJson, |input| Job::number(move || by_serde::count(input))),
    Entry::new(Fold, Contender::SerdeJsonValidating, |input| {
        Job::validating(move || by_serde::is_valid(input))
    }),
    Entry::new(Fold, Contender::ByHand, |input| Job::number(move || by_hand::count(input))),
];

pub static ARITHMETIC: &[Entry] = &[
    Entry::new(Fold, Contender::Winnow, |input| Job::number(move || by_winnow::evaluate(input))),
    #[cfg(feature = "chumsky")]
    Entry::new(Fold, Contender::Chumsky, by_chumsky::evaluate),
    #[cfg(feature = "pest")]
    Entry::new(Fold, Contender::Pest, by_pest::evaluate),
    Entry::new(Fold, Contender::ByHand, |input| Job::number(move || by_hand::evaluate(input))),
];

/// The text of a JSON string or number that was matched on bytes.
fn text(token: &[u8]) -> &str {
    // SAFETY: the token is part of a `str`, and starts and ends with an ASCII character.
    unsafe { str::from_utf8_unchecked(token) }
}
