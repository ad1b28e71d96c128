//! The token automaton: a DFA over classes of characters, with a start state for each mode.
//!
//! Running it to a dead end and falling back to the last accepting state gives the longest match,
//! with ties, lazy repeats and lookaheads already settled. No start state accepts.

mod alphabet;
mod explain;
mod minimize;
mod parts;
mod product;
mod tables;

use std::ops::RangeInclusive;

pub(crate) use alphabet::Alphabet;
pub use tables::Tables;
pub(crate) use tables::write_words;

use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, LexerRule, ModeId};
use crate::id::{Id, IdVec, define_id};

/// The most states that the automaton may have, over all modes.
const MAX_STATES: usize = 50_000;
/// The most states times classes.
const MAX_TRANSITIONS: usize = 4_000_000;
/// The most classes of characters that the rules may tell apart.
const MAX_CLASSES: usize = 10_000;
/// The most lexer rules, and the most mode actions.
const MAX_DECLARATIONS: usize = 50_000;

define_id! {
    /// A state of the token automaton. The first is the dead state.
    StateId
}
define_id! {
    /// A lexer rule, counting through the modes in order.
    LexerRuleId
}

/// The token automaton of every mode.
#[derive(Clone, Debug)]
pub struct Dfa {
    pub(crate) alphabet: Alphabet,
    pub(crate) graph: Graph,
    tables: Tables,
}

/// What a state does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It is on the way to a match.
    Pass,
    /// The text so far matches this rule.
    Accept(LexerRuleId),
    /// It decides a lookahead. Its edges look at one more character, and consume none.
    Peek,
}

/// All the ways from one state to another.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The characters that take it, in order.
    pub characters: Vec<RangeInclusive<char>>,
    /// Whether the end of the input takes it too, which it can only from a [`Role::Peek`].
    pub at_end: bool,
    /// Where it leads.
    pub target: StateId,
}

/// States and transitions. States are plain indices here, as every loop over them is hot.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// The length of a row: how many classes there are.
    pub(crate) width: usize,
    pub(crate) roles: Vec<Role>,
    /// A row for each state.
    pub(crate) next: Vec<usize>,
    pub(crate) starts: IdVec<ModeId, usize>,
}

pub(crate) const DEAD: usize = simplelexer::table::DEAD as usize;
pub(crate) const END_OF_INPUT: usize = simplelexer::table::END_OF_INPUT as usize;

/// The lexer rules of all modes.
pub(crate) type Rules<'g> = IdVec<LexerRuleId, (ModeId, &'g LexerRule)>;

/// An automaton has outgrown a limit.
struct TooBig;

pub(crate) fn build(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<Dfa> {
    try_build(grammar, diagnostics).map_err(|error| diagnostics.push(*error)).ok()
}

fn try_build(grammar: &Grammar, warnings: &mut Vec<Diagnostic>) -> Result<Dfa, Box<Diagnostic>> {
    let rules = rules(grammar);
    explain::check_declarations(&rules)?;
    let alphabet =
        Alphabet::new(&rules).map_err(|rule| explain::too_many_classes(rules[rule].1))?;
    let all: Vec<_> = rules.ids().collect();
    let product = product::build(grammar, &rules, &all, &alphabet)
        .map_err(|TooBig| explain::too_many_states(grammar, &rules, &alphabet))?;
    warnings.extend(explain::hidden_rules(grammar, &rules, &product.fates));
    let graph = minimize::minimize(product.graph);
    let tables = Tables::new(grammar, &rules, &alphabet, &graph);
    Ok(Dfa { alphabet, graph, tables })
}

pub(crate) fn rules(grammar: &Grammar) -> Rules<'_> {
    let modes = grammar.modes.entries();
    modes.flat_map(|(id, mode)| mode.rules.iter().map(move |rule| (id, rule))).collect()
}

impl Dfa {
    /// The tables that the run time reads.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The automaton of only some rules, over the same classes, unless it is too big.
    pub(crate) fn of_rules(&self, grammar: &Grammar, chosen: &[LexerRuleId]) -> Option<Graph> {
        let product = product::build(grammar, &rules(grammar), chosen, &self.alphabet).ok()?;
        Some(minimize::minimize(product.graph))
    }

    /// Every state but the dead one.
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (DEAD + 1..self.graph.roles.len()).map(StateId::new)
    }

    /// Where matching starts in a mode.
    pub fn start(&self, mode: ModeId) -> StateId {
        StateId::new(self.graph.starts[mode])
    }

    /// What a state does.
    pub fn role(&self, state: StateId) -> Role {
        self.graph.roles[state.index()]
    }

    /// The edges out of a state, one for each target but the dead state.
    pub fn edges(&self, state: StateId) -> Vec<Edge> {
        let row = self.graph.row(state.index());
        let edge = |target: usize| Edge {
            characters: self.alphabet.characters(|class| row[class] == target),
            at_end: row[END_OF_INPUT] == target,
            target: StateId::new(target),
        };
        self.graph.successors(state.index()).into_iter().map(edge).collect()
    }
}

impl LexerRuleId {
    /// The declaration, in the grammar that the automaton was built from.
    pub fn rule(self, grammar: &Grammar) -> &LexerRule {
        let (mut mode, mut index) = (0, self.index());
        let modes: &[_] = &grammar.modes;
        while index >= modes[mode].rules.len() {
            index -= modes[mode].rules.len();
            mode += 1;
        }
        &modes[mode].rules[index]
    }
}

impl Graph {
    pub(crate) fn row(&self, state: usize) -> &[usize] {
        &self.next[state * self.width..(state + 1) * self.width]
    }

    /// The distinct states that a state leads to, in order, without the dead one.
    pub(crate) fn successors(&self, state: usize) -> Vec<usize> {
        let row = self.row(state);
        let mut targets = Vec::new();
        let (mut class, mut previous) = (0, DEAD);
        while class < row.len() {
            if row[class] != DEAD && row[class] != previous {
                previous = row[class];
                targets.push(previous);
            }
            class += 1;
        }
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}
