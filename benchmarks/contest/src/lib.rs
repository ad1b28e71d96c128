//! What all contenders share: how they enter a contest, and the actions that they run.
//!
//! Nothing here knows a parser library. Actions are `#[inline]`, so that without LTO they cost
//! what they would in the parser's own crate.

pub mod arithmetic;
mod entry;
mod job;
pub mod json;
mod span;
mod tally;
pub mod unicode;

pub use entry::{Contender, Entry, Language, Task};
pub use job::{Job, Judge, Outcome};
pub use span::Span;
pub use tally::{Tally, mix, mix_all, text_checksum};
