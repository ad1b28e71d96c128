//! The LR(0) automaton: one state for each kernel, and reductions without any lookahead yet.

use super::limit::{Budget, too_many_states};
use super::set::IdSet;
use super::{Automaton, Item, Reduction, State, StateId, TerminalSet};
use crate::bnf::{Bnf, NonterminalId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::id::{Id, IdVec};
use crate::limits;

pub(super) fn build(bnf: &Bnf, budget: &mut Budget) -> Result<Automaton, Box<Diagnostic>> {
    let chains = vec![Vec::new(); (bnf.productions.len() * 8).clamp(256, limits::LR_STATES)];
    let mut kernels = Kernels { states: IdVec::default(), chains };
    let starts = bnf.starts.iter().map(|&production| Item { production, dot: 0 });
    let starts = starts.map(|item| kernels.take(&mut vec![item])).collect();

    let mut after_terminal = vec![Vec::new(); bnf.terminal_count()];
    let mut after_nonterminal = vec![Vec::new(); bnf.nonterminals.len()];
    let (after_terminal, after_nonterminal) = (&mut *after_terminal, &mut *after_nonterminal);
    let mut finished = 0;
    while finished < kernels.states.len() {
        let id = StateId::new(finished);
        let mut state = State::default();
        let mut terminals = TerminalSet::default();
        let mut nonterminals = IdSet::<NonterminalId>::default();
        let closure = kernels.states[id].closure(bnf);
        let item_count = closure.len();
        for item in closure {
            let advanced = item.advanced();
            match item.next(bnf) {
                Some(Symbol::Terminal(terminal)) => {
                    terminals.insert(terminal);
                    after_terminal[terminal.index()].push(advanced);
                }
                Some(Symbol::Nonterminal(nonterminal)) => {
                    nonterminals.insert(nonterminal);
                    after_nonterminal[nonterminal.index()].push(advanced);
                }
                None => state.reductions.push(Reduction {
                    production: item.production,
                    lookahead: TerminalSet::default(),
                }),
            }
        }
        state.reductions.sort_by_key(|reduction| reduction.production);
        for terminal in terminals.iter() {
            state.shifts.push((terminal, kernels.take(&mut after_terminal[terminal.index()])));
        }
        for symbol in nonterminals.iter() {
            state.gotos.push((symbol, kernels.take(&mut after_nonterminal[symbol.index()])));
        }
        state.kernel = std::mem::take(&mut kernels.states[id].kernel);
        // Each kernel item and each goto will hold a set of terminals.
        budget.spend(2 * item_count + 8 * state.slot_count(), bnf, &state.kernel)?;
        kernels.states[id] = state;
        finished += 1;
        if kernels.states.len() > limits::LR_STATES {
            let mut items = kernels.states.iter().flat_map(|state| &state.kernel);
            return Err(too_many_states(bnf, &mut items));
        }
    }
    Ok(Automaton { states: kernels.states, starts, ..Automaton::default() })
}

/// The states so far, found by kernel. Unoptimised, a `HashMap` takes several times as long.
struct Kernels {
    states: IdVec<StateId, State>,
    chains: Vec<Vec<StateId>>,
}

impl Kernels {
    /// The state whose kernel is `items`, which is left empty.
    fn take(&mut self, items: &mut Vec<Item>) -> StateId {
        let kernel = items.as_mut_slice();
        if kernel.len() > 1 {
            kernel.sort_unstable();
        }
        let (mut hash, mut index) = (0, 0);
        while index < kernel.len() {
            let Item { production, dot } = kernel[index];
            hash = (hash * 31 + production.index() as u64 * 7 + dot as u64) % 0xffff_fffb;
            index += 1;
        }
        let chains = self.chains.as_mut_slice();
        let chain = &mut chains[(hash % chains.len() as u64) as usize];
        let known = chain.as_slice();
        let mut index = 0;
        while index < known.len() && self.states[known[index]].kernel.as_slice() != kernel {
            index += 1;
        }
        if index == known.len() {
            chain.push(self.states.push(State { kernel: kernel.to_vec(), ..State::default() }));
        }
        items.clear();
        chain.as_slice()[index]
    }
}
