//! Packs the automaton for the table engine. `lox::runtime::Tables` describes the format.

use std::collections::HashMap;

use crate::bnf::{Bnf, Origin, ProductionId};
use crate::grammar::{Grammar, Term, TermKind};
use crate::id::{Id, IdVec};
use crate::lr::{Automaton, State};

const REDUCE: usize = 0x8000;
const ACCEPT: usize = 0xfffe;
const REFUSE: usize = 0xffff;
const PAGE_WIDTH: usize = 32;

/// The fields of `lox::runtime::Tables`, owned.
#[derive(Debug)]
#[expect(missing_docs, reason = "they are documented where they are read")]
pub struct Tables {
    pub actions: Grid,
    pub gotos: Grid,
    pub productions: Vec<u8>,
    pub dots: Vec<u8>,
    pub ranks: Vec<u8>,
    pub recovers: bool,
}

/// The fields of `lox::runtime::Grid`, owned.
#[derive(Debug)]
#[expect(missing_docs, reason = "they are documented where they are read")]
pub struct Grid {
    pub rows: Vec<u8>,
    pub pages: Vec<u8>,
    pub cells: Vec<u8>,
}

/// Packs an automaton. The engine reports each reduction by the production's entry in `reducers`.
pub fn pack(
    grammar: &Grammar,
    bnf: &Bnf,
    automaton: &Automaton,
    reducers: &IdVec<ProductionId, usize>,
) -> Tables {
    let recovers = bnf.recovers();
    let dots = automaton.states.iter().map(|state| state.top_symbols(bnf).len());
    Tables {
        actions: actions(bnf, automaton, recovers),
        gotos: gotos(bnf, automaton),
        productions: productions(bnf, reducers),
        dots: dots.flat_map(short).collect(),
        ranks: ranks(grammar, bnf, automaton),
        recovers,
    }
}

fn actions(bnf: &Bnf, automaton: &Automaton, recovers: bool) -> Grid {
    let mut grid = GridBuilder::new(bnf.terminal_count());
    for state in automaton.states.iter() {
        // An empty production as the default could be reduced for ever on a wrong token.
        let default =
            default_reduction(bnf, state).filter(|&id| !bnf.productions[id].symbols.is_empty());
        let reduces_on_error =
            state.reductions.iter().any(|reduction| reduction.lookahead.contains(bnf.error()));
        // Recovery asks every state on the stack about `@error`, so the answer must be direct.
        if recovers && default.is_some() && !reduces_on_error {
            grid.set(bnf.error().index(), REFUSE);
        }
        for &(terminal, target) in &state.shifts {
            grid.set(terminal.index(), target.index() + 1);
        }
        for reduction in
            state.reductions.iter().filter(|reduction| Some(reduction.production) != default)
        {
            let accepts = bnf.accepts(reduction.production);
            let cell = if accepts { ACCEPT } else { REDUCE + reduction.production.index() };
            reduction.lookahead.iter().for_each(|terminal| grid.set(terminal.index(), cell));
        }
        state.rejected.iter().for_each(|terminal| grid.set(terminal.index(), REFUSE));
        grid.end_row(default.map_or(REFUSE, |production| REDUCE + production.index()));
    }
    grid.grid
}

/// The reduction that is worth trying on any terminal for which a state has no other action.
pub(crate) fn default_reduction(bnf: &Bnf, state: &State) -> Option<ProductionId> {
    let candidates = state.reductions.iter().filter(|reduction| !bnf.accepts(reduction.production));
    candidates
        .max_by_key(|reduction| reduction.lookahead.count())
        .map(|reduction| reduction.production)
}

fn gotos(bnf: &Bnf, automaton: &Automaton) -> Grid {
    let mut rows = bnf.nonterminals.map(|_| Vec::new());
    for (id, state) in automaton.states.entries() {
        for &(nonterminal, target) in &state.gotos {
            rows[nonterminal].push((id.index(), target.index() + 1));
        }
    }
    let mut grid = GridBuilder::new(automaton.states.len());
    let mut uses = vec![0; automaton.states.len() + 1];
    for row in rows.iter() {
        // A state follows only one symbol, so the counts of different rows never meet.
        row.iter().for_each(|&(_, cell)| uses[cell] += 1);
        let default = row.iter().map(|&(_, cell)| cell).max_by_key(|&cell| uses[cell]).unwrap_or(0);
        row.iter()
            .filter(|&&(_, cell)| cell != default)
            .for_each(|&(state, cell)| grid.set(state, cell));
        grid.end_row(default);
    }
    grid.grid
}

