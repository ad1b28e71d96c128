//! Lox's entries, and the list of contests. Each language is a feature, so that a build for
//! tuning compiles only the parsers that it runs.

#[cfg(feature = "arithmetic")]
mod arithmetic;
mod entries;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "lua")]
mod lua;
#[cfg(feature = "script")]
mod script;
#[cfg(feature = "sql")]
mod sql;
#[cfg(feature = "unicode")]
mod unicode;

fn main() -> std::process::ExitCode {
    harness::main(&[
        #[cfg(feature = "json")]
        json::contest(),
        #[cfg(feature = "arithmetic")]
        arithmetic::contest(),
        #[cfg(feature = "unicode")]
        unicode::contest(),
        #[cfg(feature = "lua")]
        lua::contest(),
        #[cfg(feature = "script")]
        script::contest(),
        #[cfg(feature = "sql")]
        sql::contest(),
    ])
}
