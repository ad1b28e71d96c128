//! The format of a machine's tables, which the generator writes and [`Machine`] reads.
//!
//! Tables are little-endian 16-bit words, so that generated code holds them as byte strings, which
//! rustc reads far faster than lists of numbers.
//!
//! [`Machine`]: crate::Machine

/// The state in which nothing can match any more.
pub const DEAD: u16 = 0;

/// In a state's row: the rule that it accepts, [`NONE`] or [`PEEK`].
pub const ACCEPT_COLUMN: usize = 0;
/// In a state's row: the only token that a match through it can end in, or [`NONE`].
pub const GOAL_COLUMN: usize = 1;
/// In a state's row: the next state for class 0, which the other classes follow.
pub const FIRST_CLASS_COLUMN: usize = 2;

/// The class of no character. Only a [`PEEK`] state goes anywhere on it.
pub const END_OF_INPUT: u16 = 0;

/// No rule, token or scanner.
pub const NONE: u16 = u16::MAX;
/// Marks a state that looks at the next character without consuming it.
pub const PEEK: u16 = u16::MAX - 1;

/// The effect of a rule that keeps its text for the next token. Lower effects are tokens.
pub const ACCUMULATE: u16 = u16::MAX;
/// The effect of a rule that drops its text.
pub const DISCARD: u16 = u16::MAX - 1;

/// The mode change that pops. Lower ones are the mode to push.
pub const POP: u16 = u16::MAX;

/// How many code points share an entry of [`Tables::blocks`]. The first block is ASCII.
pub const BLOCK_SIZE: usize = 128;

/// The tables of a machine.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'t> {
    /// For each block of code points, which block of `classes` it uses. The last serves all later ones.
    pub blocks: &'t [u8],
    /// The class of each code point of each distinct block.
    pub classes: &'t [u8],
    /// How many words a row has.
    pub row_len: usize,
    /// A row for each state.
    pub rows: &'t [u8],
    /// The start state of each mode.
    pub starts: &'t [u8],
    /// For each rule: its effect, its scanner, and where its mode changes start and end.
    pub rules: &'t [u8],
    /// The mode changes of all rules.
    pub mode_changes: &'t [u8],
    /// The names of the tokens, each followed by a space.
    pub names: &'t str,
    /// What messages call the tokens, joined.
    pub displays: &'t str,
    /// Where each token's part of `displays` ends.
    pub display_ends: &'t [usize],
}
