//! A lexer and parser generator.
