//! Tells an ambiguous conflict from one that only needs more lookahead.
//!
//! Two parsers take the two actions, and then read the same tokens. If both accept, that input has
//! two trees. If every pair of them fails, no input that starts this way has. The search is A*,
//! and is bounded in steps, so its result is the same everywhere.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Context;
use super::path::Path;
use super::reading::Reading;
use super::shortest::Length;
use super::stacks::{Action, Move, StackId, Stacks};
use crate::bnf::{Symbol, TerminalId};
use crate::lr::{Rival, TerminalSet};

/// The most steps in one search. Each message takes at most three.
const MAX_STEPS: usize = 120_000;

/// What the search found out about the input that reaches a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    /// It can go on so that both readings fit.
    Ambiguous,
    /// It cannot. If the number is known, that many tokens of lookahead tell the readings apart.
    NeedsLookahead(Option<usize>),
    /// The search ran out of steps.
    Unknown,
}

/// A conflict's two readings: first the one that reduces, then its rival.
pub(super) fn readings(context: &Context, path: &Path) -> (Finding, Option<[Reading; 2]>) {
    let reduce = Action::Reduce(path.conflict.production);
    let rival = match path.conflict.rival {
        Rival::Shift(_) => Action::Shift,
        Rival::Reduce(other) => Action::Reduce(other),
    };
    match search(context, path, [reduce, rival]) {
        Ok(readings) => (Finding::Ambiguous, Some(readings)),
        Err(finding) => {
            let alone = |action| search(context, path, [action; 2]).ok().map(|[one, _]| one);
            (finding, alone(reduce).zip(alone(rival)).map(Into::into))
        }
    }
}

/// The two parsers after one more terminal.
struct Pair {
    terminal: TerminalId,
    moves: [Move; 2],
    before: Option<usize>,
    /// The number of terminals since the conflict.
    count: usize,
    length: Length,
}

fn search(context: &Context, path: &Path, actions: [Action; 2]) -> Result<[Reading; 2], Finding> {
    let end = context.names.bnf.end();
    let mut stacks = Stacks::new(context, MAX_STEPS);
    let stack = path.states.iter().try_fold(None, |below, &id| stacks.push(below, id).map(Some));
    let stack = stack.flatten().ok_or(Finding::Unknown)?;

    let mut pairs: Vec<Pair> = Vec::new();
    let mut pending = BinaryHeap::new();
    let mut seen = BTreeSet::new();
    let mut has_rejoined = false;
    let (mut before, mut tops, mut first) = (None, [stack; 2], actions.map(Some));
    let mut terminals = TerminalSet::from_iter([path.conflict.terminal]);
    loop {
        let (count, length) =
            before.map_or((0, 0), |at: usize| (pairs[at].count, pairs[at].length));
        for terminal in terminals.iter() {
            let length = length + context.shortest.symbol(Symbol::Terminal(terminal));
            for moves in joint_moves(&mut stacks, tops, terminal, first) {
                let tops = [moves[0].stack, moves[1].stack];
                if !seen.insert(tops) {
                    has_rejoined = true;
                    continue;
                }
                let rest = |top| if terminal == end { 0 } else { stacks.length_to_finish(top) };
                let [one, other] = tops.map(rest);
                let rest = one.max(other);
                let is_open = terminal != end;
                pending.push(Reverse((rest.saturating_add(length), rest, is_open, pairs.len())));
                pairs.push(Pair { terminal, moves, before, count: count + 1, length });
            }
        }
        let next = pending.pop().filter(|_| stacks.spend(8));
        let Some(Reverse((.., index))) = next else { break };
        if pairs[index].terminal == end {
            let reading = |side| replay(context, path, &pairs, index, side).ok_or(Finding::Unknown);
            return Ok([reading(0)?, reading(1)?]);
        }
        (before, first) = (Some(index), [None; 2]);
        tops = [0, 1].map(|side| pairs[index].moves[side].stack);
        terminals = stacks.terminals(tops[0]).and(&stacks.terminals(tops[1]));
    }
    Err(match pairs.iter().map(|pair| pair.count).max() {
        Some(count) if !stacks.is_cut_short => {
            Finding::NeedsLookahead((!has_rejoined).then_some(count + 1))
        }
        _ => Finding::Unknown,
    })
}

/// Every way for both parsers to take the terminal.
fn joint_moves(
    stacks: &mut Stacks,
    tops: [StackId; 2],
    terminal: TerminalId,
    first: [Option<Action>; 2],
) -> Vec<[Move; 2]> {
    let ones = stacks.moves(tops[0], terminal, first[0]);
    if ones.is_empty() || (tops[0], first[0]) == (tops[1], first[1]) {
        // Once the parsers have met, there is nothing to gain by parting them again.
        return ones.into_iter().map(|one| [one.clone(), one]).collect();
    }
    let others = stacks.moves(tops[1], terminal, first[1]);
    if !stacks.spend(4 * ones.len() * others.len()) {
        return Vec::new();
    }
    let with_others = |one: &Move| Vec::from_iter(others.iter().map(|o| [one.clone(), o.clone()]));
    ones.iter().flat_map(with_others).collect()
}

fn replay(
    context: &Context,
    path: &Path,
    pairs: &[Pair],
    last: usize,
    side: usize,
) -> Option<Reading> {
    let history = std::iter::successors(Some(&pairs[last]), |pair| Some(&pairs[pair.before?]));
    let mut history: Vec<_> =
        history.map(|pair| (&pair.moves[side].reductions[..], pair.terminal)).collect();
    history.reverse();
    Reading::new(context.names.bnf, &path.symbols, &history)
}
