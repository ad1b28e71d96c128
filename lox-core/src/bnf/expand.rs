//! Expands groups and `@inline` rules in place: one sequence of symbols for each way to choose.
//!
//! Every copy is counted before it is made, so an explosion is an error and not a hang.

use super::lower::Lowering;
use super::{Build, Symbol, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Precedence, RuleId, Term, TermKind};
use crate::id::Id;
use crate::limits;

/// Where several groups would multiply into more productions than this, each gets a helper instead.
const COMBINATIONS: usize = 256;

/// One way to match a term or a sequence of terms.
#[derive(Clone)]
pub(super) struct Expansion {
    pub(super) symbols: Vec<Symbol>,
    /// Its positions count from the first of `symbols`.
    pub(super) build: Build,
    pub(super) precedence: Option<Precedence>,
    /// How many terms went into it, and so what a copy costs.
    pub(super) size: usize,
}

/// The limit that expansion ran into.
pub(super) enum Overflow {
    Productions,
    Terms,
    Copies,
    Nesting,
}

type Expansions = Result<Vec<Expansion>, Overflow>;

impl Lowering<'_> {
    pub(super) fn expand_production(&mut self, rule: RuleId, production: usize) -> Expansions {
        let written = &self.grammar.rules[rule].productions[production];
        let mut expansions = self.sequence(&written.terms, &|arguments, length| Build::Action {
            rule,
            production,
            arguments,
            symbols: 0..length,
        })?;
        for expansion in &mut expansions {
            expansion.precedence = written.precedence.or(expansion.precedence);
        }
        Ok(expansions)
    }

    pub(super) fn expand(&mut self, term: &Term) -> Expansions {
        let symbol = match &term.kind {
            TermKind::Token(token) => Symbol::Terminal(TerminalId::new(token.index())),
            TermKind::Error => Symbol::Terminal(self.bnf.error()),
            &TermKind::Rule(rule) => match self.rules[rule] {
                Some(nonterminal) => Symbol::Nonterminal(nonterminal),
                None => {
                    let count = self.grammar.rules[rule].productions.len();
                    return self.choice(count, &|this, index| this.expand_production(rule, index));
                }
            },
            TermKind::Group(alternatives) => {
                let value = |mut values: Vec<Build>, _| match values.len() {
                    1 => values.remove(0),
                    _ => Build::Tuple(values),
                };
                let expand =
                    |this: &mut Self, index: usize| this.sequence(&alternatives[index], &value);
                return self.choice(alternatives.len(), &expand);
            }
            TermKind::Optional(_) | TermKind::List { .. } => return Ok(vec![self.helper(term)?]),
        };
        Ok(vec![Expansion::of(symbol)])
    }

    /// The expansions of what stands between a list's items, of which there are `item_count`.
    pub(super) fn separator(&mut self, term: &Term, item_count: usize) -> Expansions {
        let expansions = self.expand(term)?;
        // The list drops a separator's value unbuilt, so its actions must run in a helper.
        let needs_helper = expansions.iter().any(|expansion| calls_action(&expansion.build))
            || multiplies(&[item_count, expansions.len()]);
        Ok(if needs_helper { vec![self.helper(term)?] } else { expansions })
    }

    /// The expansions of each of `count` alternatives, in order.
    fn choice(
        &mut self,
        count: usize,
        expand: &dyn Fn(&mut Self, usize) -> Expansions,
    ) -> Expansions {
        if self.depth == limits::EXPANDED_NESTING {
            return Err(Overflow::Nesting);
        }
        self.depth += 1;
        let mut expansions = Vec::new();
        for index in 0..count {
            expansions.extend(expand(self, index)?);
        }
        self.depth -= 1;
        Ok(expansions)
    }

    fn sequence(
        &mut self,
        terms: &[Term],
        build: &dyn Fn(Vec<Build>, usize) -> Build,
    ) -> Expansions {
        let mut parts = Vec::with_capacity(terms.len());
        for term in terms {
            parts.push(self.expand(term)?);
        }
        if multiplies(&parts.iter().map(Vec::len).collect::<Vec<_>>()) {
            for (term, part) in terms.iter().zip(&mut parts) {
                if matches!(term.kind, TermKind::Group(_)) && part.len() > 1 {
                    *part = vec![self.helper(term)?];
                }
            }
        }
        self.combine(&parts, build)
    }

    /// Each way to take one expansion of every part. `build` gets their values and their length.
    pub(super) fn combine(
        &mut self,
        parts: &[Vec<Expansion>],
        build: &dyn Fn(Vec<Build>, usize) -> Build,
    ) -> Expansions {
        let count = parts.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if count > limits::PRODUCTIONS {
            return Err(Overflow::Productions);
        }
        let mut combinations = Vec::with_capacity(count);
        for index in 0..count {
            let (mut symbols, mut values) = (Vec::new(), Vec::with_capacity(parts.len()));
            let (mut precedence, mut size) = (None, 1);
            let mut stride = count;
            self.copy(1)?;
            for part in parts {
                stride /= part.len();
                let chosen = &part[index / stride % part.len()];
                size += chosen.size;
                self.copy(chosen.size)?;
                values.push(shifted(&chosen.build, symbols.len()));
                symbols.extend_from_slice(&chosen.symbols);
                precedence = chosen.precedence.or(precedence);
            }
            if symbols.len() > limits::TERMS {
                return Err(Overflow::Terms);
            }
            let build = build(values, symbols.len());
            combinations.push(Expansion { symbols, build, precedence, size });
        }
        Ok(combinations)
    }
}

