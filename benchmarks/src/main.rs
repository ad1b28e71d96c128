//! Lox's entries, and the list of contests. Each language is a feature, so that a build for
//! tuning compiles only the parsers that it runs.

#[cfg(feature = "arithmetic")]
mod arithmetic;
mod entries;
#[cfg(feature = "json")]
mod json;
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
    ])
}
