//! A grammar as it was written. A body is `None` only where a syntax error was reported.

use crate::grammar::{Name, Precedence};
use crate::source::Location;

/// Everything that the files declare, each kind in written order.
#[derive(Default)]
pub(crate) struct Declarations {
    pub(crate) lexer: Vec<LexerDeclaration>,
    pub(crate) macros: Vec<Macro>,
    pub(crate) modes: Vec<Name>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) levels: Vec<LevelLine>,
    /// Names that lines too broken to classify may have meant to declare.
    pub(crate) doubtful: Vec<Name>,
    /// The declarations that have a syntax error, unless it is in a production.
    pub(crate) broken: Vec<Location>,
}

/// A token, a fragment, or one name in an `@external`.
pub(crate) struct LexerDeclaration {
    /// `None` for a fragment.
    pub(crate) name: Option<Name>,
    /// Its index in [`Declarations::modes`], unless it is in the default mode.
    pub(crate) mode: Option<usize>,
    /// An external token has none either.
    pub(crate) expression: Option<Expression>,
    pub(crate) actions: Vec<Action>,
    pub(crate) location: Location,
}

pub(crate) struct Macro {
    pub(crate) name: Name,
    pub(crate) expression: Option<Expression>,
}

pub(crate) enum Expression {
    Literal { text: String, caseless: bool },
    Any,
    Class(Class),
    Macro(Name),
    Sequence(Vec<Expression>),
    Choice(Vec<Expression>),
    Repeat { expression: Box<Expression>, min: u32, max: Option<u32>, lazy: bool },
}

/// The first set, less each of the others.
pub(crate) struct Class {
    pub(crate) sets: Vec<Set>,
    pub(crate) location: Location,
}

/// `[…]` or `~[…]`.
pub(crate) struct Set {
    pub(crate) negated: bool,
    pub(crate) items: Vec<SetItem>,
}

pub(crate) enum SetItem {
    /// Code points from the first to the last. Either may be a surrogate.
    Range(u32, u32),
    /// `\p{…}` or `\P{…}`, as written.
    Property(Name),
}

pub(crate) struct Action {
    pub(crate) kind: ActionKind,
    pub(crate) location: Location,
}

pub(crate) enum ActionKind {
    PushMode(Option<Name>),
    PopMode,
    Emit(Name),
    Discard,
    Lookahead { expression: Expression, negated: bool },
    Scan(Name),
    Name(String),
}

pub(crate) struct Rule {
    pub(crate) name: Name,
    /// Its `@start`.
    pub(crate) start: Option<Location>,
    /// Its `@inline`.
    pub(crate) inline: Option<Location>,
    pub(crate) productions: Option<Vec<Production>>,
}

pub(crate) struct Production {
    pub(crate) terms: Vec<Term>,
    pub(crate) precedence: Option<Precedence>,
    pub(crate) label: Option<Name>,
    pub(crate) location: Location,
}

pub(crate) struct Term {
    pub(crate) kind: TermKind,
    pub(crate) location: Location,
}

/// As [`crate::grammar::TermKind`], before names and literals are resolved.
pub(crate) enum TermKind {
    Name(String),
    Literal(String),
    Error,
    Group(Vec<Vec<Term>>),
    Optional(Box<Term>),
    List { item: Box<Term>, separator: Option<Box<Term>>, may_be_empty: bool, filtered: bool },
}

/// `@left(3) '+' '-'`.
pub(crate) struct LevelLine {
    pub(crate) precedence: Precedence,
    /// Names and literals.
    pub(crate) tokens: Vec<Term>,
}
