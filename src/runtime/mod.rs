//! What generated parsers and the `lox` command run on. None of it is a stable interface.
//!
//! Direct code parses valid, shallow input by itself. At anything else it spills its values into
//! the [`Context`] and returns, and [`Context::run_tables`] carries on from that very stack. So
//! errors, recovery and the depth limit exist only here.

mod context;
mod engine;
mod input;
mod message;
mod stack;
mod states;
mod tables;
mod track;

pub use alloc::vec::Vec;

pub use context::{Context, Stop, span};
pub use engine::Value;
pub use input::{ANY_TERMINAL, Input, Iterated, Text};
pub use stack::Stack;
pub use tables::{Grid, Tables};
pub use track::{Bounds, Extents, Mark, MarkOf, Track, Untracked};

/// One out of several ways in which direct code can end.
pub enum Choice<First, Rest> {
    /// The first way.
    First(First),
    /// Any other.
    Rest(Rest),
}

/// Where generated code cannot get to, as long as it agrees with its tables.
#[cold]
#[inline(never)]
pub fn unreachable() -> ! {
    unreachable!("the parser's values do not match its states")
}
