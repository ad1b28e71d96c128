//! Parsing and recovery just as the manual words them, with no care for speed.
//!
//! To ask whether a terminal can be taken, it runs a copy of the stack. Each value keeps the range
//! of input items that it covers, from which spans and bounds are read off.

use std::ops::Range;

use lox::Span;
use lox_core::Compiled;
use lox_core::bnf::{Build, Origin, ProductionId, Symbol, TerminalId};
use lox_core::id::Id;
use lox_core::lr::StateId;

use crate::subject::{Bounded, Lexed, Node, Show, Subject, describe, is_discarded};

pub struct Model<'a> {
    pub subject: &'a Subject,
    pub compiled: &'a Compiled,
    pub input: &'a str,
    pub items: &'a [Result<Lexed, lox::Error>],
    /// Where the input ends: `parse` and `parse_tokens` differ in that.
    pub end: usize,
}

#[derive(Clone)]
enum Value {
    Shown(String),
    List(Vec<String>),
}

struct Entry {
    value: Value,
    covers: Range<usize>,
    /// The earliest error in it that no action has seen.
    unseen: Option<String>,
}

impl Model<'_> {
    /// The tree, or the description of the error.
    pub fn parse(&self, start: usize) -> Result<String, String> {
        let bnf = &self.compiled.bnf;
        let (mut states, mut entries) = (vec![self.compiled.automaton.starts[start]], Vec::new());
        let mut next = 0;
        loop {
            if self.terminal(next).is_none_or(|terminal| self.take(&states, terminal).is_none()) {
                let (first, error) = (next, self.error(&states, next));
                let kept = loop {
                    let resumes = |&kept: &usize| {
                        let after_error = self.take(&states[..=kept], bnf.error());
                        after_error.zip(self.terminal(next)).is_some_and(
                            |((states, _), terminal)| self.take(&states, terminal).is_some(),
                        )
                    };
                    match (0..=entries.len()).rfind(resumes) {
                        Some(kept) => break kept,
                        None if next == self.items.len() => {
                            return Err(earliest(&entries).unwrap_or(error));
                        }
                        None => next += 1,
                    }
                };
                let cut = entries.split_off(kept);
                states.truncate(kept + 1);
                let (error, begin) = (
                    earliest(&cut).unwrap_or(error),
                    cut.first().map_or(first, |entry| entry.covers.start),
                );
                self.run(&mut states, &mut entries, bnf.error(), begin);
                entries.push(Entry {
                    value: Value::Shown(error.clone()),
                    covers: begin..next,
                    unseen: Some(error),
                });
            }
            self.run(&mut states, &mut entries, self.terminal(next).unwrap(), next);
            let Some(Ok(token)) = self.items.get(next) else { return Ok(entries[0].value.show()) };
            let value = Value::Shown(format!("{:?}", &self.input[token.span.range()]));
            entries.push(Entry { value, covers: next..next + 1, unseen: None });
            next += 1;
        }
    }

    /// `None` for a lexical error.
    fn terminal(&self, index: usize) -> Option<TerminalId> {
        match self.items.get(index) {
            Some(item) => item.as_ref().ok().map(|token| TerminalId::new(token.terminal)),
            None => Some(self.compiled.bnf.end()),
        }
    }

    /// The stack after a terminal and the reductions before it, if it can be taken.
    fn take(
        &self,
        states: &[StateId],
        terminal: TerminalId,
    ) -> Option<(Vec<StateId>, Vec<ProductionId>)> {
        let (bnf, automaton) = (&self.compiled.bnf, &self.compiled.automaton);
        let (mut states, mut reduced) = (states.to_vec(), Vec::new());
        loop {
            let top = &automaton.states[*states.last().unwrap()];
            if let Some(target) = top.target(Symbol::Terminal(terminal)) {
                states.push(target);
                return Some((states, reduced));
            }
            let id = top
                .reductions
                .iter()
                .find(|reduction| reduction.lookahead.contains(terminal))?
                .production;
            if bnf.accepts(id) {
                return Some((states, reduced));
            }
            reduced.push(id);
            states.truncate(states.len() - bnf.productions[id].symbols.len());
            let below = &automaton.states[*states.last().unwrap()];
            states
                .push(below.target(Symbol::Nonterminal(bnf.productions[id].nonterminal)).unwrap());
        }
    }

    fn error(&self, states: &[StateId], index: usize) -> String {
        let start = match self.items.get(index) {
            Some(Err(lexical)) => return describe(lexical),
            Some(Ok(token)) => token.span.start,
            None => self.end,
        };
        let names = self
            .compiled
            .grammar
            .tokens
            .iter()
            .map(|token| token.display.as_str())
            .chain(["end of input"]);
        let expected = names
            .enumerate()
            .filter(|&(terminal, _)| self.take(states, TerminalId::new(terminal)).is_some());
        format!("!{start}{:?}", expected.map(|(_, name)| name).collect::<Vec<_>>())
    }

    /// Takes a terminal that starts at the item `here`, and runs the actions of its reductions.
    fn run(
        &self,
        states: &mut Vec<StateId>,
        entries: &mut Vec<Entry>,
        terminal: TerminalId,
        here: usize,
    ) {
        let (bnf, reduced);
        (bnf, (*states, reduced)) = (&self.compiled.bnf, self.take(states, terminal).unwrap());
        for production in reduced.into_iter().map(|id| &bnf.productions[id]) {
            let parts = entries.split_off(entries.len() - production.symbols.len());
            let is_helper =
                matches!(bnf.nonterminals[production.nonterminal].origin, Origin::Term(_));
            let unseen = unseen(&production.build, &parts).filter(|_| is_helper);
            let covers = parts.first().map_or(here, |part| part.covers.start)..here;
            entries.push(Entry {
                value: self.build(&production.build, &parts, here),
                covers,
                unseen,
            });
        }
    }

    fn build(&self, build: &Build, parts: &[Entry], here: usize) -> Value {
        let show = |build| self.build(build, parts, here).show();
        Value::Shown(match build {
            Build::Symbol(position) => return parts[*position].value.clone(),
            Build::EmptyList => return Value::List(Vec::new()),
            Build::Push { list, item, filtered } => {
                let Value::List(mut list) = self.build(list, parts, here) else {
                    panic!("not a list")
                };
                list.extend(Some(show(item)).filter(|item| !(*filtered && is_discarded(item))));
                return Value::List(list);
            }
            Build::None => "_".to_owned(),
            Build::Some(part) => show(part),
            Build::Tuple(pair) => (show(&pair[0]), show(&pair[1])).show(),
            Build::Action { rule, arguments, symbols, .. } => {
                let edge =
                    |position: usize| parts.get(position).map_or(here, |part| part.covers.start);
                let covers = edge(symbols.start)..edge(symbols.end);
                let span = (self.subject.spanned >> rule.index() & 1 == 1)
                    .then(|| self.span(covers.clone()));
                let (name, children) = (
                    &self.compiled.grammar.rules[*rule].name.text,
                    arguments.iter().map(show).collect::<Vec<_>>(),
                );
                let tokens = || self.items[covers.clone()].iter().flatten();
                match tokens()
                    .next()
                    .zip(tokens().next_back())
                    .filter(|_| self.subject.bounded >> rule.index() & 1 == 1)
                {
                    Some((begin, end)) => {
                        let mut node = Bounded::new(name, span, &children);
                        node.set_bounds(begin.span, end.span);
                        node.show()
                    }
                    None => Node::new(name, span, &children).show(),
                }
            }
        })
    }

    fn span(&self, covers: Range<usize>) -> Span {
        let span = |index: usize| {
            self.items[index].as_ref().map_or_else(lox::Error::span, |token| token.span)
        };
        let end = covers.end.checked_sub(1).map_or(0, |last| span(last).end);
        Span::new(if covers.is_empty() { end } else { span(covers.start).start }, end)
    }
}

fn earliest(entries: &[Entry]) -> Option<String> {
    entries.iter().find_map(|entry| entry.unseen.clone())
}

/// The earliest error that `build` keeps without passing it to an action.
fn unseen(build: &Build, parts: &[Entry]) -> Option<String> {
    match build {
        Build::Symbol(position) => parts[*position].unseen.clone(),
        Build::Some(part) => unseen(part, parts),
        Build::Tuple(builds) => builds.iter().find_map(|part| unseen(part, parts)),
        Build::Push { list, item, .. } => unseen(list, parts).or_else(|| unseen(item, parts)),
        Build::Action { .. } | Build::None | Build::EmptyList => None,
    }
}

impl Show for Value {
    fn show(&self) -> String {
        match self {
            Value::Shown(text) => text.clone(),
            Value::List(items) => items.show(),
        }
    }
}
