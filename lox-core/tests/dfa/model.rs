//! Lexes straight from the rules, slowly and with no automaton.

use std::collections::HashSet;
use std::ops::Range;

use lox_core::grammar::{Effect, Grammar, LexerRule, ModeChange, ModeId, Pattern};
use lox_core::id::Id;
use regex_syntax::hir::ClassUnicode;
use simplelexer::Scanner;

/// Every token and error, as the lexer numbers them.
pub fn lex(grammar: &Grammar, input: &str, scanner: Scanner) -> Vec<(usize, Range<usize>)> {
    let mut found = Vec::new();
    let (mut start, mut at) = (0, 0);
    let mut modes = vec![ModeId::new(0)];
    let mut modes_at_start = modes.clone();
    while start < input.len() {
        let mut matcher = Matcher { input, reached: at };
        let rules = grammar.modes[*modes.last().unwrap()].rules.iter();
        let matches = rules.filter_map(|rule| Some((matcher.end(rule, at)?, rule)));
        let longest = matches.filter(|&(end, _)| end > at).min_by_key(|&(end, _)| !end);
        let effect = match longest {
            Some((end, rule)) => {
                let matched = &input[std::mem::replace(&mut at, end)..end];
                act(rule, matched, &input[end..], scanner, &mut at, &mut modes)
            }
            None => {
                at = matcher.reached.max(start + input[start..].chars().next().unwrap().len_utf8());
                None
            }
        };
        match effect {
            Some(Effect::Accumulate) => continue,
            Some(Effect::Discard) => {}
            Some(Effect::Emit(token)) => found.push((token.index(), start..at)),
            None => {
                found.push((grammar.tokens.len() + 1, start..at));
                modes = modes_at_start;
            }
        }
        start = at;
        modes_at_start = modes.clone();
    }
    found
}

fn act(
    rule: &LexerRule,
    matched: &str,
    rest: &str,
    scanner: Scanner,
    at: &mut usize,
    modes: &mut Vec<ModeId>,
) -> Option<Effect> {
    if let Some(id) = rule.scanner {
        *at += rest.get(..scanner(id.index(), matched, rest)?)?.len();
    }
    for &change in &rule.mode_changes {
        match change {
            ModeChange::Push(mode) => modes.push(mode),
            ModeChange::Pop if modes.len() == 1 => return None,
            ModeChange::Pop => modes.truncate(modes.len() - 1),
        }
    }
    Some(rule.effect)
}

struct Matcher<'a> {
    input: &'a str,
    /// The end of the furthest character that anything has matched.
    reached: usize,
}

impl Matcher<'_> {
    fn end(&mut self, rule: &LexerRule, at: usize) -> Option<usize> {
        let ends = self.ends(&rule.pattern, at);
        let mut ends = ends.into_iter().filter(|&end| {
            rule.lookahead.as_ref().is_none_or(|lookahead| {
                let mut rest = self.input[end..].chars();
                let follows = |set| rest.next().is_some_and(|next| contains(set, next));
                lookahead.characters.iter().all(follows) != lookahead.negated
            })
        });
        if is_lazy(&rule.pattern) { ends.next() } else { ends.max() }
    }

    /// Where a match can end, in the order in which Perl would try.
    fn ends(&mut self, pattern: &Pattern, at: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        match pattern {
            Pattern::Literal(text) => {
                ends.extend(text.chars().try_fold(at, |at, c| self.take(at, |next| next == c)));
            }
            Pattern::Class(set) => ends.extend(self.take(at, |next| contains(set, next))),
            Pattern::Choice(parts) => ends.extend(parts.iter().flat_map(|it| self.ends(it, at))),
            Pattern::Sequence(parts) => {
                ends.push(at);
                for part in parts {
                    ends = distinct(ends.iter().flat_map(|&at| self.ends(part, at)).collect());
                }
            }
            Pattern::Repeat { .. } => self.repeat(pattern, (at, 0), &mut HashSet::new(), &mut ends),
        }
        distinct(ends)
    }

    fn repeat(
        &mut self,
        repeat: &Pattern,
        (at, count): (usize, u32),
        tried: &mut HashSet<(usize, u32)>,
        ends: &mut Vec<usize>,
    ) {
        let &Pattern::Repeat { ref pattern, min, max, lazy } = repeat else { return };
        if !tried.insert((at, count.min(max.unwrap_or(min)))) {
            return;
        }
        ends.extend((lazy && count >= min).then_some(at));
        if max != Some(count) {
            for end in self.ends(pattern, at) {
                self.repeat(repeat, (end, count + 1), tried, ends);
            }
        }
        ends.extend((!lazy && count >= min).then_some(at));
    }

    fn take(&mut self, at: usize, is_wanted: impl Fn(char) -> bool) -> Option<usize> {
        let end = at + self.input[at..].chars().next().filter(|&next| is_wanted(next))?.len_utf8();
        self.reached = self.reached.max(end);
        Some(end)
    }
}

fn distinct(mut ends: Vec<usize>) -> Vec<usize> {
    if ends.len() > 1 {
        let mut seen = HashSet::new();
        ends.retain(|&end| seen.insert(end));
    }
    ends
}

fn contains(set: &ClassUnicode, character: char) -> bool {
    let ranges = set.ranges();
    let index = ranges.partition_point(|range| range.end() < character);
    ranges.get(index).is_some_and(|range| range.start() <= character)
}

fn is_lazy(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Literal(_) | Pattern::Class(_) => false,
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().any(is_lazy),
        Pattern::Repeat { pattern, lazy, .. } => *lazy || is_lazy(pattern),
    }
}
