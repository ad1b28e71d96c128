//! Writes the automaton in the format of [`simplelexer::table`].

use std::collections::BTreeMap;

use simplelexer::Machine;
use simplelexer::table::{
    self, ACCUMULATE, BLOCK_SIZE, DISCARD, FIRST_CLASS_COLUMN, NONE, PEEK, POP,
};

use super::{Alphabet, Graph, Role, Rules};
use crate::grammar::{Effect, Grammar, ModeChange, TokenId};
use crate::id::Id;

/// The tables of a lexer, owned.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    blocks: Vec<u8>,
    classes: Vec<u8>,
    row_len: usize,
    rows: Vec<u8>,
    starts: Vec<u8>,
    rules: Vec<u8>,
    mode_changes: Vec<u8>,
    names: String,
    displays: String,
    display_ends: Vec<usize>,
}

impl Tables {
    /// The machine that runs these tables.
    pub fn machine(&self) -> Machine<'_> {
        Machine::new(self.borrowed())
    }

    pub(crate) fn borrowed(&self) -> table::Tables<'_> {
        table::Tables {
            blocks: &self.blocks,
            classes: &self.classes,
            row_len: self.row_len,
            rows: &self.rows,
            starts: &self.starts,
            rules: &self.rules,
            mode_changes: &self.mode_changes,
            names: &self.names,
            displays: &self.displays,
            display_ends: &self.display_ends,
        }
    }

    pub(super) fn new(
        grammar: &Grammar,
        rules: &Rules,
        alphabet: &Alphabet,
        graph: &Graph,
    ) -> Self {
        let mut tables = Self::default();
        tables.write_classes(alphabet);
        tables.write_rows(graph, &goals(rules, graph));
        tables.write_rules(rules);
        write_words(&mut tables.starts, &graph.starts);
        for token in grammar.tokens.iter() {
            tables.names.extend([&token.name.text, " "]);
            tables.displays.push_str(&token.display);
            tables.display_ends.push(tables.displays.len());
        }
        tables
    }

    fn write_classes(&mut self, alphabet: &Alphabet) {
        let runs: Vec<_> = alphabet.spans().collect();
        let last_block = (runs[runs.len() - 1].0.start as usize).div_ceil(BLOCK_SIZE);
        // A block is known by its runs, each a length and a class.
        let mut numbers: BTreeMap<Vec<(usize, usize)>, usize> = BTreeMap::new();
        let mut run = 0;
        for block in 0..=last_block {
            let (mut code, end) = (block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE);
            let mut pieces = Vec::new();
            while code < end {
                let is_last = run + 1 == runs.len();
                let run_end = if is_last { usize::MAX } else { runs[run].0.end as usize };
                pieces.push((run_end.min(end) - code, runs[run].1));
                code = run_end.min(end);
                run += usize::from(code == run_end);
            }
            let fresh = numbers.len();
            let number = numbers.entry(pieces).or_insert_with_key(|pieces| {
                pieces
                    .iter()
                    .for_each(|&(len, class)| write_words(&mut self.classes, &vec![class; len]));
                fresh
            });
            write_words(&mut self.blocks, &[*number]);
        }
    }

    fn write_rows(&mut self, graph: &Graph, goals: &[Goal]) {
        self.row_len = FIRST_CLASS_COLUMN + graph.width;
        for (state, role) in graph.roles.iter().enumerate() {
            let mut header = [0; FIRST_CLASS_COLUMN];
            header[table::ACCEPT_COLUMN] = match role {
                Role::Pass => NONE.into(),
                Role::Accept(rule) => rule.index(),
                Role::Peek => PEEK.into(),
            };
            header[table::GOAL_COLUMN] = match goals[state] {
                Goal::Token(token) => token.index(),
                Goal::Nothing | Goal::Other => NONE.into(),
            };
            write_words(&mut self.rows, &header);
            write_words(&mut self.rows, graph.row(state));
        }
    }

    fn write_rules(&mut self, rules: &Rules) {
        let mut changes = Vec::new();
        for (_, rule) in rules.iter() {
            let first_change = changes.len();
            changes.extend(rule.mode_changes.iter().map(|change| match change {
                ModeChange::Push(mode) => mode.index(),
                ModeChange::Pop => POP.into(),
            }));
            let effect = match rule.effect {
                Effect::Emit(token) => token.index(),
                Effect::Accumulate => ACCUMULATE.into(),
                Effect::Discard => DISCARD.into(),
            };
            let scanner = rule.scanner.map_or(NONE.into(), Id::index);
            write_words(&mut self.rules, &[effect, scanner, first_change, changes.len()]);
        }
        write_words(&mut self.mode_changes, &changes);
    }
}

pub(crate) fn write_words(table: &mut Vec<u8>, words: &[usize]) {
    let mut bytes = vec![0; 2 * words.len()];
    let (pairs, mut index) = (bytes.as_mut_slice(), 0);
    while index < words.len() {
        assert!(words[index] <= u16::MAX as usize, "the limits keep every number within a word");
        [pairs[2 * index], pairs[2 * index + 1], ..] = words[index].to_le_bytes();
        index += 1;
    }
    table.extend_from_slice(&bytes);
}

/// What the text that has led to a state can become, for a message to name.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Nothing,
    Token(TokenId),
    /// Several tokens, or discarded text.
    Other,
}

fn goals(rules: &Rules, graph: &Graph) -> Vec<Goal> {
    let mut sources = vec![Vec::new(); graph.roles.len()];
    let mut pending = Vec::new();
    for (state, role) in graph.roles.iter().enumerate() {
        graph.successors(state).into_iter().for_each(|target| sources[target].push(state));
        let &Role::Accept(rule) = role else { continue };
        let (mode, rule) = rules[rule];
        match (rule.effect, rule.mode_changes.last()) {
            (Effect::Emit(token), _) => pending.push((state, Goal::Token(token))),
            (Effect::Discard, _) | (_, Some(ModeChange::Pop)) => pending.push((state, Goal::Other)),
            (_, Some(&ModeChange::Push(mode))) => sources[graph.starts[mode]].push(state),
            (_, None) => sources[graph.starts[mode]].push(state),
        }
    }
    let mut goals = vec![Goal::Nothing; graph.roles.len()];
    while let Some((state, goal)) = pending.pop() {
        if goals[state] != goal && goals[state] != Goal::Other {
            goals[state] = if goals[state] == Goal::Nothing { goal } else { Goal::Other };
            pending.extend(sources[state].iter().map(|&source| (source, goals[state])));
        }
    }
    goals
}
