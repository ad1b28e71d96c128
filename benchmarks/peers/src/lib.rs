//! JSON and arithmetic in other libraries, and by hand. Each accepts just what lox's grammar does,
//! and uses the cheapest error type that its library has.

mod by_winnow;

use contest::Contender::Winnow;
use contest::Task::{Fold, Tree};
use contest::json::checksum;
use contest::{Entry, Job};

pub static JSON: &[Entry] = &[
    Entry::new(Fold, Winnow, |input| Job::number(move || by_winnow::count(input))),
    Entry::new(Tree, Winnow, |input| Job::new(move || by_winnow::tree(input), checksum)),
];

pub static ARITHMETIC: &[Entry] =
    &[Entry::new(Fold, Winnow, |input| Job::number(move || by_winnow::evaluate(input)))];
