//! The checked grammar: what the user wrote, with names resolved and macros expanded.
//!
//! It cannot hold an undefined name or a macro, and every piece keeps its place for messages.

use regex_syntax::hir::ClassUnicode;

use crate::diagnostic::escape_invisible;
use crate::graph;
use crate::id::{Id, IdVec, define_id};
use crate::source::Location;

define_id! {
    /// A token kind, in declaration order.
    TokenId
}
define_id! {
    /// A lexer mode. The default mode is the first.
    ModeId
}
define_id! {
    /// A function that `@scan` names.
    ScannerId
}
define_id! {
    /// A parser rule, in declaration order.
    RuleId
}

/// A whole grammar.
#[derive(Clone, Debug, Default)]
pub struct Grammar {
    /// Every token kind, `@external` ones included.
    pub tokens: IdVec<TokenId, Token>,
    /// The default mode, and then each `@mode`.
    pub modes: IdVec<ModeId, Mode>,
    /// Each distinct name in a `@scan`.
    pub scanners: IdVec<ScannerId, Name>,
    /// The parser rules. There are none if the grammar is only a lexer.
    pub rules: IdVec<RuleId, Rule>,
    /// The `@start` rules in order. There is at least one if there are rules.
    pub starts: Vec<RuleId>,
}

/// A name and where it was written.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name.
    pub text: String,
    /// Its place.
    pub location: Location,
}

/// A token kind.
#[derive(Clone, Debug)]
pub struct Token {
    /// The name in its declaration.
    pub name: Name,
    /// What messages call it: its `@name`, else its quoted literal, else its name.
    pub display: String,
    /// Its text, if it is declared as just one literal.
    pub literal: Option<String>,
    /// Its level, if a level line names it.
    pub level: Option<Precedence>,
}

/// A set of lexer rules that compete with each other.
#[derive(Clone, Debug)]
pub struct Mode {
    /// `None` for the default mode.
    pub name: Option<Name>,
    /// In declaration order, which settles ties.
    pub rules: Vec<LexerRule>,
}

/// A token or fragment declaration.
#[derive(Clone, Debug)]
pub struct LexerRule {
    /// What it matches.
    pub pattern: Pattern,
    /// Its `@followed_by` or `@not_followed_by`.
    pub lookahead: Option<Lookahead>,
    /// Its `@scan`.
    pub scanner: Option<ScannerId>,
    /// What becomes of the text.
    pub effect: Effect,
    /// Its mode actions, in written order.
    pub mode_changes: Vec<ModeChange>,
    /// Whether it is a `@frag`.
    pub is_fragment: bool,
    /// The whole declaration.
    pub location: Location,
}

/// A regular expression over characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Exactly this text. A caseless literal is a sequence of classes instead.
    Literal(String),
    /// One character of a set, which is not empty.
    Class(ClassUnicode),
    /// Each part in turn.
    Sequence(Vec<Pattern>),
    /// Any alternative. Their order matters only in a rule that holds a lazy repeat.
    Choice(Vec<Pattern>),
    /// `?`, `*`, `+`, a counted repeat, or a lazy one.
    Repeat {
        /// What is repeated.
        pattern: Box<Pattern>,
        /// The fewest repeats.
        min: u32,
        /// The most repeats, if there is a bound.
        max: Option<u32>,
        /// Whether fewer repeats are preferred.
        lazy: bool,
    },
}

/// A condition on the text after a match.
#[derive(Clone, Debug)]
pub struct Lookahead {
    /// One class for each character that is looked at; at least one.
    pub characters: Vec<ClassUnicode>,
    /// Whether they must be absent. At the end of the input they are.
    pub negated: bool,
}

/// What a lexer rule does with its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    /// Ends a token, which also covers the accumulated text.
    Emit(TokenId),
    /// Keeps it for the next token.
    Accumulate,
    /// Drops it, with the accumulated text.
    Discard,
}

/// A mode action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ModeChange {
    /// `@push_mode`.
    Push(ModeId),
    /// `@pop_mode`.
    Pop,
}

/// A parser rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The name in its declaration.
    pub name: Name,
    /// Whether it is `@inline`.
    pub inline: bool,
    /// At least one.
    pub productions: Vec<Production>,
}

/// One alternative of a rule, served by one action.
#[derive(Clone, Debug)]
pub struct Production {
    /// Empty for `@empty`.
    pub terms: Vec<Term>,
    /// Its qualifier.
    pub precedence: Option<Precedence>,
    /// The name in its `@as`.
    pub label: Option<Name>,
    /// Its terms, or its `@empty`.
    pub location: Location,
}

/// A part of a production, which gives its action one value.
#[derive(Clone, Debug)]
pub struct Term {
    /// What it matches.
    pub kind: TermKind,
    /// The whole term, with its cardinality.
    pub location: Location,
}

