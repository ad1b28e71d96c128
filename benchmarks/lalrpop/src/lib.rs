//! Every workload in logos and LALRPOP, tuned: logos runs on bytes, errors have no size, and there
//! are no locations unless the tree holds them.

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
pub mod unicode;
