//! Runs the parts of each mode side by side, and settles which rule wins in each state.
//!
//! Where that depends on lookaheads, peek states read on until all of them are decided.

use std::collections::BTreeMap;

use super::parts::{self, MAX_WORK, Parts};
use super::{
    Alphabet, DEAD, END_OF_INPUT, Graph, LexerRuleId, MAX_STATES, MAX_TRANSITIONS, Role, Rules,
    TooBig,
};
use crate::grammar::Grammar;
use crate::id::IdVec;

/// The most steps of parts and lookaheads, beyond those where one part runs alone.
const MAX_STEPS: usize = 10_000_000;
/// How many steps it takes to look a state up.
const LOOKUP_STEPS: usize = 8;

pub(super) struct Product {
    pub(super) graph: Graph,
    pub(super) fates: IdVec<LexerRuleId, Fate>,
}

/// How a rule fares against the others.
#[derive(Clone, Default)]
pub(super) struct Fate {
    pub(super) wins: bool,
    /// The rules that win where this one matches too.
    pub(super) beaten_by: Vec<LexerRuleId>,
}

/// What identifies a state.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The states of the parts that are still running.
    parts: Vec<usize>,
    /// Whether nothing has been consumed, so that no match counts.
    is_start: bool,
    /// The rules whose lookaheads matter here, and whether each holds, once that is known.
    verdicts: Vec<(LexerRuleId, Option<bool>)>,
    /// How many characters the undecided lookaheads have seen.
    seen: usize,
}

struct Builder<'a> {
    rules: &'a Rules<'a>,
    parts: Parts<'a>,
    /// For each character of each rule's lookahead, its classes in order.
    lookaheads: IdVec<LexerRuleId, Vec<Vec<usize>>>,
    keys: Vec<Key>,
    numbers: BTreeMap<Key, usize>,
    /// For each state of a part, the state in which it runs alone, if that is known.
    alone: Vec<usize>,
    steps: usize,
    product: Product,
}

/// Builds the automaton of the chosen rules.
pub(super) fn build(
    grammar: &Grammar,
    rules: &Rules,
    chosen: &[LexerRuleId],
    alphabet: &Alphabet,
) -> Result<Product, TooBig> {
    let mut parts = Parts::new(rules, alphabet, MAX_WORK);
    let mut starts = grammar.modes.map(|_| Vec::new());
    for group in chosen.chunk_by(|&a, &b| rules[a].0 == rules[b].0) {
        starts[rules[group[0]].0] = parts.add(group)?;
    }
    let width = alphabet.len();
    let graph =
        Graph { width, roles: vec![Role::Pass], next: vec![DEAD; width], starts: IdVec::default() };
    let mut builder = Builder {
        rules,
        lookaheads: rules.map(|(_, rule)| {
            let sets = rule.lookahead.iter().flat_map(|lookahead| &lookahead.characters);
            sets.map(|set| alphabet.classes(set)).collect()
        }),
        keys: vec![Key::default()],
        numbers: BTreeMap::new(),
        alone: vec![DEAD; parts.states.len()],
        parts,
        steps: 0,
        product: Product { graph, fates: rules.map(|_| Fate::default()) },
    };
    builder.product.graph.starts = starts.map(|parts| builder.enter(parts.clone(), true));
    while let Some(key) = builder.keys.get_mut(builder.product.graph.roles.len()) {
        let key = std::mem::take(key);
        builder.add_row(&key);
        let states = builder.keys.len();
        if states > MAX_STATES || states * width > MAX_TRANSITIONS || builder.steps > MAX_STEPS {
            return Err(TooBig);
        }
    }
    Ok(builder.product)
}

