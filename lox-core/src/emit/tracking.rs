//! Works out which places in the input a parser must remember, so that it pays for no others.

use proc_macro2::Ident;

use super::identifier;
use crate::Compiled;
use crate::actions::Actions;
use crate::bnf::{Bnf, Build, Production, Symbol};
use crate::id::Id;
use crate::lr::State;

pub(super) struct Tracking {
    /// Whether any `_on_bounds` hook is called.
    pub(super) has_bounds: bool,
    has_marks: bool,
    /// By symbol number: whether its values on the stack need the mark at which they began.
    is_marked: Vec<bool>,
}

impl Tracking {
    pub(super) fn new(compiled: &Compiled, actions: &Actions) -> Self {
        let bnf = &compiled.bnf;
        let mut tracking = Self {
            has_bounds: false,
            has_marks: false,
            is_marked: vec![false; bnf.terminal_count() + bnf.nonterminals.len()],
        };
        let mut pending = Vec::new();
        for production in bnf.productions.iter() {
            let mut positions = Vec::new();
            tracking.visit(bnf, actions, production, &production.build, &mut positions);
            tracking.has_marks |= !positions.is_empty();
            pending.extend(
                positions.into_iter().filter_map(|position| production.symbols.get(position)),
            );
        }
        if tracking.has_marks && bnf.recovers() {
            // Where the stack is cut, `@error` begins at the mark of the first value removed.
            for state in compiled.automaton.states.iter().filter(|state| takes_error(bnf, state)) {
                pending
                    .extend(state.shifts.iter().map(|&(terminal, _)| Symbol::Terminal(terminal)));
                pending.extend(
                    state.gotos.iter().map(|&(nonterminal, _)| Symbol::Nonterminal(nonterminal)),
                );
            }
        }
        // The table engine gives a production's value the mark of its first symbol.
        while let Some(symbol) = pending.pop() {
            let is_new =
                !std::mem::replace(&mut tracking.is_marked[symbol_number(bnf, symbol)], true);
            if is_new && let Symbol::Nonterminal(nonterminal) = symbol {
                let productions = bnf.nonterminals[nonterminal].productions.iter();
                pending.extend(productions.filter_map(|&id| bnf.productions[id].symbols.first()));
            }
        }
        tracking
    }

    /// The name of the run time's level of detail.
    pub(super) fn level(&self) -> Ident {
        identifier(if self.has_bounds {
            "Bounds"
        } else if self.has_marks {
            "Extents"
        } else {
            "Untracked"
        })
    }

    pub(super) fn is_marked(&self, bnf: &Bnf, symbol: Symbol) -> bool {
        self.is_marked[symbol_number(bnf, symbol)]
    }

    /// Collects the positions in `production` whose marks `build` reads.
    fn visit(
        &mut self,
        bnf: &Bnf,
        actions: &Actions,
        production: &Production,
        build: &Build,
        positions: &mut Vec<usize>,
    ) {
        if let Build::Action { rule, production: index, symbols, .. } = build {
            let rule = &actions.rules[*rule];
            self.has_bounds |= rule.bounds_hook.is_some();
            if rule.bounds_hook.is_some() {
                positions.extend([symbols.start, symbols.end]);
            } else if rule.action(*index).needs_span() {
                let covered = &production.symbols[symbols.clone()];
                positions.extend((!is_token(bnf, covered.first())).then_some(symbols.start));
                positions.extend((!is_token(bnf, covered.last())).then_some(symbols.end));
            }
        }
        build.parts().for_each(|part| self.visit(bnf, actions, production, part, positions));
    }
}

/// A token knows its own span, so no mark is needed for an edge that it is at.
pub(super) fn is_token(bnf: &Bnf, symbol: Option<&Symbol>) -> bool {
    matches!(symbol, Some(&Symbol::Terminal(terminal)) if terminal != bnf.error())
}

/// Numbers the terminals, and then the nonterminals, as the run time does.
pub(super) fn symbol_number(bnf: &Bnf, symbol: Symbol) -> usize {
    match symbol {
        Symbol::Terminal(terminal) => terminal.index(),
        Symbol::Nonterminal(nonterminal) => bnf.terminal_count() + nonterminal.index(),
    }
}

fn takes_error(bnf: &Bnf, state: &State) -> bool {
    let reduces =
        state.reductions.iter().any(|reduction| reduction.lookahead.contains(bnf.error()));
    reduces || state.target(Symbol::Terminal(bnf.error())).is_some()
}

impl Build {
    /// The builds that this one is made of.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Build> {
        let (list, last): (&[Build], Option<&Build>) = match self {
            Build::Symbol(_) | Build::None | Build::EmptyList => (&[], None),
            Build::Action { arguments: parts, .. } | Build::Tuple(parts) => (parts, None),
            Build::Some(part) => (&[], Some(part)),
            Build::Push { list, item, .. } => (std::slice::from_ref(list), Some(item)),
        };
        list.iter().chain(last)
    }
}
