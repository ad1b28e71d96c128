//! Lexer expressions into patterns.
//!
//! Macros are expanded once each, those used by others first, and all growth is paid for from one
//! budget before it happens.

use regex_syntax::hir::ClassUnicode;

use super::class;
use super::names::{Meaning, Names, Wanted};
use crate::diagnostic::Diagnostic;
use crate::grammar::Pattern;
use crate::report::Report;
use crate::source::Location;
use crate::syntax::ast::{Class, Expression, Macro, Set, SetItem};
use crate::{graph, limits};

/// A class counts as one character, and one more for each so many ranges.
const RANGES_PER_CHARACTER: usize = 16;

#[derive(Clone)]
struct Expansion {
    pattern: Pattern,
    /// What it takes from the budget.
    size: usize,
    depth: usize,
}

pub(super) struct Expander<'a> {
    names: &'a Names<'a>,
    /// `None` for a macro with an error.
    macros: Vec<Option<Expansion>>,
    spent: usize,
    /// The declaration that is being expanded.
    location: Option<Location>,
}

impl<'a> Expander<'a> {
    pub(super) fn new(macros: &[Macro], names: &'a Names<'a>, report: &mut Report) -> Self {
        let mut expander =
            Self { names, macros: vec![None; macros.len()], spent: 0, location: None };
        let mut uses = vec![Vec::new(); macros.len()];
        for (declaration, uses) in macros.iter().zip(&mut uses) {
            if let Some(expression) = &declaration.expression {
                find_macros(expression, names, uses);
            }
        }
        for component in graph::components(&uses) {
            if graph::is_cyclic(&component, &uses) {
                let cycle: Vec<_> = component.iter().map(|&index| &macros[index].name).collect();
                let message = format!("macro `{}` is recursive", cycle[0].text);
                report.add(
                    super::label_cycle(Diagnostic::error("macro-cycle", message), &cycle)
                        .help("repeat with `*` or `+`; what nests needs a mode or a parser rule"),
                );
            }
            for index in component {
                let Macro { name, expression: Some(expression) } = &macros[index] else { continue };
                expander.location = Some(name.location);
                expander.macros[index] = expander.expression(expression, report);
            }
        }
        expander
    }

    /// The pattern of the declaration at `location`, unless it has an error.
    pub(super) fn expand(
        &mut self,
        expression: &Expression,
        location: Location,
        report: &mut Report,
    ) -> Option<Pattern> {
        self.location = Some(location);
        self.expression(expression, report).map(|expansion| expansion.pattern)
    }

    fn expression(&mut self, expression: &Expression, report: &mut Report) -> Option<Expansion> {
        let spent_before = self.spent;
        let (pattern, depth) = match expression {
            Expression::Literal { text, caseless } => {
                self.spend(text.chars().count(), report)?;
                if *caseless {
                    let letters = text.chars().map(|c| Pattern::Class(class::caseless(c)));
                    (Pattern::Sequence(letters.collect()), 1)
                } else {
                    (Pattern::Literal(text.clone()), 0)
                }
            }
            Expression::Any => {
                self.spend(1, report)?;
                (Pattern::Class(class::any()), 0)
            }
            Expression::Class(class) => (Pattern::Class(self.class(class, report)?), 0),
            Expression::Macro(name) => {
                let meaning = self.names.resolve(&name.text, name.location, Wanted::Macro, report);
                let Some(Meaning::Macro(index)) = meaning else { return None };
                self.spend(self.macros[index].as_ref()?.size, report)?;
                return self.macros[index].clone();
            }
            Expression::Sequence(parts) => self.join(parts, false, report)?,
            Expression::Choice(parts) => self.join(parts, true, report)?,
            &Expression::Repeat { ref expression, min, max, lazy } => {
                let once = self.expression(expression, report)?;
                let copies = max.unwrap_or(min).max(1) as usize;
                self.spend(once.size * (copies - 1) + 1, report)?;
                let pattern = Box::new(once.pattern);
                (Pattern::Repeat { pattern, min, max, lazy }, once.depth + 1)
            }
        };
        if depth > limits::EXPANDED_NESTING {
            let message = "this expression nests too deeply once its macros are expanded";
            let error = limits::exceeded(message, limits::EXPANDED_NESTING, "levels");
            report.add(error.label(self.location?, ""));
            return None;
        }
        Some(Expansion { pattern, size: self.spent - spent_before, depth })
    }

