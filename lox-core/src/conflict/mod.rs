//! Explains the conflicts that precedence leaves open, with one message for each cause.
//!
//! Every search is bounded in steps, and so is the number of messages. A fix that is spelled out
//! has been tried on a copy of the grammar, unless that is too large and the fix only adds levels.

mod cause;
mod draw;
mod edit;
mod fix;
mod levels;
mod message;
mod path;
mod reading;
mod rewrite;
mod search;
mod shortest;
mod stacks;

use crate::bnf::{Symbol, TerminalId};
use crate::diagnostic::Diagnostic;
use crate::grammar::Precedence;
use crate::id::IdVec;
use crate::lr::{Budget, Conflict, Draft, Item, Names, Outcome, Rival};
use cause::Cause;
use edit::Site;
use path::{Path, Pathfinder};
use reading::Reading;
use search::Finding;
use shortest::Shortest;

/// The most causes that are explained in one run.
const MAX_MESSAGES: usize = 10;

/// The most steps for trying fixes, over all causes: a few builds of a very large grammar.
const TRIAL_STEPS: usize = 6_000_000;

/// What is shared by the explanations of all causes.
struct Context<'a> {
    names: Names<'a>,
    draft: &'a Draft,
    shortest: Shortest<'a>,
    has_level_lines: bool,
    /// For each terminal, a level at which precedence already shifts it or reduces before it.
    settled_levels: IdVec<TerminalId, Option<Precedence>>,
}

/// A cause, and the one conflict that is shown for it.
struct Example<'a> {
    context: &'a Context<'a>,
    cause: &'a Cause,
    conflict: Conflict,
    path: Option<Path>,
    finding: Finding,
    readings: Option<[Reading; 2]>,
    /// For each reading, the item that acts and then any known items around it.
    items: [Vec<Item>; 2],
}

pub(crate) fn explain(names: Names, draft: &Draft) -> Vec<Diagnostic> {
    let context = &Context::new(names, draft);
    let mut pathfinder = Pathfinder::new(context);
    let mut trials = Budget::new(TRIAL_STEPS);
    let causes = cause::group(context);
    let mut errors = Vec::new();
    let mut terms = Vec::new();
    for cause in causes.iter().take(MAX_MESSAGES) {
        let typical = if cause.operators.is_empty() { &cause.conflicts } else { &cause.operators };
        let example = Example::new(context, cause, pathfinder.find(typical));
        // A list can end before its first item and after any other, which are different states.
        // So can one term end where each of several productions does.
        let reductions = if matches!(example.conflict.rival, Rival::Reduce(_)) { 2 } else { 1 };
        let term =
            (0..reductions).filter_map(|side| example.site(side)).find(|site| site.term.is_some());
        if term.is_none() || !terms.contains(&term) {
            terms.push(term);
            let helps = fix::suggest(&example, &mut trials);
            errors.push(Diagnostic { helps, ..message::describe(&example) });
        }
    }
    if let Some(last) = errors.last_mut().filter(|_| causes.len() > MAX_MESSAGES) {
        let note =
            format!("{} more causes of conflicts are not shown", causes.len() - MAX_MESSAGES);
        last.notes.push(note);
    }
    errors
}

impl<'a> Context<'a> {
    fn new(names: Names<'a>, draft: &'a Draft) -> Self {
        let shortest = Shortest::new(names, &draft.automaton);
        let has_level_lines = names.grammar.tokens.iter().any(|token| token.level.is_some());
        let mut settled_levels = IdVec::from(vec![None; names.bnf.terminal_count()]);
        for settlement in &draft.automaton.settlements {
            if settlement.outcome != Outcome::Reject {
                settled_levels[settlement.terminal] = Some(settlement.shift);
            }
        }
        Self { names, draft, shortest, has_level_lines, settled_levels }
    }
}

impl<'a> Example<'a> {
    fn new(context: &'a Context<'a>, cause: &'a Cause, path: Option<Path>) -> Self {
        let conflict = path.as_ref().map_or(cause.conflicts[0], |path| path.conflict);
        let (finding, readings) =
            path.as_ref().map_or((Finding::Unknown, None), |path| search::readings(context, path));
        let items = match &readings {
            Some(readings) => readings.each_ref().map(|reading| {
                reading.upwards(reading.focus).map(|place| reading.item(place)).collect()
            }),
            None => acting_items(context, conflict).map(|item| vec![item]),
        };
        Self { context, cause, conflict, path, finding, readings, items }
    }

    /// The innermost production of a reading that the user wrote, with the term in it that acts.
    fn site(&self, side: usize) -> Option<Site> {
        self.items[side].iter().enumerate().find_map(|(depth, &item)| {
            let site = Site::of(self.context.names.bnf, item)?;
            Some(Site { term: site.term.filter(|_| depth > 0), ..site })
        })
    }

    /// The conflict's terminal, as a sentence names it.
    fn terminal(&self) -> String {
        let names = self.context.names;
        let article = if self.conflict.terminal == names.bnf.end() { "the " } else { "" };
        format!("{article}{}", names.terminal(self.conflict.terminal))
    }

    /// The rule or term that acts in a reading.
    fn subject(&self, side: usize) -> String {
        let names = self.context.names;
        match self.site(side).and_then(|site| site.term(names.grammar)) {
            Some(term) => names.grammar.spell(term),
            None => names.owner(self.items[side][0].production).to_owned(),
        }
    }
}

fn acting_items(context: &Context, conflict: Conflict) -> [Item; 2] {
    let (bnf, automaton) = (context.names.bnf, &context.draft.automaton);
    let reduced = Item::complete(bnf, conflict.production);
    let rival = match conflict.rival {
        Rival::Reduce(other) => Item::complete(bnf, other),
        Rival::Shift(_) => {
            let symbol = Some(Symbol::Terminal(conflict.terminal));
            let mut items = automaton.states[conflict.state].closure(bnf).into_iter();
            items.find(|item| item.next(bnf) == symbol).unwrap_or(reduced)
        }
    };
    [reduced, rival]
}
