//! Describes the token automaton.

use lox_core::Compiled;
use lox_core::dfa::{self, Role, StateId};
use lox_core::grammar::{Effect, Grammar, LexerRule, ModeChange, ModeId};
use lox_core::id::Id;

use super::{Description, Edge, State};
use crate::characters;

pub(super) fn describe(compiled: &Compiled) -> Description<'_> {
    let Compiled { grammar, dfa, .. } = compiled;
    let (tokens, modes) = (grammar.tokens.len(), grammar.modes.len());
    let summary = format!("tokens {tokens}, modes {modes}, states {}", dfa.states().count());
    let states = Box::new(dfa.states().map(|id| state(compiled, id)));
    Description { name: "lexer", summary, states }
}

fn state(Compiled { grammar, dfa, .. }: &Compiled, id: StateId) -> State {
    let started = grammar.modes.ids().filter(|&mode| dfa.start(mode) == id);
    let mut lines: Vec<_> =
        started.map(|mode| format!("start of {}", mode_name(grammar, mode))).collect();
    match dfa.role(id) {
        Role::Pass => {}
        Role::Accept(rule) => lines.push(actions(grammar, rule.rule(grammar))),
        Role::Peek => lines.push("look at the next character without taking it".to_owned()),
    }
    State { number: id.index(), lines, edges: dfa.edges(id).iter().map(edge).collect() }
}

fn edge(edge: &dfa::Edge) -> Edge {
    let mut ways = Vec::new();
    ways.extend((!edge.characters.is_empty()).then(|| characters::spell(&edge.characters)));
    ways.extend(edge.at_end.then(|| "end of input".to_owned()));
    Edge { label: ways.join(", "), verb: "go to", target: edge.target.index() }
}

fn actions(grammar: &Grammar, rule: &LexerRule) -> String {
    let mut actions = Vec::new();
    actions.extend(
        rule.scanner.map(|scanner| format!("scan with {}", grammar.scanners[scanner].text)),
    );
    actions.push(match rule.effect {
        Effect::Emit(token) => format!("emit {}", grammar.tokens[token].name.text),
        Effect::Accumulate => "keep the text".to_owned(),
        Effect::Discard => "discard".to_owned(),
    });
    actions.extend(rule.mode_changes.iter().map(|change| match *change {
        ModeChange::Push(mode) => format!("push {}", mode_name(grammar, mode)),
        ModeChange::Pop => "pop the mode".to_owned(),
    }));
    actions.join(", ")
}

fn mode_name(grammar: &Grammar, mode: ModeId) -> String {
    let name = grammar.modes[mode].name.as_ref();
    name.map_or_else(|| "the default mode".to_owned(), |name| format!("mode {}", name.text))
}
