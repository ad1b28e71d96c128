//! Runs the Rust examples of the manual as doctests.

#[doc = include_str!("../docs/lexers.md")]
struct Lexers;