fn productions(bnf: &Bnf, reducers: &IdVec<ProductionId, usize>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (id, production) in bnf.productions.entries() {
        let origin = &bnf.nonterminals[production.nonterminal].origin;
        let holds_error = matches!(origin, Origin::Term(term) if holds_error(term));
        for number in [
            production.symbols.len(),
            production.nonterminal.index(),
            reducers[id],
            holds_error.into(),
        ] {
            bytes.extend_from_slice(&short(number));
        }
    }
    bytes
}

fn holds_error(term: &Term) -> bool {
    match &term.kind {
        TermKind::Error => true,
        TermKind::Token(_) | TermKind::Rule(_) => false,
        TermKind::Group(alternatives) => alternatives.iter().flatten().any(holds_error),
        TermKind::Optional(item) | TermKind::List { item, .. } => holds_error(item),
    }
}

/// A token that few states shift, such as `')'` or `'then'`, tells a reader more than an operator
/// that fits anywhere. A token that stands for many texts, such as a name, tells the most.
fn ranks(grammar: &Grammar, bnf: &Bnf, automaton: &Automaton) -> Vec<u8> {
    let mut shifts = vec![0; bnf.terminal_count()];
    for state in automaton.states.iter() {
        for &(terminal, _) in &state.shifts {
            shifts.as_mut_slice()[terminal.index()] += 1;
        }
    }
    let ranks = grammar
        .tokens
        .iter()
        .zip(shifts)
        .map(|(token, shifts)| if token.literal.is_some() { shifts } else { 0 });
    ranks.chain([0]).flat_map(short).collect()
}

struct GridBuilder {
    grid: Grid,
    /// The row being written. A page that is all default is `None`.
    row: Vec<Option<[u8; PAGE_WIDTH * 2]>>,
    known_pages: HashMap<Vec<u8>, [u8; 4]>,
    known_rows: HashMap<Vec<u8>, [u8; 4]>,
}

impl GridBuilder {
    fn new(columns: usize) -> Self {
        // The page and the row that are all default come first.
        let row = vec![None; columns.div_ceil(PAGE_WIDTH)];
        let pages = vec![0; row.len() * 4];
        Self {
            known_pages: HashMap::new(),
            known_rows: HashMap::from([(pages.clone(), long(0))]),
            grid: Grid { rows: Vec::new(), pages, cells: vec![0; PAGE_WIDTH * 2] },
            row,
        }
    }

    #[inline(always)]
    fn set(&mut self, column: usize, cell: usize) {
        let page = self.row.as_mut_slice()[column / PAGE_WIDTH].get_or_insert([0; PAGE_WIDTH * 2]);
        let index = column % PAGE_WIDTH * 2;
        [page[index], page[index + 1]] = short(cell);
    }

    fn end_row(&mut self, default: usize) {
        let mut pages = vec![0; self.row.len() * 4];
        for (index, page) in self.row.iter_mut().enumerate() {
            if let Some(page) = page.take() {
                let start =
                    store_once(&mut self.known_pages, &mut self.grid.cells, page.to_vec(), 2);
                pages[index * 4..][..4].copy_from_slice(&start);
            }
        }
        let start = store_once(&mut self.known_rows, &mut self.grid.pages, pages, 4);
        self.grid.rows.extend_from_slice(&start);
        self.grid.rows.extend_from_slice(&long(default));
    }
}

/// Where `bytes` start in `store`, counted in numbers of `width` bytes.
fn store_once(
    known: &mut HashMap<Vec<u8>, [u8; 4]>,
    store: &mut Vec<u8>,
    bytes: Vec<u8>,
    width: usize,
) -> [u8; 4] {
    *known.entry(bytes).or_insert_with_key(|bytes| {
        let start = store.len() / width;
        store.extend_from_slice(bytes);
        long(start)
    })
}

#[inline(always)]
fn short(number: usize) -> [u8; 2] {
    assert!(
        number <= u16::MAX as usize,
        "the limits on states and productions keep cells within 16 bits"
    );
    (number as u16).to_le_bytes()
}

fn long(number: usize) -> [u8; 4] {
    u32::try_from(number).expect("the limits keep tables within 32 bits").to_le_bytes()
}
