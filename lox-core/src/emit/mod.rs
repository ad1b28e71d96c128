//! Writes the generated code.

pub(crate) mod lexer;
