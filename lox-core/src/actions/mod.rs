//! Binds each production to the method that serves it, and gives each rule its type.
//!
//! Where a mistake hides a rule's type or one of its actions, nothing that depends on it is
//! reported.

mod explain;
mod forgotten;
mod hooks;
mod interface;
mod matching;
mod shape;
mod signature;
mod suggest;
mod types;
mod wanted;

use std::collections::HashMap;

use crate::attribute::Mistake;
use crate::attribute::block::{Block, Role};
use crate::attribute::method::Method;
use crate::grammar::{Grammar, RuleId};
use crate::id::IdVec;
pub(crate) use hooks::clashes;
pub(crate) use interface::Interface;
pub(crate) use signature::Action;
pub use suggest::{action_name, parameter_names, signature};
pub(crate) use types::{TypeId, Types};

/// The methods of an impl block, by what they do. It is complete unless a mistake was reported.
pub(crate) struct Actions<'a> {
    pub(crate) rules: IdVec<RuleId, RuleActions<'a>>,
    pub(crate) types: Types,
    /// For each of the grammar's scanners.
    pub(crate) scanners: Vec<&'a Method>,
}

#[derive(Default)]
pub(crate) struct RuleActions<'a> {
    actions: Vec<Action<'a>>,
    /// For each production, an index into `actions`.
    bound: Vec<usize>,
    pub(crate) bounds_hook: Option<&'a Method>,
    /// Whether a method that was meant for this rule has been reported already.
    has_broken_action: bool,
}

impl<'a> RuleActions<'a> {
    /// The action of the production at this index.
    pub(crate) fn action(&self, production: usize) -> &Action<'a> {
        &self.actions[self.bound[production]]
    }

    /// The same number for any two productions that one action serves.
    pub(crate) fn action_number(&self, production: usize) -> usize {
        self.bound[production]
    }
}

pub(crate) fn bind<'a>(
    grammar: &Grammar,
    block: &'a Block,
    interface: &Interface,
    mistakes: &mut Vec<Mistake>,
) -> Actions<'a> {
    let mut rules = collect(grammar, block, interface, mistakes);
    let mut types = Types::new(grammar, &rules, interface, mistakes);
    for id in grammar.rules.ids() {
        rules[id].bound = matching::bind_rule(grammar, id, &rules[id], &mut types, mistakes);
    }
    hooks::bind_bounds(grammar, block, &types, &mut rules, mistakes);
    Actions { rules, types, scanners: hooks::scanners(grammar, block, mistakes) }
}

/// Sorts the actions by the rule that they name.
fn collect<'a>(
    grammar: &Grammar,
    block: &'a Block,
    interface: &Interface,
    mistakes: &mut Vec<Mistake>,
) -> IdVec<RuleId, RuleActions<'a>> {
    let by_name: HashMap<&str, RuleId> =
        grammar.rules.entries().map(|(id, rule)| (rule.name.text.as_str(), id)).collect();
    let mut rules = grammar.rules.map(|_| RuleActions::default());
    for function in block.functions().filter(|function| function.role == Role::Action) {
        let name = function.name.to_string();
        if grammar.scanners.iter().any(|scanner| scanner.text == name) {
            continue;
        }
        let Some((rule, suffix)) = split_name(&name, &by_name) else {
            let (mistake, meant) = explain::unknown_rule(grammar, &function.name);
            mistakes.push(mistake);
            meant.into_iter().for_each(|rule| rules[rule].has_broken_action = true);
            continue;
        };
        match Action::new(function, suffix, interface) {
            Ok(action) => rules[rule].actions.push(action),
            Err(mistake) => {
                mistakes.push(*mistake);
                rules[rule].has_broken_action = true;
            }
        }
    }
    rules
}

/// The rule and the suffix in `on_<rule>__<suffix>`. A rule's name may end in an underscore.
fn split_name<'n>(name: &'n str, rules: &HashMap<&str, RuleId>) -> Option<(RuleId, &'n str)> {
    let name = name.strip_prefix("on_")?;
    let Some(cut) = name.find("__") else { return Some((*rules.get(name)?, "")) };
    [cut + 1, cut]
        .into_iter()
        .find_map(|cut| Some((*rules.get(&name[..cut])?, name[cut..].strip_prefix("__")?)))
}
