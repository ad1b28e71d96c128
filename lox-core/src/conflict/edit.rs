//! A change to a copy of the grammar: how it reads, and whether it removes a cause of conflicts.

use std::collections::{BTreeMap, BTreeSet};

use super::Example;
use crate::bnf::{self, Bnf, Build, ProductionId, TerminalId};
use crate::grammar::{Grammar, Precedence, Production, RuleId, Term, TokenId};
use crate::graph;

use crate::lr::{Budget, Conflict, Draft, Item, Names};

/// A production as the user wrote it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Written {
    pub(super) rule: RuleId,
    pub(super) index: usize,
}

/// A place in a [`Written`] production.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub(super) written: Written,
    /// The index of a term, unless the place is the whole production.
    pub(super) term: Option<usize>,
}

impl Written {
    /// What a plain production came from, unless it is a helper's.
    pub(super) fn of(bnf: &Bnf, production: ProductionId) -> Option<Self> {
        Site::of(bnf, Item { production, dot: 0 }).map(|site| site.written)
    }

    pub(super) fn get(self, grammar: &Grammar) -> &Production {
        &grammar.rules[self.rule].productions[self.index]
    }
}

impl Site {
    /// The place of the symbol after the dot, unless the item is a helper's.
    pub(super) fn of(bnf: &Bnf, item: Item) -> Option<Self> {
        let production = &bnf.productions[item.production];
        let origin = &bnf.nonterminals[production.nonterminal].origin;
        let (bnf::Origin::Rule(_), Build::Action { rule, production, arguments, .. }) =
            (origin, &production.build)
        else {
            return None;
        };
        let term = arguments.iter().position(|argument| *argument == Build::Symbol(item.dot));
        Some(Self { written: Written { rule: *rule, index: *production }, term })
    }

    pub(super) fn term(self, grammar: &Grammar) -> Option<&Term> {
        Some(&self.written.get(grammar).terms[self.term?])
    }
}

/// A changed grammar, which remembers what has changed.
#[derive(Clone)]
pub(super) struct Edit<'a> {
    names: Names<'a>,
    pub(super) grammar: Grammar,
    inlined: BTreeSet<RuleId>,
    productions: BTreeSet<Written>,
    leveled: BTreeSet<TokenId>,
}

impl<'a> Edit<'a> {
    pub(super) fn new(names: Names<'a>) -> Self {
        let (inlined, productions, leveled) = Default::default();
        Self { names, grammar: names.grammar.clone(), inlined, productions, leveled }
    }

    /// The production, to be changed.
    pub(super) fn change(&mut self, written: Written) -> &mut Production {
        self.productions.insert(written);
        &mut self.grammar.rules[written.rule].productions[written.index]
    }

    /// Adds a copy of the production to its rule.
    pub(super) fn duplicate(&mut self, written: Written) -> Written {
        let copy = self.change(written).clone();
        let productions = &mut self.grammar.rules[written.rule].productions;
        productions.push(copy);
        let copy = Written { index: productions.len() - 1, ..written };
        self.productions.insert(copy);
        copy
    }

    pub(super) fn inline(&mut self, rule: RuleId) {
        self.inlined.insert(rule);
        self.grammar.rules[rule].inline = true;
    }

    /// Gives a level to a terminal that has none. Fails on one that is no token.
    pub(super) fn level(&mut self, terminal: TerminalId, level: Precedence) -> Option<()> {
        let token = self.names.bnf.token(terminal)?;
        if self.grammar.tokens[token].level.is_none() {
            self.leveled.insert(token);
            self.grammar.tokens[token].level = Some(level);
        }
        Some(())
    }

    /// Whether a token or a production has been given a level.
    pub(super) fn changes_levels(&self) -> bool {
        let is_changed = |written: &Written| {
            let old = self.names.grammar.rules[written.rule].productions.get(written.index);
            old.is_some_and(|old| old.precedence != written.get(&self.grammar).precedence)
        };
        !self.leveled.is_empty() || self.productions.iter().any(is_changed)
    }

    /// A sentence, and under it the new lines. If any terms have changed, they are a diff.
    pub(super) fn help(&self, sentence: &str) -> String {
        let (old, new) = (self.names.grammar, &self.grammar);
        let mut levels = BTreeMap::<_, String>::new();
        for (id, level) in self.leveled.iter().filter_map(|&id| Some((id, new.tokens[id].level?))) {
            let qualifier = Names::precedence(level);
            let line = levels.entry((level.level, qualifier.clone())).or_insert(qualifier);
            *line = format!("{line} {}", new.tokens[id].spell());
        }
        let inlined = self.inlined.iter().map(|&id| &new.rules[id].name.text);
        let added = (levels.into_values())
            .chain(inlined.map(|name| format!("@inline {name} = …")))
            .chain(self.productions.iter().map(|written| spell(new, written.get(new))));

        let replaced = self.productions.iter().filter_map(|written| {
            Some((old.rules[written.rule].productions.get(written.index)?, written.get(new)))
        });
        let is_diff =
            replaced.clone().any(|(a, b)| old.spell_all(&a.terms) != new.spell_all(&b.terms));
        let removed = replaced.filter(|_| is_diff).map(|(was, _)| format!("- {}", spell(old, was)));
        let lines =
            removed.chain(added.map(|line| if is_diff { format!("+ {line}") } else { line }));
        lines.fold(format!("{sentence}:"), |text, line| format!("{text}\n    {line}"))
    }

    /// Whether the changed grammar is without the example's cause, and has no new one. It is not
    /// taken to be if there are too few steps left to tell.
    pub(super) fn works(&self, example: &Example, budget: &mut Budget) -> bool {
        if !budget.take(64 * self.names.bnf.productions.len()) || !self.may_inline() {
            return false;
        }
        let Some(bnf) = bnf::lower(&self.grammar, &mut Vec::new()) else {
            // Only an expansion that has run up to its limit fails.
            return budget.take(usize::MAX);
        };
        let names = Names { grammar: &self.grammar, bnf: &bnf };
        let Ok(draft) = Draft::new(names, budget) else { return false };
        let before = tally(self.names, &example.context.draft.conflicts);
        let own = tally(self.names, &example.cause.conflicts);
        tally(names, &draft.conflicts).iter().all(|(key, count)| match own.get(key) {
            Some(removed) => count + removed <= before[key],
            None => before.contains_key(key),
        })
    }

    /// A start rule cannot be `@inline`, nor can one that uses itself through `@inline` rules.
    fn may_inline(&self) -> bool {
        let grammar = &self.grammar;
        let uses = grammar.inline_uses();
        self.inlined.iter().all(|rule| !grammar.starts.contains(rule))
            && !graph::components(&uses).iter().any(|rules| graph::is_cyclic(rules, &uses))
    }
}

/// The number of conflicts for each terminal and rule. Unlike ids, these outlast an edit.
fn tally<'a>(names: Names<'a>, conflicts: &[Conflict]) -> BTreeMap<(TerminalId, &'a str), usize> {
    let mut counts = BTreeMap::new();
    for conflict in conflicts {
        *counts.entry((conflict.terminal, names.owner(conflict.production))).or_default() += 1;
    }
    counts
}

fn spell(grammar: &Grammar, production: &Production) -> String {
    let mut words = vec![grammar.spell_all(&production.terms)];
    words.extend(production.precedence.map(Names::precedence));
    words.extend(production.label.as_ref().map(|label| format!("@as({})", label.text)));
    words.join(" ")
}
