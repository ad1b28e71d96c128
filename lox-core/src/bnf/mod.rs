//! The parser rules as plain productions.
//!
//! Cardinalities, groups and `@inline` rules are gone. Each production says how to build its
//! value, and keeps the place that it came from, so errors still point at what the user wrote.

mod expand;
mod lower;

use std::ops::Range;

use crate::grammar::{Precedence, RuleId, Term, TokenId};
use crate::id::{Id, IdVec, define_id};
use crate::source::Location;

pub use lower::lower;

define_id! {
    /// Each token under its own index, then [`Bnf::end`], then [`Bnf::error`].
    TerminalId
}
define_id! {
    /// A rule, or a helper that was made for a term.
    NonterminalId
}
define_id! {
    /// A plain production.
    ProductionId
}

/// A context-free grammar, in which every nonterminal can be reached from a start, derives some
/// input, and cannot derive just itself.
#[derive(Clone, Debug, Default)]
pub struct Bnf {
    /// The number of token kinds.
    pub token_count: usize,
    /// The nonterminals.
    pub nonterminals: IdVec<NonterminalId, Nonterminal>,
    /// The productions of all nonterminals.
    pub productions: IdVec<ProductionId, Production>,
    /// For each `@start` rule, a production whose one symbol is that rule. To reduce it at the end
    /// of the input is to accept.
    pub starts: Vec<ProductionId>,
}

/// A symbol with productions.
#[derive(Clone, Debug)]
pub struct Nonterminal {
    /// How the user would write it: `expr`, `stmt*`, `@list(arg, ',')`.
    pub name: String,
    /// What it stands for.
    pub origin: Origin,
    /// Its productions.
    pub productions: Vec<ProductionId>,
    /// Whether it can derive no tokens at all.
    pub nullable: bool,
}

/// What a [`Nonterminal`] stands for.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A rule that the user wrote.
    Rule(RuleId),
    /// A term with a cardinality, or a group; its value has that term's type. Equal terms share
    /// one helper, and this is the first of them.
    Term(Term),
    /// The left side of one of [`Bnf::starts`].
    Start(RuleId),
}

/// A terminal or a nonterminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A token or `@error`.
    Terminal(TerminalId),
    /// A rule or a helper.
    Nonterminal(NonterminalId),
}

/// A sequence of symbols that a nonterminal derives.
#[derive(Clone, Debug)]
pub struct Production {
    /// The left side.
    pub nonterminal: NonterminalId,
    /// The right side.
    pub symbols: Vec<Symbol>,
    /// How its value is made from those of the symbols.
    pub build: Build,
    /// Its qualifier.
    pub precedence: Option<Precedence>,
    /// The production or term that it came from.
    pub location: Location,
}

/// How a value is made. Parts are evaluated from left to right, and use each symbol at most once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Build {
    /// The value of the symbol at this position.
    Symbol(usize),
    /// A call of the action of a production that the user wrote.
    Action {
        /// That production's rule.
        rule: RuleId,
        /// Its index in the rule.
        production: usize,
        /// One for each of its terms.
        arguments: Vec<Build>,
        /// The symbols that it covers: all of them, unless its rule is `@inline`.
        symbols: Range<usize>,
    },
    /// The value of a group's alternative that does not have exactly one term.
    Tuple(Vec<Build>),
    /// An absent `x?`.
    None,
    /// A present `x?`.
    Some(Box<Build>),
    /// A list of no items.
    EmptyList,
    /// A list with one more item.
    Push {
        /// The items so far.
        list: Box<Build>,
        /// The new item.
        item: Box<Build>,
        /// Whether the item is left out if it asks to be, as in `x*!`.
        filtered: bool,
    },
}

impl Bnf {
    /// The number of terminals.
    pub fn terminal_count(&self) -> usize {
        self.token_count + 2
    }

    /// The end of the input. It is in no production.
    pub fn end(&self) -> TerminalId {
        TerminalId::new(self.token_count)
    }

    /// `@error`.
    pub fn error(&self) -> TerminalId {
        TerminalId::new(self.token_count + 1)
    }

    /// The token that a terminal is, unless it is the end or `@error`.
    pub fn token(&self, terminal: TerminalId) -> Option<TokenId> {
        (terminal.index() < self.token_count).then(|| TokenId::new(terminal.index()))
    }

    /// Whether any production holds `@error`.
    pub fn recovers(&self) -> bool {
        let error = Symbol::Terminal(self.error());
        self.productions.iter().any(|production| production.symbols.contains(&error))
    }

    /// Whether this is one of [`Bnf::starts`].
    pub fn accepts(&self, production: ProductionId) -> bool {
        self.is_start(self.productions[production].nonterminal)
    }

    /// Whether this is the left side of one of [`Bnf::starts`].
    pub(crate) fn is_start(&self, nonterminal: NonterminalId) -> bool {
        matches!(self.nonterminals[nonterminal].origin, Origin::Start(_))
    }
}
