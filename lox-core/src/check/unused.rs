//! Warns of rules and modes that can never be entered.
//!
//! What is unreachable only because its user is gets no warning of its own.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, Mode, ModeChange, ModeId, RuleId};
use crate::graph;
use crate::id::Id;
use crate::report::Report;

pub(super) fn warn(grammar: &Grammar, report: &mut Report) {
    let starts = grammar.starts.iter().map(|start| start.index()).collect();
    for (rule, others) in unreachable_roots(&grammar.rule_uses(), starts) {
        let name = &grammar.rules[RuleId::new(rule)].name;
        let message = format!("rule `{}` is never used", name.text);
        let warning = Diagnostic::warning("unreachable-rule", message)
            .label(name.location, "no `@start` rule leads here")
            .help("use it in another rule, mark it `@start`, or remove it");
        report.add(with_others(warning, others, "rule"));
    }
    let pushes: Vec<_> = grammar.modes.iter().map(pushed_modes).collect();
    for (mode, others) in unreachable_roots(&pushes, vec![0]) {
        let Some(name) = &grammar.modes[ModeId::new(mode)].name else { continue };
        let message = format!("mode `{}` is never entered", name.text);
        let warning = Diagnostic::warning("unreachable-mode", message)
            .label(name.location, "")
            .help(format!("add `@push_mode({})` to the lexer rule that opens it", name.text));
        report.add(with_others(warning, others, "mode"));
    }
}

fn pushed_modes(mode: &Mode) -> Vec<usize> {
    let changes = mode.rules.iter().flat_map(|rule| &rule.mode_changes);
    let pushed = |change: &ModeChange| match change {
        ModeChange::Push(mode) => Some(mode.index()),
        ModeChange::Pop => None,
    };
    changes.filter_map(pushed).collect()
}

/// The nodes that would have to be reached for all to be, each with how many more it leads to.
fn unreachable_roots(edges: &[Vec<usize>], roots: Vec<usize>) -> Vec<(usize, usize)> {
    let mut reached = graph::reachable(edges, roots);
    let mut found = Vec::new();
    for component in graph::components(edges).iter().rev() {
        let newly_reached = graph::reach(edges, vec![component[0]], &mut reached);
        found.extend(newly_reached.checked_sub(1).map(|others| (component[0], others)));
    }
    found.sort_unstable();
    found
}

fn with_others(warning: Diagnostic, others: usize, noun: &str) -> Diagnostic {
    match others {
        0 => warning,
        1 => warning.note(format!("nor is 1 more {noun} that it leads to")),
        _ => warning.note(format!("nor are {others} more {noun}s that it leads to")),
    }
}
