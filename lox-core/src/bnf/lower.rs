//! Makes a nonterminal of each rule in use and of each distinct term with a cardinality.
//!
//! | term | productions of its helper |
//! |---|---|
//! | `x?` | `x`, `@empty` |
//! | `x+` | `x+ x`, `x` |
//! | `x*` | `x+`, `@empty` |
//! | `@list(x, s)` | `@list(x, s) s x`, `x` |
//! | `@list(x, s)?` | `@list(x, s)`, `@empty` |

use std::collections::HashMap;

use super::expand::{Expansion, Overflow};
use super::{Bnf, Build, Nonterminal, NonterminalId, Origin, Production, ProductionId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, RuleId, Term, TermKind};
use crate::id::{Id, IdVec};
use crate::source::Location;
use crate::{graph, limits};

/// Rewrites the rules of a checked grammar as plain productions.
///
/// Returns `None` only after adding an error to `diagnostics`, which happens only past a limit.
pub fn lower(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<Bnf> {
    let mut lowering = Lowering {
        grammar,
        bnf: Bnf { token_count: grammar.tokens.len(), ..Bnf::default() },
        rules: grammar.rules.map(|_| None),
        helpers: HashMap::new(),
        copied: 0,
        depth: 0,
    };
    let reachable = grammar.reachable_rules();
    for (id, rule) in grammar.rules.entries().filter(|(id, rule)| reachable[*id] && !rule.inline) {
        lowering.rules[id] = Some(lowering.declare(rule.name.text.clone(), Origin::Rule(id)));
    }
    for &start in &grammar.starts {
        lowering
            .declare(format!("@start {}", grammar.rules[start].name.text), Origin::Start(start));
    }
    // To define one nonterminal may declare further helpers.
    let mut defined = 0;
    while defined < lowering.bnf.nonterminals.len() {
        let id = NonterminalId::new(defined);
        if let Err(overflow) = lowering.define(id) {
            let Nonterminal { name, origin, .. } = &lowering.bnf.nonterminals[id];
            let location = match origin {
                Origin::Rule(rule) | Origin::Start(rule) => grammar.rules[*rule].name.location,
                Origin::Term(term) => term.location,
            };
            diagnostics.push(overflow.explain(name).label(location, ""));
            return None;
        }
        defined += 1;
    }
    mark_nullable(&mut lowering.bnf);
    Some(lowering.bnf)
}

pub(super) struct Lowering<'g> {
    pub(super) grammar: &'g Grammar,
    pub(super) bnf: Bnf,
    /// The nonterminal of each rule that is in use and not `@inline`.
    pub(super) rules: IdVec<RuleId, Option<NonterminalId>>,
    helpers: HashMap<Shape, NonterminalId>,
    /// How many terms expansion has copied so far.
    copied: usize,
    /// How many groups and `@inline` rules are being expanded.
    pub(super) depth: usize,
}

