//! Stands in for `lox::Span` in the peers' copies of the examples' trees, so that no peer depends
//! on lox.

#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}
