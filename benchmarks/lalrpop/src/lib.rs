//! Every workload in logos and LALRPOP, tuned: logos runs on bytes, errors have no size, and there
//! are no locations unless the tree holds them.

// The examples' trees are included by path, and they say `use lox::Span`.
extern crate contest as lox;

/// Declares `$module::table` and `$module::ascent`, as `build.rs` generated them.
macro_rules! back_ends {
    ($module:ident, $grammar:literal) => {
        mod $module {
            lalrpop_util::lalrpop_mod!(pub table, concat!("/table/", $grammar, ".rs"));
            lalrpop_util::lalrpop_mod!(pub ascent, concat!("/ascent/", $grammar, ".rs"));
        }
    };
}

pub mod arithmetic;
pub mod json;
mod lexing;
pub mod lua;
pub mod script;
pub mod sql;
pub mod unicode;

/// The action of a list's first item and of each that follows. Pushing on an empty list reserves
/// room for several, where `vec![item]` would grow again at the second.
fn pushed<T>(mut list: Vec<T>, item: T) -> Vec<T> {
    list.push(item);
    list
}