/// Whether parts with so many expansions each make too many, and more than any one of them has.
fn multiplies(counts: &[usize]) -> bool {
    let product = counts.iter().copied().fold(1, usize::saturating_mul);
    product > COMBINATIONS && !counts.contains(&product)
}

impl Expansion {
    pub(super) fn of(symbol: Symbol) -> Self {
        Self { symbols: vec![symbol], ..Self::empty(Build::Symbol(0)) }
    }

    pub(super) fn empty(build: Build) -> Self {
        Self { symbols: Vec::new(), build, precedence: None, size: 1 }
    }

    pub(super) fn map(self, wrap: impl FnOnce(Build) -> Build) -> Self {
        Self { build: wrap(self.build), ..self }
    }
}

/// The same value, when `offset` more symbols come before those that it is built from.
fn shifted(build: &Build, offset: usize) -> Build {
    let all = |builds: &[Build]| builds.iter().map(|build| shifted(build, offset)).collect();
    match build {
        Build::Symbol(position) => Build::Symbol(position + offset),
        Build::Tuple(values) => Build::Tuple(all(values)),
        Build::Action { rule, production, arguments, symbols } => Build::Action {
            rule: *rule,
            production: *production,
            arguments: all(arguments),
            symbols: symbols.start + offset..symbols.end + offset,
        },
        _ => unreachable!("options and lists are built only by helpers, which are not expanded"),
    }
}

fn calls_action(build: &Build) -> bool {
    match build {
        Build::Tuple(values) => values.iter().any(calls_action),
        _ => matches!(build, Build::Action { .. }),
    }
}

impl Overflow {
    /// The error, given the rule or term that was being expanded.
    pub(super) fn explain(self, name: &str) -> Diagnostic {
        let (what, limit, unit) = match self {
            Self::Productions => {
                ("takes the grammar to too many productions", limits::PRODUCTIONS, "productions")
            }
            Self::Terms => ("expands to too long a production", limits::TERMS, "terms"),
            Self::Copies => ("expands to too many terms", limits::EXPANDED_TERMS, "terms in all"),
            Self::Nesting => ("nests too deeply once expanded", limits::EXPANDED_NESTING, "levels"),
        };
        limits::exceeded(format!("`{name}` {what}"), limit, unit)
            .help("groups and `@inline` rules count as expanded; make plain rules of some")
    }
}
