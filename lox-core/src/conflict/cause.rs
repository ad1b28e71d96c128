//! Sorts conflicts into causes, so that one mistake gives one message.

use std::collections::BTreeMap;

use super::Context;
use crate::bnf::{Bnf, NonterminalId, Origin, ProductionId, Symbol, TerminalId};
use crate::lr::{Conflict, IdSet, Item, Names, Rival, StateId, TerminalSet, Unsettled};
use crate::lr::{last_terminal, production_level, token_level};

/// Conflicts that one change to the grammar is likely to remove together.
#[derive(Default)]
pub(super) struct Cause {
    /// At least one.
    pub(super) conflicts: Vec<Conflict>,
    /// Those of them that are about how operators group.
    pub(super) operators: Vec<Conflict>,
}

impl Cause {
    pub(super) fn terminals(&self) -> TerminalSet {
        self.conflicts.iter().map(|conflict| conflict.terminal).collect()
    }

    /// The productions that are reduced in first readings.
    pub(super) fn reducing(&self) -> IdSet<ProductionId> {
        self.conflicts.iter().map(|conflict| conflict.production).collect()
    }

    /// The productions that shift in second readings.
    pub(super) fn shifting(&self, context: &Context) -> IdSet<ProductionId> {
        let automaton = &context.draft.automaton;
        let shifting = |at: &Conflict| automaton.shifting(&automaton.states[at.state], at.terminal);
        self.conflicts.iter().flat_map(shifting).collect()
    }
}

/// Conflicts that have a link in common have one cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    MissingLevel(TerminalId),
    Tie(Option<u32>),
    Operand(Symbol),
    OperatorToken(TerminalId),
    Choice(StateId, TerminalId),
    Reduction(ProductionId, Use),
    Shift(Item),
    Overlap(NonterminalId, NonterminalId, Use),
}

/// Equal terms share one helper, so an item of the state tells its uses apart.
type Use = Option<Item>;

/// The causes, in the order of the grammar's text.
pub(super) fn group(context: &Context) -> Vec<Cause> {
    let conflicts = &context.draft.conflicts;
    let mut operators = Vec::new();
    let mut forms = BTreeMap::new();
    for run in conflicts.chunk_by(|a, b| (a.state, a.production) == (b.state, b.production)) {
        let terminals = operators_after(context, run[0].state, run[0].production, &mut forms);
        operators.extend(run.iter().map(|conflict| {
            matches!(conflict.rival, Rival::Shift(_)) && terminals.contains(conflict.terminal)
        }));
    }

    let mut leaders: Vec<_> = (0..conflicts.len()).collect();
    let mut first_with = BTreeMap::new();
    for (index, conflict) in conflicts.iter().enumerate() {
        let missing = missing_level(context, conflict).map(Link::MissingLevel);
        for link in links(context, conflict, operators[index]).into_iter().chain(missing) {
            let other = *first_with.entry(link).or_insert(index);
            let (a, b) = (leader(&mut leaders, other), leader(&mut leaders, index));
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut causes = BTreeMap::new();
    for (index, &conflict) in conflicts.iter().enumerate() {
        let first = leader(&mut leaders, index);
        let place = context.names.bnf.productions[conflicts[first].production].location;
        let cause: &mut Cause = causes.entry((place, first)).or_default();
        cause.conflicts.push(conflict);
        cause.operators.extend(operators[index].then_some(conflict));
    }
    causes.into_values().collect()
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

fn links(context: &Context, conflict: &Conflict, is_operator: bool) -> Vec<Link> {
    let &Conflict { state, terminal, production, rival } = conflict;
    let bnf = context.names.bnf;
    if rival == Rival::Shift(Unsettled::MixedTie) {
        return vec![Link::Tie(bnf.productions[production].precedence.map(|tie| tie.level))];
    }
    if is_operator && let Some(&operand) = bnf.productions[production].symbols.last() {
        return vec![Link::Operand(operand), Link::OperatorToken(terminal)];
    }
    let owner = |id: ProductionId| bnf.productions[id].nonterminal;
    let is_helper = |id| matches!(bnf.nonterminals[owner(id)].origin, Origin::Term(_));
    let kernel = &context.draft.automaton.states[state].kernel;
    let place = kernel.iter().copied().find(|item| !is_helper(item.production));
    let link = match rival {
        Rival::Shift(_) => Link::Reduction(production, place.filter(|_| is_helper(production))),
        Rival::Reduce(other) => {
            let place = place.filter(|_| is_helper(production) && is_helper(other));
            Link::Overlap(owner(production), owner(other), place)
        }
    };
    let shifts = |item: &Item| {
        matches!(rival, Rival::Shift(_)) && item.next(bnf) == Some(Symbol::Terminal(terminal))
    };
    let shift = kernel.iter().copied().find(|item| shifts(item) && !is_helper(item.production));
    [link, Link::Choice(state, terminal)].into_iter().chain(shift.map(Link::Shift)).collect()
}

/// In a grammar with level lines, the one token whose level would settle the conflict.
fn missing_level(context: &Context, conflict: &Conflict) -> Option<TerminalId> {
    let Names { grammar, bnf } = context.names;
    if !context.has_level_lines || matches!(conflict.rival, Rival::Reduce(_)) {
        return None;
    }
    match token_level(grammar, bnf, conflict.terminal) {
        Some(_) => last_terminal(bnf, conflict.production),
        None => production_level(grammar, bnf, conflict.production).map(|_| conflict.terminal),
    }
}

/// If the production is an operator that ends with its operand, the terminals with which that
/// operand can go on as the left side of another operator.
fn operators_after(
    context: &Context,
    state: StateId,
    id: ProductionId,
    forms: &mut BTreeMap<NonterminalId, IdSet<NonterminalId>>,
) -> TerminalSet {
    let bnf = context.names.bnf;
    let production = &bnf.productions[id];
    let mut terminals = IdSet::default();
    if let [_, .., Symbol::Nonterminal(operand)] = production.symbols[..] {
        let forms = forms.entry(operand).or_insert_with(|| forms_of(bnf, operand));
        for &item in &context.draft.automaton.states[state].kernel {
            let owner = bnf.productions[item.production].nonterminal;
            if item.dot == 1 && forms.contains(production.nonterminal) && forms.contains(owner) {
                terminals.add(&context.draft.firsts.tail(item).first);
            }
        }
    }
    terminals
}

/// The rule, and the rules that it can be through productions of one symbol.
fn forms_of(bnf: &Bnf, rule: NonterminalId) -> IdSet<NonterminalId> {
    let mut forms = IdSet::from_iter([rule]);
    let mut pending = vec![rule];
    while let Some(rule) = pending.pop() {
        for &id in &bnf.nonterminals[rule].productions {
            if let [Symbol::Nonterminal(form)] = bnf.productions[id].symbols[..]
                && !forms.contains(form)
            {
                forms.insert(form);
                pending.push(form);
            }
        }
    }
    forms
}
