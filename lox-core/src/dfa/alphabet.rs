//! Splits the characters into classes that no rule tells apart, and that the automaton runs on.
//!
//! Class 0 is the end of the input. The others are numbered by their first character.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::{END_OF_INPUT, LexerRuleId, MAX_CLASSES, Rules};
use crate::grammar::Pattern;

/// One past the last code point.
const CODE_POINTS: u32 = char::MAX as u32 + 1;

#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// The first code point of each run, and then `CODE_POINTS`.
    bounds: Vec<u32>,
    /// The class of each run.
    classes: Vec<usize>,
    len: usize,
}

/// Each distinct set of characters, and the first rule that uses it.
type Sets = BTreeMap<Vec<ClassUnicodeRange>, LexerRuleId>;

impl Alphabet {
    /// Fails with the rule at which there come to be too many classes.
    pub(super) fn new(rules: &Rules) -> Result<Self, LexerRuleId> {
        let mut sets = Sets::new();
        for (id, (_, rule)) in rules.entries() {
            collect(&rule.pattern, id, &mut sets);
            for set in rule.lookahead.iter().flat_map(|lookahead| &lookahead.characters) {
                insert(set.ranges(), id, &mut sets);
            }
        }
        let mut bounds = vec![0, CODE_POINTS];
        for range in sets.keys().flatten() {
            bounds.extend([range.start().into(), after(range.end())]);
        }
        bounds.sort_unstable();
        bounds.dedup();

        let mut alphabet = Self { classes: vec![0; bounds.len() - 1], bounds, len: 1 };
        let mut sizes = vec![alphabet.classes.len()];
        let mut sets: Vec<_> = sets.iter().collect();
        sets.sort_by_key(|&(_, rule)| rule);
        for (set, &rule) in sets {
            alphabet.split(set, &mut sizes);
            if sizes.len() > MAX_CLASSES {
                return Err(rule);
            }
        }
        let mut numbers = vec![END_OF_INPUT; sizes.len()];
        for class in &mut alphabet.classes {
            if numbers[*class] == END_OF_INPUT {
                numbers[*class] = alphabet.len;
                alphabet.len += 1;
            }
            *class = numbers[*class];
        }
        Ok(alphabet)
    }

    /// Splits each class that is only partly in the set. `sizes` counts the runs of each class.
    fn split(&mut self, set: &[ClassUnicodeRange], sizes: &mut Vec<usize>) {
        let mut runs = self.runs(set);
        runs.sort_unstable_by_key(|&run| self.classes[run]);
        let groups: Vec<_> = runs.chunk_by(|&a, &b| self.classes[a] == self.classes[b]).collect();
        for group in groups {
            let class = self.classes[group[0]];
            if group.len() < sizes[class] {
                sizes[class] -= group.len();
                group.iter().for_each(|&run| self.classes[run] = sizes.len());
                sizes.push(group.len());
            }
        }
    }

    /// How many classes there are, the end of the input included.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn class(&self, character: char) -> usize {
        self.classes[self.run(character.into())]
    }

    /// The classes that make up a set that some rule uses, in order.
    pub(crate) fn classes(&self, set: &ClassUnicode) -> Vec<usize> {
        let mut classes = self.runs(set.ranges());
        classes.iter_mut().for_each(|run| *run = self.classes[*run]);
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// Every run of code points of one class, in order.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (std::ops::Range<u32>, usize)> {
        self.bounds.windows(2).zip(&self.classes).map(|(run, &class)| (run[0]..run[1], class))
    }

    /// The characters of the chosen classes.
    pub(super) fn characters(
        &self,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Vec<RangeInclusive<char>> {
        let mut ranges: Vec<RangeInclusive<char>> = Vec::new();
        for (run, _) in self.spans().filter(|&(_, class)| is_chosen(class)) {
            let Some(mut first) = char::from_u32(run.start) else { continue };
            let last = char::from_u32(run.end - 1).unwrap_or('\u{d7ff}');
            if let Some(previous) = ranges.pop_if(|range| after(*range.end()) == run.start) {
                first = *previous.start();
            }
            ranges.push(first..=last);
        }
        ranges
    }

    fn run(&self, code: u32) -> usize {
        self.bounds.partition_point(|&bound| bound <= code) - 1
    }

    fn runs(&self, set: &[ClassUnicodeRange]) -> Vec<usize> {
        let mut runs = Vec::new();
        for range in set {
            let mut run = self.run(range.start().into());
            while self.bounds[run] <= range.end().into() {
                runs.push(run);
                run += 1;
            }
        }
        runs
    }
}

/// The next code point that is not a surrogate, so that every run starts with a character.
fn after(character: char) -> u32 {
    if character == '\u{d7ff}' { 0xe000 } else { u32::from(character) + 1 }
}

fn collect(pattern: &Pattern, rule: LexerRuleId, sets: &mut Sets) {
    match pattern {
        Pattern::Literal(text) => {
            text.chars().for_each(|c| insert(&[ClassUnicodeRange::new(c, c)], rule, sets));
        }
        Pattern::Class(set) => insert(set.ranges(), rule, sets),
        Pattern::Sequence(parts) | Pattern::Choice(parts) => {
            parts.iter().for_each(|part| collect(part, rule, sets));
        }
        Pattern::Repeat { pattern, .. } => collect(pattern, rule, sets),
    }
}

fn insert(set: &[ClassUnicodeRange], rule: LexerRuleId, sets: &mut Sets) {
    if !sets.contains_key(set) {
        sets.insert(set.to_vec(), rule);
    }
}
