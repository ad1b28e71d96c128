//! Gives each rule a type: a placeholder of its own, unless the grammar forces another.
//!
//! The alternatives of a group must have one type, and so must the productions that share an `@as`.
//! In `(name | STRING)`, for example, `name` has to return a token. Unification finds such types.

use std::collections::{HashMap, HashSet};

use lox_core::diagnostic::Diagnostic;
use lox_core::grammar::{Grammar, RuleId, Term, TermKind};
use lox_core::id::IdVec;
use lox_core::source::Location;

/// The input's lifetime.
pub const LIFETIME: &str = "'s";

/// The names that a placeholder would hide or be mistaken for.
const RESERVED: [&str; 14] = [
    "Box",
    "Err",
    "Error",
    "None",
    "Ok",
    "Option",
    "Parser",
    "Result",
    "Self",
    "Some",
    "String",
    "Token",
    "TokenKind",
    "Vec",
];

/// The most parts that a forced type may have. One that holds itself would have no end.
const MAX_PARTS: usize = 1_000;

#[derive(Clone, PartialEq)]
enum Type {
    Rule(RuleId),
    Made(Constructor, Vec<Type>),
}

#[derive(Clone, Copy, PartialEq)]
enum Constructor {
    Token,
    Error,
    Option,
    Vec,
    Tuple,
}

pub struct Types {
    forced: IdVec<RuleId, Option<Type>>,
    placeholders: IdVec<RuleId, String>,
    /// The placeholders that are in the items of an `x*!`.
    filtered: HashSet<RuleId>,
}

impl Types {
    pub fn infer(grammar: &Grammar) -> Result<Self, Box<Diagnostic>> {
        let mut types = Self {
            forced: grammar.rules.map(|_| None),
            placeholders: placeholder_names(grammar),
            filtered: HashSet::new(),
        };
        let mut demands = Demands::default();
        for rule in grammar.rules.iter() {
            let mut labelled = HashMap::new();
            for production in &rule.productions {
                production.terms.iter().for_each(|term| demands.collect(term));
                if let Some(label) = &production.label {
                    let tuple = Type::Made(Constructor::Tuple, Type::of_each(&production.terms));
                    let first = labelled.entry(&label.text).or_insert_with(|| tuple.clone());
                    demands.equal.push((first.clone(), tuple, production.location));
                }
            }
        }
        for (first, other, location) in &demands.equal {
            types.unify(first, other, &mut { MAX_PARTS }).ok_or_else(|| no_type(*location))?;
        }
        for (first, _, location) in &demands.equal {
            types
                .visit(first, &mut { MAX_PARTS }, &mut |_| {})
                .ok_or_else(|| no_type(*location))?;
        }
        let mut filtered = HashSet::new();
        for item in &demands.filtered {
            types.visit(item, &mut { usize::MAX }, &mut |rule| _ = filtered.insert(rule));
        }
        Ok(Self { filtered, ..types })
    }

    pub fn has_placeholder(&self, rule: RuleId) -> bool {
        self.forced[rule].is_none()
    }

    pub fn is_filtered(&self, rule: RuleId) -> bool {
        self.filtered.contains(&rule)
    }

    /// The return type of a rule's actions.
    pub fn of_rule(&self, rule: RuleId) -> String {
        self.spell(&Type::Rule(rule), &format!("Token<{LIFETIME}>"))
    }

    /// The type of the parameter for each term.
    pub fn of_terms(&self, terms: &[Term]) -> Vec<String> {
        terms.iter().map(|term| self.spell(&Type::of(term), "Token")).collect()
    }

    /// An expression of a rule's type.
    pub fn value_of(&self, rule: RuleId) -> &str {
        let known = Type::Rule(rule);
        match self.resolve(&known) {
            Type::Rule(rule) => &self.placeholders[*rule],
            Type::Made(..) => "todo!()",
        }
    }

    fn resolve<'a>(&'a self, mut known: &'a Type) -> &'a Type {
        while let Type::Rule(rule) = known
            && let Some(forced) = &self.forced[*rule]
        {
            known = forced;
        }
        known
    }