impl Builder<'_> {
    fn add_row(&mut self, key: &Key) {
        let width = self.product.graph.width;
        let mut row = vec![DEAD; width];
        let role = if key.verdicts.iter().any(|(_, verdict)| verdict.is_none()) {
            for (class, target) in row.iter_mut().enumerate() {
                *target = self.peek(key, class);
            }
            Role::Peek
        } else {
            let parts = self.take_forks(key);
            let mut class = END_OF_INPUT + 1;
            while class < width {
                row.as_mut_slice()[class] = self.step(&parts, class);
                class += 1;
            }
            if key.is_start { Role::Pass } else { self.judge(key, &parts) }
        };
        self.product.graph.roles.push(role);
        self.product.graph.next.extend_from_slice(&row);
    }

    /// The state after a character.
    fn step(&mut self, parts: &[usize], class: usize) -> usize {
        let (width, next) = (self.product.graph.width, self.parts.next.as_slice());
        let (mut index, mut running, mut last) = (0, 0, DEAD);
        while index < parts.len() {
            let target = next[parts[index] * width + class];
            if target != DEAD {
                running += 1;
                last = target;
            }
            index += 1;
        }
        self.steps += parts.len() / 2;
        if running > 1 {
            let targets = parts.iter().map(|part| next[part * width + class]);
            return self.enter(targets.filter(|&target| target != DEAD).collect(), false);
        }
        if running == 1 && self.alone.as_slice()[last] == DEAD {
            self.alone[last] = self.enter(vec![last], false);
        }
        self.alone.as_slice()[last]
    }

    /// The state in which these parts have just arrived, with no lookahead decided yet.
    fn enter(&mut self, parts: Vec<usize>, is_start: bool) -> usize {
        let mut verdicts = Vec::new();
        for &part in &parts {
            if let parts::State::Fork { rule, .. } = self.parts.states[part] {
                verdicts.push((rule, None));
            }
        }
        if !is_start {
            let matches = self.matches(&parts).into_iter();
            let doubtful = matches.take_while(|&rule| self.rules[rule].1.lookahead.is_some());
            verdicts.extend(doubtful.map(|rule| (rule, None)));
        }
        self.number(Key { parts, is_start, verdicts, seen: 0 })
    }

    /// The state after looking at one more character.
    fn peek(&mut self, key: &Key, class: usize) -> usize {
        let mut key = key.clone();
        let mut is_decided = true;
        for (rule, verdict) in key.verdicts.iter_mut().filter(|(_, verdict)| verdict.is_none()) {
            let wanted = &self.lookaheads[*rule];
            let negated = self.rules[*rule].1.lookahead.as_ref().is_some_and(|it| it.negated);
            if wanted[key.seen].binary_search(&class).is_err() {
                *verdict = Some(negated);
            } else if key.seen + 1 == wanted.len() {
                *verdict = Some(!negated);
            } else {
                is_decided = false;
            }
        }
        key.seen = if is_decided { 0 } else { key.seen + 1 };
        self.number(key)
    }

    fn take_forks(&self, key: &Key) -> Vec<usize> {
        let outcome = |&part: &usize| match self.parts.states[part] {
            parts::State::Plain(_) => part,
            parts::State::Fork { rule, holds, .. } if !has_failed(key, rule) => holds,
            parts::State::Fork { fails, .. } => fails,
        };
        key.parts.iter().map(outcome).collect()
    }

    /// Picks the earliest rule that matches.
    fn judge(&mut self, key: &Key, parts: &[usize]) -> Role {
        let mut matches = self.matches(parts).into_iter().filter(|&rule| !has_failed(key, rule));
        let Some(winner) = matches.next() else { return Role::Pass };
        self.product.fates[winner].wins = true;
        for loser in matches {
            let fate = &mut self.product.fates[loser];
            if !fate.wins && !fate.beaten_by.contains(&winner) {
                fate.beaten_by.push(winner);
            }
        }
        Role::Accept(winner)
    }

    /// The rules whose expressions match in these states, earliest first.
    fn matches(&self, parts: &[usize]) -> Vec<LexerRuleId> {
        let mut rules = Vec::new();
        for &part in parts {
            if let parts::State::Plain(matches) = &self.parts.states[part] {
                rules.extend_from_slice(matches);
            }
        }
        rules.sort_unstable();
        rules
    }

    fn number(&mut self, key: Key) -> usize {
        self.steps += LOOKUP_STEPS + key.parts.len() + key.verdicts.len();
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        })
    }
}

fn has_failed(key: &Key, rule: LexerRuleId) -> bool {
    key.verdicts.contains(&(rule, Some(false)))
}
