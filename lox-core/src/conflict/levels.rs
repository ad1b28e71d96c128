//! Fixes that add qualifiers or level lines.
//!
//! Levels for operators are a guess from what their symbols mean in most languages.

use std::collections::{BTreeMap, BTreeSet};

use super::Example;
use super::edit::{Edit, Written};
use crate::bnf::{Origin, ProductionId, Symbol, TerminalId};
use crate::grammar::{Associativity, Precedence};
use crate::id::Id;
use crate::lr::{Names, last_terminal, production_level, token_level};

/// What an operator does, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// A form such as `'if' … 'else' expr`, which reaches as far as it can.
    Open,
    Sequence,
    Assignment,
    Condition,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitAnd,
    Shift,
    Other,
    Sum,
    Product,
    Prefix,
    Power,
    /// An operand after another, as in `f x`.
    Application,
    Postfix,
}

impl Role {
    fn of_terminal(names: Names, terminal: TerminalId) -> Self {
        match names.terminal(terminal).trim_matches('\'').to_lowercase().as_str() {
            "," | ";" => Self::Sequence,
            "=" | ":=" | "+=" | "-=" | "*=" | "/=" | "=>" => Self::Assignment,
            "?" => Self::Condition,
            "||" | "or" => Self::Or,
            "&&" | "and" => Self::And,
            "not" => Self::Not,
            "==" | "!=" | "~=" | "<>" | "<" | "<=" | ">" | ">=" => Self::Comparison,
            "|" => Self::BitOr,
            "&" => Self::BitAnd,
            "<<" | ">>" => Self::Shift,
            "+" | "-" => Self::Sum,
            "*" | "/" | "//" | "%" | "div" | "mod" => Self::Product,
            "^" | "**" => Self::Power,
            "(" | "[" | "." | "!" => Self::Postfix,
            _ => Self::Other,
        }
    }

    fn of_production(names: Names, id: ProductionId) -> Self {
        match names.bnf.productions[id].symbols[..] {
            [Symbol::Nonterminal(_), .., Symbol::Terminal(_)] => Self::Postfix,
            [.., Symbol::Terminal(_)] => Self::Application,
            [function, argument] if function == argument => Self::Application,
            [Symbol::Terminal(first), _] if Self::of_terminal(names, first) == Self::Not => {
                Self::Not
            }
            [_, _] => Self::Prefix,
            [Symbol::Terminal(_), ..] => Self::Open,
            [_, Symbol::Terminal(operator), ..] => Self::of_terminal(names, operator),
            _ => Self::Other,
        }
    }

    fn associativity(self) -> Associativity {
        match self {
            Self::Open | Self::Assignment | Self::Condition => Associativity::Right,
            Self::Not | Self::Prefix | Self::Power => Associativity::Right,
            _ => Associativity::Left,
        }
    }
}

/// A level for each role that is wanted: the one that the grammar already has for it, else
/// one between its neighbours, else a new highest one.
fn guess(example: &Example, wanted: &BTreeSet<Role>) -> BTreeMap<Role, Precedence> {
    let names @ Names { grammar, bnf } = example.context.names;
    let qualified = bnf.productions.entries().filter_map(|(id, production)| {
        Some((Role::of_production(names, id), production.precedence?))
    });
    let terminals = (0..bnf.token_count).map(TerminalId::new);
    let leveled = terminals
        .filter_map(|id| Some((Role::of_terminal(names, id), token_level(grammar, bnf, id)?)));
    let known: Vec<_> = qualified.chain(leveled).collect();
    let mut taken: BTreeSet<_> = known.iter().map(|(_, known)| known.level).collect();
    let mut levels: BTreeMap<_, _> = known.into_iter().collect();
    levels.remove(&Role::Other);

    let new = |role: Role, level| precedence(example, level, role.associativity());
    for &role in wanted.iter().rev() {
        let ceiling = levels.range(role..).next().map_or(0, |(_, above)| above.level);
        let floor = levels.range(..role).next_back().map_or(0, |(_, below)| below.level);
        let mut between = floor.saturating_add(1)..ceiling;
        let free = between.clone().rfind(|level| !taken.contains(level));
        if let Some(level) = free.or(between.next()).filter(|_| !levels.contains_key(&role)) {
            taken.insert(level);
            levels.insert(role, new(role, level));
        }
    }
    let mut highest = taken.last().copied().unwrap_or(0);
    for &role in wanted {
        levels.entry(role).or_insert_with(|| {
            highest = highest.saturating_add(1);
            new(role, highest)
        });
    }
    levels
}