    fn unify(&mut self, a: &Type, b: &Type, budget: &mut usize) -> Option<()> {
        *budget = budget.checked_sub(1)?;
        match (self.resolve(a).clone(), self.resolve(b).clone()) {
            (a, b) if a == b => {}
            (other, Type::Rule(rule)) | (Type::Rule(rule), other) => {
                self.forced[rule] = Some(other)
            }
            (Type::Made(a, parts), Type::Made(b, others)) => {
                (a == b && parts.len() == others.len()).then_some(())?;
                parts.iter().zip(&others).try_for_each(|(a, b)| self.unify(a, b, budget))?;
            }
        }
        Some(())
    }

    /// Visits the placeholders in a type, unless it has more parts than the budget allows.
    fn visit(&self, known: &Type, budget: &mut usize, see: &mut dyn FnMut(RuleId)) -> Option<()> {
        *budget = budget.checked_sub(1)?;
        match self.resolve(known) {
            Type::Rule(rule) => see(*rule),
            Type::Made(_, parts) => {
                parts.iter().try_for_each(|part| self.visit(part, budget, see))?
            }
        }
        Some(())
    }

    fn spell(&self, known: &Type, token: &str) -> String {
        let (constructor, parts) = match self.resolve(known) {
            Type::Rule(rule) => return self.placeholders[*rule].clone(),
            Type::Made(constructor, parts) => (constructor, parts),
        };
        let parts = parts.iter().map(|part| self.spell(part, token)).collect::<Vec<_>>().join(", ");
        match constructor {
            Constructor::Token => token.to_owned(),
            Constructor::Error => "lox::Error".to_owned(),
            Constructor::Option => format!("Option<{parts}>"),
            Constructor::Vec => format!("Vec<{parts}>"),
            Constructor::Tuple => format!("({parts})"),
        }
    }
}

impl Type {
    fn of(term: &Term) -> Self {
        match &term.kind {
            TermKind::Token(_) => Self::Made(Constructor::Token, Vec::new()),
            TermKind::Error => Self::Made(Constructor::Error, Vec::new()),
            TermKind::Rule(rule) => Self::Rule(*rule),
            TermKind::Group(alternatives) => Self::of_alternative(&alternatives[0]),
            TermKind::Optional(item) => Self::Made(Constructor::Option, vec![Self::of(item)]),
            TermKind::List { item, .. } => Self::Made(Constructor::Vec, vec![Self::of(item)]),
        }
    }

    fn of_each(terms: &[Term]) -> Vec<Self> {
        terms.iter().map(Self::of).collect()
    }

    fn of_alternative(terms: &[Term]) -> Self {
        match terms {
            [only] => Self::of(only),
            _ => Self::Made(Constructor::Tuple, Self::of_each(terms)),
        }
    }
}

/// What the grammar asks of types.
#[derive(Default)]
struct Demands {
    equal: Vec<(Type, Type, Location)>,
    filtered: Vec<Type>,
}

impl Demands {
    fn collect(&mut self, term: &Term) {
        term.parts().for_each(|part| self.collect(part));
        match &term.kind {
            TermKind::List { item, filtered: true, .. } => self.filtered.push(Type::of(item)),
            TermKind::Group(alternatives) => {
                for other in &alternatives[1..] {
                    self.equal.push((Type::of(term), Type::of_alternative(other), term.location));
                }
            }
            _ => {}
        }
    }
}

fn no_type(location: Location) -> Box<Diagnostic> {
    let diagnostic = Diagnostic::error("no-type", "these values cannot be given one type")
        .label(location, "")
        .note("the alternatives of a group have one type, as do productions with the same `@as`")
        .help("move a group's alternatives into a rule, or give a production its own `@as`");
    Box::new(diagnostic)
}

/// Each rule's name in camel case, and distinct.
fn placeholder_names(grammar: &Grammar) -> IdVec<RuleId, String> {
    let mut taken: HashSet<String> = RESERVED.map(str::to_owned).into();
    grammar.rules.map(|rule| {
        let mut name = String::new();
        for word in rule.name.text.split('_') {
            let mut letters = word.chars();
            name.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
        }
        while !taken.insert(name.clone()) {
            name += "Node";
        }
        name
    })
}