/// What a [`Term`] matches.
#[derive(Clone, Debug)]
pub enum TermKind {
    /// A token, by name or by literal.
    Token(TokenId),
    /// A rule.
    Rule(RuleId),
    /// `@error`.
    Error,
    /// Alternatives in parentheses. Each gives its one term's value, or else a tuple.
    Group(Vec<Vec<Term>>),
    /// `x?`.
    Optional(Box<Term>),
    /// `x*`, `x*!`, `x+`, `@list(x, sep)` or `@list(x, sep)?`.
    List {
        /// What is repeated.
        item: Box<Term>,
        /// What stands between items. Its values are dropped.
        separator: Option<Box<Term>>,
        /// Whether there may be no items.
        may_be_empty: bool,
        /// Whether it is `x*!`.
        filtered: bool,
    },
}

/// A qualifier on a production, or the level of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precedence {
    /// The higher level binds tighter.
    pub level: u32,
    /// What settles a tie.
    pub associativity: Associativity,
    /// The qualifier, such as `@left(1)`.
    pub location: Location,
}

/// What settles a tie between levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// `@left`: reduce.
    Left,
    /// `@right`: shift.
    Right,
    /// `@nonassoc`: a syntax error.
    None,
}

impl Grammar {
    /// A term as a user would write it, such as `@list(arg, ',')?`.
    pub fn spell(&self, term: &Term) -> String {
        match &term.kind {
            TermKind::Token(token) => self.tokens[*token].spell(),
            TermKind::Rule(rule) => self.rules[*rule].name.text.clone(),
            TermKind::Error => "@error".to_owned(),
            TermKind::Group(alternatives) => {
                let spelled: Vec<_> =
                    alternatives.iter().map(|each| self.spell_all(each)).collect();
                format!("({})", spelled.join(" | "))
            }
            TermKind::Optional(inner) => format!("{}?", self.spell(inner)),
            TermKind::List { item, separator: Some(separator), may_be_empty, .. } => {
                let optional = if *may_be_empty { "?" } else { "" };
                format!("@list({}, {}){optional}", self.spell(item), self.spell(separator))
            }
            TermKind::List { item, separator: None, may_be_empty, filtered } => {
                let sign = if *may_be_empty { "*" } else { "+" };
                format!("{}{sign}{}", self.spell(item), if *filtered { "!" } else { "" })
            }
        }
    }

    /// The terms of a production as a user would write them, or `@empty`.
    pub fn spell_all(&self, terms: &[Term]) -> String {
        if terms.is_empty() {
            return "@empty".to_owned();
        }
        terms.iter().map(|term| self.spell(term)).collect::<Vec<_>>().join(" ")
    }

    /// Whether each rule is a start or is used by one, however indirectly.
    pub(crate) fn reachable_rules(&self) -> IdVec<RuleId, bool> {
        let starts = self.starts.iter().map(|start| start.index()).collect();
        graph::reachable(&self.rule_uses(), starts).into()
    }

    /// For each rule, the index of every rule that it names.
    pub(crate) fn rule_uses(&self) -> Vec<Vec<usize>> {
        let mut uses = vec![Vec::new(); self.rules.len()];
        for (rule, uses) in self.rules.iter().zip(&mut uses) {
            for production in &rule.productions {
                production.terms.iter().for_each(|term| term.find_rules(uses));
            }
        }
        uses
    }

    /// The same for `@inline` rules alone. A cycle in it could never be expanded.
    pub(crate) fn inline_uses(&self) -> Vec<Vec<usize>> {
        let uses = self.rule_uses().into_iter().zip(self.rules.iter());
        uses.map(|(uses, rule)| if rule.inline { uses } else { Vec::new() }).collect()
    }
}

impl Token {
    /// The token as a rule would write it: its quoted literal if that is short, or else its name.
    pub fn spell(&self) -> String {
        let is_short = |text: &&str| text.len() <= self.name.text.len().max(40);
        self.literal.as_deref().filter(is_short).map_or_else(|| self.name.text.clone(), quote)
    }
}

impl Term {
    /// The terms directly inside this one, in written order.
    pub fn parts(&self) -> impl Iterator<Item = &Term> {
        let (alternatives, item, separator): (&[Vec<Term>], _, _) = match &self.kind {
            TermKind::Token(_) | TermKind::Rule(_) | TermKind::Error => (&[], None, None),
            TermKind::Group(alternatives) => (alternatives, None, None),
            TermKind::Optional(item) => (&[], Some(&**item), None),
            TermKind::List { item, separator, .. } => (&[], Some(&**item), separator.as_deref()),
        };
        alternatives.iter().flatten().chain(item).chain(separator)
    }

    fn find_rules(&self, found: &mut Vec<usize>) {
        match &self.kind {
            TermKind::Token(_) => {}
            TermKind::Rule(rule) => found.push(rule.index()),
            _ => self.parts().for_each(|part| part.find_rules(found)),
        }
    }
}

/// The Lox literal for a text, with its quotes. It holds no control characters.
pub fn quote(text: &str) -> String {
    format!("'{}'", escape_invisible(&text.replace('\\', "\\\\").replace('\'', "\\'")))
}