impl Lowering<'_> {
    /// The nonterminal that stands for a term and for every equal one.
    pub(super) fn helper(&mut self, term: &Term) -> Result<Expansion, Overflow> {
        let shape = Shape::of(term);
        self.copy(shape.size())?;
        let id = self.helpers.get(&shape).copied().unwrap_or_else(|| {
            let id = self.declare(self.grammar.spell(term), Origin::Term(term.clone()));
            self.helpers.insert(shape, id);
            id
        });
        Ok(Expansion::of(Symbol::Nonterminal(id)))
    }

    /// Counts terms that are about to be copied.
    pub(super) fn copy(&mut self, terms: usize) -> Result<(), Overflow> {
        self.copied += terms;
        if self.copied > limits::EXPANDED_TERMS { Err(Overflow::Copies) } else { Ok(()) }
    }

    fn declare(&mut self, name: String, origin: Origin) -> NonterminalId {
        let productions = Vec::new();
        self.bnf.nonterminals.push(Nonterminal { name, origin, productions, nullable: false })
    }

    fn define(&mut self, id: NonterminalId) -> Result<(), Overflow> {
        let grammar = self.grammar;
        match self.bnf.nonterminals[id].origin.clone() {
            Origin::Rule(rule) => {
                for (index, production) in grammar.rules[rule].productions.iter().enumerate() {
                    for expansion in self.expand_production(rule, index)? {
                        self.add(id, expansion, production.location)?;
                    }
                }
            }
            Origin::Start(rule) => {
                let location = grammar.rules[rule].name.location;
                for expansion in self.expand(&Term { kind: TermKind::Rule(rule), location })? {
                    let production = self.add(id, expansion, location)?;
                    self.bnf.starts.push(production);
                }
            }
            Origin::Term(term) => {
                for expansion in self.helper_productions(&term)? {
                    self.add(id, Expansion { precedence: None, ..expansion }, term.location)?;
                }
            }
        }
        Ok(())
    }

    fn helper_productions(&mut self, term: &Term) -> Result<Vec<Expansion>, Overflow> {
        match &term.kind {
            TermKind::Optional(inner) => {
                let present = self.expand(inner)?.into_iter();
                let present = present.map(|each| each.map(|value| Build::Some(Box::new(value))));
                Ok(present.chain([Expansion::empty(Build::None)]).collect())
            }
            TermKind::List { may_be_empty: true, .. } => {
                let mut nonempty = term.clone();
                if let TermKind::List { may_be_empty, .. } = &mut nonempty.kind {
                    *may_be_empty = false;
                }
                Ok(vec![self.helper(&nonempty)?, Expansion::empty(Build::EmptyList)])
            }
            &TermKind::List { ref item, ref separator, filtered, .. } => {
                let push = |list, item| Build::Push {
                    list: Box::new(list),
                    item: Box::new(item),
                    filtered,
                };
                let items = self.expand(item)?;
                let mut parts = vec![vec![self.helper(term)?]];
                if let Some(separator) = separator {
                    parts.push(self.separator(separator, items.len())?);
                }
                parts.push(items.clone());
                let mut productions = self.combine(&parts, &|mut values, _| {
                    let item = values.remove(values.len() - 1);
                    push(values.remove(0), item)
                })?;
                let first = |item: Expansion| item.map(|item| push(Build::EmptyList, item));
                productions.extend(items.into_iter().map(first));
                Ok(productions)
            }
            _ => self.expand(term),
        }
    }

    fn add(
        &mut self,
        nonterminal: NonterminalId,
        Expansion { symbols, build, precedence, .. }: Expansion,
        location: Location,
    ) -> Result<ProductionId, Overflow> {
        if self.bnf.productions.len() == limits::PRODUCTIONS {
            return Err(Overflow::Productions);
        }
        let production = Production { nonterminal, symbols, build, precedence, location };
        let id = self.bnf.productions.push(production);
        self.bnf.nonterminals[nonterminal].productions.push(id);
        Ok(id)
    }
}

fn mark_nullable(bnf: &mut Bnf) {
    let node = |symbol: &Symbol| match symbol {
        Symbol::Nonterminal(id) => Some(id.index()),
        Symbol::Terminal(_) => None,
    };
    let clause = |production: &Production| {
        let body: Option<_> = production.symbols.iter().map(node).collect();
        Some((production.nonterminal.index(), body?))
    };
    let clauses: Vec<_> = bnf.productions.iter().filter_map(clause).collect();
    let nullable = graph::least_model(bnf.nonterminals.len(), &clauses);
    for (nonterminal, nullable) in bnf.nonterminals.iter_mut().zip(nullable) {
        nonterminal.nullable = nullable;
    }
}

/// A term without its places, so that equal terms have equal shapes.
#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Token(usize),
    Rule(usize),
    Error,
    Group(Vec<Vec<Shape>>),
    Optional(Box<Shape>),
    List { item: Box<Shape>, separator: Option<Box<Shape>>, may_be_empty: bool, filtered: bool },
}

impl Shape {
    /// How many terms it is made of.
    fn size(&self) -> usize {
        1 + match self {
            Self::Token(_) | Self::Rule(_) | Self::Error => 0,
            Self::Group(alternatives) => {
                alternatives.len() + alternatives.iter().flatten().map(Self::size).sum::<usize>()
            }
            Self::Optional(inner) => inner.size(),
            Self::List { item, separator, .. } => {
                item.size() + separator.as_deref().map_or(0, Self::size)
            }
        }
    }

    fn of(term: &Term) -> Self {
        match &term.kind {
            TermKind::Token(token) => Self::Token(token.index()),
            TermKind::Rule(rule) => Self::Rule(rule.index()),
            TermKind::Error => Self::Error,
            TermKind::Group(alternatives) => Self::Group(
                alternatives.iter().map(|terms| terms.iter().map(Self::of).collect()).collect(),
            ),
            TermKind::Optional(inner) => Self::Optional(Self::of(inner).into()),
            TermKind::List { item, separator, may_be_empty, filtered } => Self::List {
                item: Self::of(item).into(),
                separator: separator.as_ref().map(|term| Self::of(term).into()),
                may_be_empty: *may_be_empty,
                filtered: *filtered,
            },
        }
    }
}
