//! Parser declarations into rules, starts and the levels of tokens.
//!
//! `@error` stands in for whatever is broken: like a token, it is never empty and never recursive.

use super::literals::Literals;
use super::names::{IDENTIFIER, Meaning, Names, Wanted, bad_name, is_identifier};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, Precedence, Production, Rule, RuleId, Term, TermKind, TokenId};
use crate::id::{Id, IdVec};
use crate::report::Report;
use crate::source::Location;
use crate::syntax::ast::{self, Declarations};

pub(super) fn resolve(
    declarations: &Declarations,
    names: &Names,
    grammar: &mut Grammar,
    report: &mut Report,
) {
    let literals = Literals::new(&grammar.tokens, declarations, names);
    let mut resolver = Resolver { names, literals, report };
    grammar.rules = declarations.rules.iter().map(|rule| resolver.rule(rule)).collect();
    let levels = resolver.levels(&declarations.levels, grammar.tokens.len());
    for (token, level) in grammar.tokens.iter_mut().zip(levels.iter()) {
        token.level = level.map(|(precedence, _)| precedence);
    }
    let starts = declarations.rules.iter().enumerate().filter(|(_, rule)| rule.start.is_some());
    grammar.starts = starts.map(|(index, _)| RuleId::new(index)).collect();
    if grammar.starts.is_empty() && declarations.doubtful.is_empty() {
        report_missing_start(declarations, grammar, report);
    }
    if grammar.starts.len() > 1 {
        check_entry_names(declarations, names, grammar, report);
    }
}

fn report_missing_start(declarations: &Declarations, grammar: &Grammar, report: &mut Report) {
    let uses = grammar.rule_uses();
    let mut used = vec![false; uses.len()];
    for (user, uses) in uses.iter().enumerate() {
        uses.iter().filter(|&&rule| rule != user).for_each(|&rule| used[rule] = true);
    }
    let likely = used.iter().position(|used| !used).unwrap_or(0);
    if let Some(Rule { name, .. }) = grammar.rules.get(likely) {
        report.add(
            Diagnostic::error("no-start", "no rule is marked `@start`")
                .label(name.location, "")
                .help(format!("mark the rule for the whole input: `@start {} = …`", name.text)),
        );
    } else if declarations.lexer.is_empty() && !report.has_errors() {
        report.add(
            Diagnostic::error("empty-grammar", "the grammar declares no tokens and no rules")
                .help("start with a line `@lexer`, and then a token such as `NUM = [0-9]+`"),
        );
    }
}

/// With several starts, each gets the methods `parse_<rule>` and `parse_<rule>_tokens`.
fn check_entry_names(
    declarations: &Declarations,
    names: &Names,
    grammar: &Grammar,
    report: &mut Report,
) {
    let start_named = |name: &str| match names.get(name)? {
        Meaning::Rule(id) => declarations.rules[id.index()].start.map(|_| &grammar.rules[id].name),
        _ => None,
    };
    let clash = |method: &str, location| {
        Diagnostic::error("entry-clash", format!("two methods would be named `{method}`"))
            .label(location, "")
            .note("each `@start` rule of several gets `parse_<rule>` and `parse_<rule>_tokens`")
            .help("rename one of them")
    };
    for &id in &grammar.starts {
        let name = &grammar.rules[id].name;
        let error = clash(&format!("parse_{}", name.text), name.location);
        if name.text == "tokens" {
            report.add(error.note("`parse_tokens` is generated for every parser"));
        } else if let Some(other) = name.text.strip_suffix("_tokens").and_then(start_named) {
            report.add(error.label(other.location, "this rule has that method too"));
        }
    }
    for scanner in grammar.scanners.iter() {
        let Some(rule) = scanner.text.strip_prefix("parse_") else { continue };
        if let Some(other) =
            start_named(rule).or_else(|| start_named(rule.strip_suffix("_tokens")?))
        {
            let error = clash(&scanner.text, scanner.location);
            report.add(error.label(other.location, "this rule has that method too"));
        }
    }
}

