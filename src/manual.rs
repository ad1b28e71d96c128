//! Runs the Rust examples of the manual as doctests.

#[doc = include_str!("../docs/lexers.md")]
struct Lexers;

#[doc = include_str!("../docs/porting.md")]
struct Porting;

#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;

#[doc = include_str!("../docs/rust.md")]
struct Rust;

#[doc = include_str!("../README.md")]
struct Readme;
