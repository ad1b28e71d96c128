//! Describes the LR(1) automaton: each state's kernel items, actions and conflicts.

use std::cmp::Ordering;

use lox::simplelexer::Escaped;
use lox_core::Compiled;
use lox_core::bnf::{Symbol, TerminalId};
use lox_core::grammar::Precedence;
use lox_core::id::{Id, IdVec};
use lox_core::lr::{self, Names, Outcome, Settlement, StateId};
use lox_core::source::Sources;

use super::{Description, Edge, State};
use crate::grammar::Loaded;

pub(super) fn describe(loaded: &Loaded) -> Description<'_> {
    let Compiled { grammar, bnf, automaton, .. } = loaded.compiled;
    let summary = format!(
        "rules {}, productions {}, states {}, conflicts settled by precedence {}",
        grammar.rules.len(),
        grammar.rules.iter().map(|rule| rule.productions.len()).sum::<usize>(),
        automaton.states.len(),
        automaton.settlements.len(),
    );
    let names = Names { grammar, bnf };
    let terminals = (0..bnf.terminal_count()).map(|index| names.terminal(Id::new(index))).collect();
    let writer = Writer { names, terminals, automaton, sources: &loaded.sources };
    let states = Box::new(automaton.states.ids().map(move |id| writer.state(id)));
    Description { name: "parser", summary, states }
}

struct Writer<'a> {
    names: Names<'a>,
    terminals: IdVec<TerminalId, String>,
    automaton: &'a lr::Automaton,
    sources: &'a Sources,
}

impl Writer<'_> {
    fn state(&self, id: StateId) -> State {
        let (state, bnf) = (&self.automaton.states[id], self.names.bnf);
        let mut lines: Vec<_> = state.kernel.iter().map(|&item| self.names.item(item)).collect();
        for reduction in &state.reductions {
            let lookahead = self.list(reduction.lookahead.iter());
            lines.push(if bnf.accepts(reduction.production) {
                format!("on {lookahead}: accept")
            } else {
                format!("on {lookahead}: reduce {}", self.names.production(reduction.production))
            });
        }
        if !state.rejected.is_empty() {
            lines.push(format!("on {}: syntax error", self.list(state.rejected.iter().copied())));
        }
        if self.automaton.has_conflicts {
            let open = self.list(self.terminals.ids().filter(|&terminal| {
                let shifts = usize::from(state.target(Symbol::Terminal(terminal)).is_some());
                shifts + state.reductions_on(terminal).count() > 1
            }));
            lines.extend((!open.is_empty()).then(|| format!("conflict on {open} is not settled")));
        }
        let all = &self.automaton.settlements;
        let settlements = all[all.partition_point(|settled| settled.state < id)..].iter();
        let settlements = settlements.take_while(|settled| settled.state == id);
        lines.extend(settlements.map(|settled| self.settlement(settled)));

        let edge = |label: &String, verb, target: StateId| Edge {
            label: label.clone(),
            verb,
            target: target.index(),
        };
        let shifts = state.shifts.iter().map(|&(on, to)| edge(&self.terminals[on], "shift to", to));
        let gotos =
            state.gotos.iter().map(|&(on, to)| edge(&bnf.nonterminals[on].name, "go to", to));
        State { number: id.index(), lines, edges: shifts.chain(gotos).collect() }
    }

    fn list(&self, terminals: impl Iterator<Item = TerminalId>) -> String {
        terminals.map(|terminal| self.terminals[terminal].as_str()).collect::<Vec<_>>().join(", ")
    }

    fn settlement(&self, settled: &Settlement) -> String {
        let outcome = match settled.outcome {
            Outcome::Shift => "shift",
            Outcome::Reduce => "reduce",
            Outcome::Reject => "syntax error",
        };
        let comparison = match settled.shift.level.cmp(&settled.reduce.level) {
            Ordering::Greater => "is above",
            Ordering::Equal => "ties with",
            Ordering::Less => "is below",
        };
        format!(
            "conflict on {} settled as {outcome}: its {} {comparison} the {} of {}",
            self.terminals[settled.terminal],
            self.precedence(settled.shift),
            self.precedence(settled.reduce),
            self.names.production(settled.production),
        )
    }

    fn precedence(&self, precedence: Precedence) -> String {
        let file = &self.sources.files[precedence.location.file];
        let (line, _) = file.position(precedence.location.start);
        match self.sources.files.len() {
            1 => format!("{} (line {line})", Names::precedence(precedence)),
            _ => format!("{} ({}:{line})", Names::precedence(precedence), Escaped(&file.name)),
        }
    }
}
