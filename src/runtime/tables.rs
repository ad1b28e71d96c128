//! The LR automaton in packed form. `lox_core::tables` writes it.
//!
//! Numbers are little-endian bytes, since rustc compiles a byte string far faster than an array.

/// A cell with this bit reduces the production in its other bits. One without it is a state plus 1.
const REDUCE: u16 = 0x8000;
const ACCEPT: u16 = 0xfffe;
const REFUSE: u16 = 0xffff;
const PAGE_WIDTH: usize = 32;

/// The tables of a parser.
pub struct Tables<'t> {
    /// A row for each state and a column for each terminal.
    pub actions: Grid<'t>,
    /// A row for each nonterminal and a column for each state.
    pub gotos: Grid<'t>,
    /// Four 16-bit numbers for each production: its length, its nonterminal, the number of its
    /// reducer, and 1 if its value may hold an `@error` that no action has seen.
    pub productions: &'t [u8],
    /// For each state, in 16 bits: the most symbols that one of its items has read.
    pub dots: &'t [u8],
    /// For each token and the end of the input, in 16 bits: lower for one that is more worth naming
    /// in a shortened list.
    pub ranks: &'t [u8],
    /// What messages call each token.
    pub names: &'t [&'static str],
    /// Whether any production holds `@error`.
    pub recovers: bool,
}

/// A sparse table of 16-bit cells, in which equal rows and equal pages of 32 cells are stored once.
pub struct Grid<'t> {
    /// Two 32-bit numbers for each row: where it starts in `pages`, and what a cell of 0 stands for.
    /// A row that starts at 0 has no other cells.
    pub rows: &'t [u8],
    /// Where each page starts in `cells`, in 32 bits.
    pub pages: &'t [u8],
    /// The cells.
    pub cells: &'t [u8],
}

pub(super) enum Action {
    Shift(u16),
    Reduce(u16),
    Accept,
    Refuse,
}

#[derive(Clone, Copy)]
pub(super) struct Production {
    pub(super) length: usize,
    pub(super) nonterminal: usize,
    pub(super) reducer: usize,
    pub(super) holds_error: bool,
}

impl Tables<'_> {
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.names.len()
    }

    /// `@error` in the tables, and a lexical error in the input.
    #[inline]
    pub(super) fn error(&self) -> usize {
        self.names.len() + 1
    }

    #[inline(always)]
    pub(super) fn action(&self, state: u16, terminal: usize) -> Action {
        match self.actions.cell(state.into(), || terminal) {
            cell @ ..REDUCE => Action::Shift(cell - 1),
            cell @ ..ACCEPT => Action::Reduce(cell - REDUCE),
            ACCEPT => Action::Accept,
            REFUSE => Action::Refuse,
        }
    }

    #[inline(always)]
    pub(super) fn goto(&self, state: impl FnOnce() -> u16, nonterminal: usize) -> u16 {
        self.gotos.cell(nonterminal, || state().into()) - 1
    }

    #[inline(always)]
    pub(super) fn production(&self, production: u16) -> Production {
        let [a, b, c, d, e, f, holds_error, _] =
            self.productions.as_chunks().0[usize::from(production)];
        Production {
            length: u16::from_le_bytes([a, b]).into(),
            nonterminal: u16::from_le_bytes([c, d]).into(),
            reducer: u16::from_le_bytes([e, f]).into(),
            holds_error: holds_error == 1,
        }
    }

    pub(super) fn dot(&self, state: u16) -> usize {
        short(self.dots, state.into()).into()
    }

    pub(super) fn rank(&self, terminal: usize) -> u16 {
        short(self.ranks, terminal)
    }

    pub(super) fn name(&self, terminal: usize) -> &'static str {
        self.names.get(terminal).unwrap_or(&"end of input")
    }
}

impl Grid<'_> {
    #[inline(always)]
    fn cell(&self, row: usize, column: impl FnOnce() -> usize) -> u16 {
        let [a, b, c, d, low, high, _, _] = self.rows.as_chunks().0[row];
        let first_page = u32::from_le_bytes([a, b, c, d]) as usize;
        if first_page != 0 {
            let column = column();
            let page =
                u32::from_le_bytes(self.pages.as_chunks().0[first_page + column / PAGE_WIDTH]);
            let cell = short(self.cells, page as usize + column % PAGE_WIDTH);
            if cell != 0 {
                keep_branch();
                return cell;
            }
        }
        u16::from_le_bytes([low, high])
    }
}

/// Keeps the optimiser from turning a branch into a conditional move. The processor can then go on
/// with a row's default, rather than wait for three loads at every step.
#[cold]
#[inline(always)]
fn keep_branch() {}

#[inline(always)]
fn short(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0[index])
}