    /// A sequence or a choice, with parts of the same sort merged into it, and its depth.
    fn join(
        &mut self,
        parts: &[Expression],
        is_choice: bool,
        report: &mut Report,
    ) -> Option<(Pattern, usize)> {
        let parts: Vec<_> = parts.iter().map(|part| self.expression(part, report)).collect();
        let is_single = parts.len() == 1;
        let (mut patterns, mut deepest) = (Vec::new(), 0);
        for part in parts {
            let Expansion { pattern, depth, .. } = part?;
            match (pattern, is_choice) {
                (pattern, _) if is_single => return Some((pattern, depth)),
                (Pattern::Choice(inner), true) | (Pattern::Sequence(inner), false) => {
                    patterns.extend(inner);
                    deepest = deepest.max(depth);
                }
                (pattern, _) => {
                    patterns.push(pattern);
                    deepest = deepest.max(depth + 1);
                }
            }
        }
        let join = if is_choice { Pattern::Choice } else { Pattern::Sequence };
        Some((join(patterns), deepest))
    }

    fn class(&mut self, class: &Class, report: &mut Report) -> Option<ClassUnicode> {
        let mut characters = self.set(&class.sets[0], report)?;
        let mut removed = Vec::new();
        for set in &class.sets[1..] {
            removed.extend_from_slice(self.set(set, report)?.ranges());
        }
        characters.difference(&ClassUnicode::new(removed));
        if !characters.ranges().is_empty() {
            return Some(characters);
        }
        let error = Diagnostic::error("empty-class", "this class matches no character")
            .label(class.location, "");
        report.add(match class.sets.as_slice() {
            [set] if set.items.is_empty() => error.help("a `]` in a class is written `\\]`"),
            [_] => error,
            _ => error.note("`a - b` is the characters of `a` that are not in `b`"),
        });
        None
    }

    fn set(&mut self, set: &Set, report: &mut Report) -> Option<ClassUnicode> {
        self.spend(1 + set.items.len() / RANGES_PER_CHARACTER, report)?;
        let mut ranges = Vec::new();
        for item in &set.items {
            match item {
                SetItem::Range(first, last) => ranges.extend(class::range(*first, *last)),
                SetItem::Property(escape) => {
                    let Some(property) = class::property(&escape.text) else {
                        let explain = || class::unknown_property(escape);
                        report.add_once(&escape.text, escape.location, &explain);
                        return None;
                    };
                    self.spend(property.ranges().len().div_ceil(RANGES_PER_CHARACTER), report)?;
                    ranges.extend_from_slice(property.ranges());
                }
            }
        }
        let characters = ClassUnicode::new(ranges);
        Some(if set.negated { class::complement(&characters) } else { characters })
    }

    /// Takes from the budget. Only the first declaration to overdraw it is blamed.
    fn spend(&mut self, size: usize, report: &mut Report) -> Option<()> {
        if self.spent > limits::PATTERN_SIZE {
            return None;
        }
        self.spent += size;
        if self.spent > limits::PATTERN_SIZE {
            let message = "the lexer is too large once macros and counted repeats are expanded";
            let unit = "characters and classes in all";
            let error = limits::exceeded(message, limits::PATTERN_SIZE, unit);
            report.add(error.label(self.location?, "this goes past the limit"));
            return None;
        }
        Some(())
    }
}

fn find_macros(expression: &Expression, names: &Names, found: &mut Vec<usize>) {
    match expression {
        Expression::Macro(name) => {
            if let Some(Meaning::Macro(index)) = names.get(&name.text) {
                found.push(index);
            }
        }
        Expression::Sequence(parts) | Expression::Choice(parts) => {
            parts.iter().for_each(|part| find_macros(part, names, found));
        }
        Expression::Repeat { expression, .. } => find_macros(expression, names, found),
        Expression::Literal { .. } | Expression::Any | Expression::Class(_) => {}
    }
}
