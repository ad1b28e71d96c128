//! The `lox::parser` attribute.