struct Resolver<'a> {
    names: &'a Names<'a>,
    literals: Literals<'a>,
    report: &'a mut Report,
}

impl Resolver<'_> {
    fn rule(&mut self, rule: &ast::Rule) -> Rule {
        if let (Some(start), Some(inline)) = (rule.start, rule.inline) {
            self.report.add(
                Diagnostic::error("bad-inline", "a `@start` rule cannot be `@inline`")
                    .label(inline, "")
                    .label(start, "")
                    .help("remove `@inline`, or start from a new rule that uses this one"),
            );
        }
        let location = rule.name.location;
        let productions = match &rule.productions {
            Some(productions) => productions.iter().map(|each| self.production(each)).collect(),
            None => {
                let terms = vec![Term { kind: TermKind::Error, location }];
                vec![Production { terms, precedence: None, label: None, location }]
            }
        };
        let inline = rule.inline.is_some() && rule.start.is_none();
        Rule { name: rule.name.clone(), inline, productions }
    }

    fn production(&mut self, production: &ast::Production) -> Production {
        if let Some(label) = production.label.as_ref().filter(|label| !is_identifier(&label.text)) {
            self.report.add(bad_name(label, "production", IDENTIFIER));
        }
        Production {
            terms: self.terms(&production.terms),
            precedence: production.precedence,
            label: production.label.clone(),
            location: production.location,
        }
    }

    fn terms(&mut self, terms: &[ast::Term]) -> Vec<Term> {
        terms.iter().map(|term| self.term(term, Wanted::TokenOrRule)).collect()
    }

    fn term(&mut self, term: &ast::Term, wanted: Wanted) -> Term {
        let location = term.location;
        let kind = match &term.kind {
            ast::TermKind::Name(name) => {
                match self.names.resolve(name, location, wanted, self.report) {
                    Some(Meaning::Token(token)) => TermKind::Token(token),
                    Some(Meaning::Rule(rule)) => TermKind::Rule(rule),
                    _ => TermKind::Error,
                }
            }
            ast::TermKind::Literal(text) => {
                let token = self.literals.resolve(text, location, self.report);
                token.map_or(TermKind::Error, TermKind::Token)
            }
            ast::TermKind::Error => TermKind::Error,
            ast::TermKind::Group(alternatives) => {
                TermKind::Group(alternatives.iter().map(|terms| self.terms(terms)).collect())
            }
            ast::TermKind::Optional(inner) => TermKind::Optional(self.term(inner, wanted).into()),
            ast::TermKind::List { item, separator, may_be_empty, filtered } => TermKind::List {
                item: self.term(item, wanted).into(),
                separator: separator.as_ref().map(|term| self.term(term, wanted).into()),
                may_be_empty: *may_be_empty,
                filtered: *filtered,
            },
        };
        Term { kind, location }
    }

    /// Each token's level, and where its level line names it.
    fn levels(
        &mut self,
        lines: &[ast::LevelLine],
        token_count: usize,
    ) -> IdVec<TokenId, Option<(Precedence, Location)>> {
        let mut levels = IdVec::from(vec![None; token_count]);
        for line in lines {
            for term in &line.tokens {
                let TermKind::Token(token) = self.term(term, Wanted::Token).kind else { continue };
                if let Some((_, earlier)) = levels[token].replace((line.precedence, term.location))
                {
                    let written = self.names.sources.text(term.location);
                    self.report.add(
                        Diagnostic::error("duplicate-level", format!("`{written}` has two levels"))
                            .label(term.location, "")
                            .label(earlier, "its first level")
                            .help(
                                "keep one; a production that needs another, such as a unary \
                                 minus, takes a qualifier of its own",
                            ),
                    );
                }
            }
        }
        levels
    }
}