fn precedence(example: &Example, level: u32, associativity: Associativity) -> Precedence {
    let location = example.context.names.bnf.productions[example.conflict.production].location;
    Precedence { level, associativity, location }
}

/// Qualifies every operator of the cause, unless the grammar uses level lines or one qualifier
/// would have to serve two roles.
pub(super) fn qualify_operators<'a>(example: &Example<'a>) -> Option<Edit<'a>> {
    let names @ Names { bnf, .. } = example.context.names;
    if example.context.has_level_lines {
        return None;
    }
    let mut roles = BTreeMap::new();
    for id in example.cause.reducing().iter().chain(example.cause.shifting(example.context).iter())
    {
        let role = Role::of_production(names, id);
        if bnf.productions[id].precedence.is_none()
            && *roles.entry(Written::of(bnf, id)?).or_insert(role) != role
        {
            return None;
        }
    }
    let levels = guess(example, &roles.values().copied().collect());
    let mut edit = Edit::new(names);
    for (written, role) in roles {
        edit.change(written).precedence = Some(levels[&role]);
    }
    Some(edit)
}

/// Gives a level to every terminal of the cause, and to every production that still lacks one.
/// If `inlines`, a rule that stands for an operator is made `@inline`, so that its tokens count.
pub(super) fn level_operators<'a>(example: &Example<'a>, inlines: bool) -> Option<Edit<'a>> {
    let names @ Names { grammar, bnf } = example.context.names;
    let mut edit = Edit::new(names);
    let terminals = example.cause.terminals();
    let mut productions = Vec::new();
    let mut has_inlined = false;
    for id in example.cause.reducing().iter() {
        let role = Role::of_production(names, id);
        let follows_token = last_terminal(bnf, id)
            .is_some_and(|last| terminals.contains(last) && Role::of_terminal(names, last) == role);
        if follows_token || production_level(grammar, bnf, id).is_some() {
            continue;
        }
        if inlines
            && let [_, Symbol::Nonterminal(operator), _] = bnf.productions[id].symbols[..]
            && let Origin::Rule(rule) = bnf.nonterminals[operator].origin
        {
            edit.inline(rule);
            has_inlined = true;
        } else {
            productions.push((Written::of(bnf, id)?, role));
        }
    }

    let mut tokens = Vec::new();
    for terminal in terminals.iter() {
        match present_level(example, terminal).or_else(|| shifting_qualifier(example, terminal)) {
            Some(level) => edit.level(terminal, level)?,
            None => tokens.push((terminal, Role::of_terminal(names, terminal))),
        }
    }
    let wanted = tokens.iter().map(|token| token.1).chain(productions.iter().map(|found| found.1));
    let levels = guess(example, &wanted.collect());
    for (terminal, role) in tokens {
        edit.level(terminal, levels[&role])?;
    }
    for (written, role) in productions {
        edit.change(written).precedence = Some(levels[&role]);
    }
    (inlines == has_inlined).then_some(edit)
}

/// The level at which a terminal is shifted as things stand. A level line overrides qualifiers, so
/// any other level would change conflicts that are already settled.
fn present_level(example: &Example, terminal: TerminalId) -> Option<Precedence> {
    let Names { grammar, bnf } = example.context.names;
    token_level(grammar, bnf, terminal).or(example.context.settled_levels[terminal])
}

