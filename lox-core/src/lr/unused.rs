//! Warns of precedence that takes part in no settlement at all.
//!
//! Level lines are judged together. People write out a language's whole table, and a line of it
//! that no conflict needs still documents the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::{Draft, Names, TerminalSet};
use crate::diagnostic::Diagnostic;
use crate::grammar::Precedence;
use crate::limits;

pub(super) fn warnings(Names { grammar, bnf }: Names, draft: &Draft) -> Vec<Diagnostic> {
    let mut used = BTreeSet::new();
    for settlements in draft.automaton.settlements.chunk_by(|a, b| a.state == b.state) {
        for settlement in settlements {
            used.insert(settlement.reduce.location);
            used.insert(settlement.shift.location);
        }
        // Every production that would go on is a party, whichever level was compared.
        let terminals: TerminalSet = settlements.iter().map(|settled| settled.terminal).collect();
        for item in draft.automaton.states[settlements[0].state].closure(bnf) {
            if let Some(qualifier) = bnf.productions[item.production].precedence
                && !draft.firsts.tail(item).first.and(&terminals).is_empty()
            {
                used.insert(qualifier.location);
            }
        }
    }

    let mut unused = BTreeMap::new();
    for qualifier in bnf.productions.iter().filter_map(|production| production.precedence) {
        if !used.contains(&qualifier.location) {
            unused.insert(qualifier.location, (qualifier, "this production is in no conflict"));
        }
    }
    let levels = grammar.tokens.iter().filter_map(|token| token.level);
    if !levels.clone().any(|level| used.contains(&level.location)) {
        let reason = "no conflict depends on the level of any token";
        unused.extend(levels.map(|level| (level.location, (level, reason))));
    }
    unused.into_values().take(limits::DIAGNOSTICS).map(warning).collect()
}

fn warning((precedence, reason): (Precedence, &str)) -> Diagnostic {
    let message = format!("`{}` settles nothing", Names::precedence(precedence));
    Diagnostic::warning("unused-precedence", message)
        .label(precedence.location, reason)
        .help("remove it: precedence only chooses between two readings of one input")
}