/// The qualifier that the user has given to an operator with this terminal.
fn shifting_qualifier(example: &Example, terminal: TerminalId) -> Option<Precedence> {
    let automaton = &example.context.draft.automaton;
    let conflict = example.cause.operators.iter().find(|at| at.terminal == terminal)?;
    let shifting = automaton.shifting(&automaton.states[conflict.state], terminal);
    shifting.into_iter().find_map(|id| example.context.names.bnf.productions[id].precedence)
}

/// Gives all productions of the cause the associativity of the one that is reduced.
pub(super) fn break_tie<'a>(example: &Example<'a>) -> Option<Edit<'a>> {
    let names @ Names { bnf, .. } = example.context.names;
    let chosen = bnf.productions[example.conflict.production].precedence?;
    let mut edit = Edit::new(names);
    for id in example.cause.reducing().iter().chain(example.cause.shifting(example.context).iter())
    {
        let qualifier = bnf.productions[id].precedence?;
        if qualifier.associativity != chosen.associativity {
            let changed = Precedence { associativity: chosen.associativity, ..qualifier };
            edit.change(Written::of(bnf, id)?).precedence = Some(changed);
        }
    }
    Some(edit)
}

/// Makes the productions that are `shifting` win over those that are `reducing`, by qualifiers.
pub(super) fn prefer_productions<'a>(
    example: &Example,
    mut edit: Edit<'a>,
    reducing: &[Written],
    shifting: &[Written],
) -> Option<Edit<'a>> {
    let qualifier = |written: &Written| written.get(&edit.grammar).precedence;
    let high = shifting.iter().find_map(qualifier);
    let high = high.unwrap_or_else(|| above(example, reducing.iter().filter_map(qualifier)));
    qualify_below(&mut edit, reducing, high)?;
    for &written in shifting {
        if written.get(&edit.grammar).precedence.is_none() {
            edit.change(written).precedence = Some(high);
        }
    }
    Some(edit)
}

/// Makes the terminals of the cause win over the productions that are `reducing`, by a level line.
pub(super) fn prefer_terminals<'a>(
    example: &Example,
    mut edit: Edit<'a>,
    reducing: &[Written],
) -> Option<Edit<'a>> {
    let Names { grammar, bnf } = example.context.names;
    // A production without a qualifier may still have the level of its last token.
    let mut levels = BTreeMap::new();
    for id in example.cause.reducing().iter() {
        levels.extend(Written::of(bnf, id).zip(production_level(grammar, bnf, id)));
    }
    levels.extend(reducing.iter().filter_map(|&at| Some((at, at.get(&edit.grammar).precedence?))));
    let high = above(example, levels.values().copied());
    let mut shifts = Vec::new();
    for terminal in example.cause.terminals().iter() {
        let level = present_level(example, terminal).unwrap_or(high);
        edit.level(terminal, level)?;
        shifts.push(level);
    }
    let lowest = shifts.into_iter().min_by_key(|&level| highest_below(level))?;
    let lacking: Vec<_> = reducing.iter().copied().filter(|at| !levels.contains_key(at)).collect();
    qualify_below(&mut edit, &lacking, lowest)?;
    levels.values().all(|own| own.level <= highest_below(lowest)).then_some(edit)
}

/// The highest level of a production that loses to a shift at `high`.
fn highest_below(high: Precedence) -> u32 {
    high.level - u32::from(high.associativity != Associativity::Right)
}

/// A level at which to shift, which wins over all of `levels`.
fn above(example: &Example, levels: impl Iterator<Item = Precedence>) -> Precedence {
    let needed = |own: Precedence| {
        own.level.saturating_add(u32::from(own.associativity != Associativity::Right))
    };
    precedence(example, levels.map(needed).max().unwrap_or(1), Associativity::Right)
}

/// Gives each production that has no qualifier one that loses to `high`, if there is such a level.
fn qualify_below(edit: &mut Edit, productions: &[Written], high: Precedence) -> Option<()> {
    let level = highest_below(high);
    for &written in productions {
        if written.get(&edit.grammar).precedence.is_none() {
            let low = Precedence { level, associativity: Associativity::Right, ..high };
            edit.change(written).precedence = Some((level > 0).then_some(low)?);
        }
    }
    Some(())
}
