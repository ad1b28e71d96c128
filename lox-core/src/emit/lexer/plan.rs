//! Decides what direct code does in each state: the run it skips, its exits, and where it falls back.
//!
//! Direct code falls back only by a distance that is known here; anything else is handed over.

use std::collections::BTreeMap;

use simplelexer::direct::{END, FIRST_CLASS_SYMBOL};

use super::keywords::{self, Table};
use super::runs::RunSet;
use crate::dfa::{self, DEAD, Dfa, END_OF_INPUT, Graph, LexerRuleId, Role, Rules};
use crate::grammar::{Effect, Grammar, LexerRule, ModeChange, ModeId};
use crate::id::{Id, IdVec};

/// The most states of a lexer with direct code, once its keywords are gone.
const MAX_STATES: usize = 1_000;

/// The bytes that start a character beyond ASCII.
const WIDE_BYTES: std::ops::RangeInclusive<usize> = 0x80..=0xf7;

pub(super) struct Plan<'g> {
    pub(super) rules: Rules<'g>,
    pub(super) keywords: BTreeMap<LexerRuleId, Table>,
    /// Whether a mode lives within single tokens, as a string's does, so that it is never pushed:
    /// its states just continue those of the rule that opens it.
    pub(super) is_folded: IdVec<ModeId, bool>,
    graph: Graph,
    fallbacks: Vec<Fallback>,
    /// The class of each ASCII character.
    ascii: Vec<usize>,
    /// For the first and last character of each run beyond ASCII: its class and its first byte.
    first_bytes: Vec<(usize, u8)>,
    /// The classes that have any other character, in order.
    wide: Vec<usize>,
}

/// Where direct code can be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    State(usize),
    /// This rule has won.
    Accept(LexerRuleId),
    HandOver,
}

/// What direct code does in a state.
#[derive(Default)]
pub(super) struct Step {
    pub(super) run: Option<RunSet>,
    /// Whether exits are chosen by `direct::symbol`, and not by the next byte.
    pub(super) reads_classes: bool,
    pub(super) exits: Vec<Exit>,
}

pub(super) struct Exit {
    pub(super) test: Test,
    pub(super) target: Place,
}

pub(super) enum Test {
    /// One character: these bytes or symbols, in order.
    Symbols(Vec<usize>),
    /// Several ASCII characters.
    Literal(Vec<u8>),
    /// Anything else, after going back this many bytes.
    Otherwise(usize),
}

/// The longest match so far, on reaching a state by any path.
#[derive(Clone, Copy, PartialEq)]
enum Fallback {
    Unreached,
    NoMatch,
    /// This rule's, this many bytes back.
    Known(LexerRuleId, usize),
    Unknown,
}

impl<'g> Plan<'g> {
    /// `None` if the lexer is too big for direct code.
    pub(super) fn new(grammar: &'g Grammar, dfa: &Dfa) -> Option<Self> {
        let rules = dfa::rules(grammar);
        let keywords::Extraction { mut graph, tables, rare } =
            keywords::extract(grammar, &rules, dfa);
        if graph.roles.len() > MAX_STATES {
            return None;
        }
        // Rare spellings lead to a dead end from which nothing is known.
        let mut fallbacks = vec![Fallback::Unreached; graph.roles.len()];
        for (state, class) in rare {
            graph.next[state * graph.width + class] = graph.roles.len();
        }
        graph.roles.push(Role::Pass);
        graph.next.extend(vec![DEAD; graph.width]);
        fallbacks.push(Fallback::Unknown);

        let ascii = ('\0'..='\x7f').map(|character| dfa.alphabet.class(character)).collect();
        let beyond_ascii = dfa.alphabet.spans().filter(|(run, _)| run.end > 0x80);
        let (mut wide, mut first_bytes) = (Vec::new(), Vec::new());
        for (run, class) in beyond_ascii {
            wide.push(class);
            first_bytes
                .extend([run.start.max(0x80), run.end - 1].map(|code| (class, first_byte(code))));
        }
        wide.sort_unstable();
        wide.dedup();
        let is_folded = folded_modes(grammar, &rules);
        let mut plan =
            Self { rules, keywords: tables, is_folded, graph, fallbacks, ascii, first_bytes, wide };
        plan.find_fallbacks();
        Some(plan)
    }

    fn find_fallbacks(&mut self) {
        let starts = self.graph.starts.iter();
        let mut pending: Vec<_> = starts.map(|&start| (start, Fallback::NoMatch)).collect();
        while let Some((state, arriving)) = pending.pop() {
            let fallback = match (self.graph.roles[state], self.fallbacks[state]) {
                (Role::Accept(rule), _) => Fallback::Known(rule, 0),
                (_, known) if known == Fallback::Unreached || known == arriving => arriving,
                _ => Fallback::Unknown,
            };
            if std::mem::replace(&mut self.fallbacks[state], fallback) == fallback {
                continue;
            }
            let row = self.graph.row(state);
            for target in self.graph.successors(state) {
                let is_wide = || self.wide.iter().any(|&class| row[class] == target);
                pending.push(match fallback {
                    _ if self.peeks(Place::State(state)) => (target, fallback),
                    Fallback::Known(..) if is_wide() => (target, Fallback::Unknown),
                    Fallback::Known(rule, back) => (target, Fallback::Known(rule, back + 1)),
                    _ => (target, fallback),
                });
            }
        }
    }

    pub(super) fn peeks(&self, place: Place) -> bool {
        matches!(place, Place::State(state) if self.graph.roles[state] == Role::Peek)
    }

    /// Whether looping at this place may be wasted by a fall-back.
    pub(super) fn may_overshoot(&self, place: Place) -> bool {
        matches!(place, Place::State(state) if self.fallbacks[state] == Fallback::Unknown)
    }

    /// The exits by which a match starts, and the blanks to skip before it.
    pub(super) fn start(&self, mode: ModeId) -> Step {
        let start = self.graph.starts[mode];
        if self.graph.roles[start] == Role::Peek {
            return Step::default();
        }
        let mut step = self.switch(start, DEAD);
        let row = self.graph.row(start);
        let mut candidates =
            std::iter::once(row[self.ascii[usize::from(b' ')]]).chain(self.graph.successors(start));
        if let Some(blank) = candidates.find(|&state| self.is_blank(start, state)) {
            step.run = Some(RunSet {
                wide: false,
                classes: None,
                except: None,
                ..self.run_set(start, blank)
            });
            step.exits.retain_mut(|exit| match &mut exit.test {
                Test::Symbols(symbols) if exit.target == Place::State(blank) => {
                    symbols.retain(|&symbol| symbol >= self.ascii.len());
                    !symbols.is_empty()
                }
                _ => true,
            });
        }
        step
    }

    /// Whether a state only discards characters that lead to it, so that they can go one by one.
    fn is_blank(&self, start: usize, state: usize) -> bool {
        self.filler(start, state).is_some_and(|(_, rule)| rule.effect == Effect::Discard)
    }

    /// The rule of a state that loops only on characters that also lead to it from `start`, if that
    /// rule has no `@scan` or mode change.
    fn filler(&self, start: usize, state: usize) -> Option<(ModeId, &LexerRule)> {
        let Role::Accept(rule) = self.graph.roles[state] else { return None };
        let (mode, rule) = self.rules[rule];
        let mut pairs = self.graph.row(state).iter().zip(self.graph.row(start));
        let is_filler = rule.scanner.is_none()
            && rule.mode_changes.is_empty()
            && pairs.all(|(&next, &first)| next == DEAD || (next == state && first == state));
        is_filler.then_some((mode, rule))
    }

    /// The state whose characters can be skipped as a run here: this one if it loops, or that of
    /// the plain text of a folded mode that starts here.
    fn run_state(&self, state: usize) -> Option<usize> {
        let successors = self.graph.successors(state);
        let restarts = |(mode, _)| self.is_folded[mode] && self.graph.starts[mode] == state;
        if successors.contains(&state) {
            Some(state)
        } else if self.peeks(Place::State(state)) {
            None
        } else {
            successors.into_iter().find(|&next| self.filler(state, next).is_some_and(restarts))
        }
    }

    pub(super) fn step(&self, place: Place) -> Step {
        match place {
            Place::State(state) => self.state_step(state),
            Place::Accept(rule) => {
                let exits = self.continuation(rule).map(|mode| Exit {
                    test: Test::Otherwise(0),
                    target: Place::State(self.graph.starts[mode]),
                });
                Step { exits: exits.into_iter().collect(), ..Step::default() }
            }
            Place::HandOver => Step::default(),
        }
    }

    /// The folded mode in which the token goes on after this rule.
    fn continuation(&self, rule: LexerRuleId) -> Option<ModeId> {
        let (mode, rule) = self.rules[rule];
        let next = match rule.mode_changes[..] {
            [] => mode,
            [ModeChange::Push(mode)] => mode,
            _ => return None,
        };
        self.is_folded[next].then_some(next)
    }

    fn state_step(&self, state: usize) -> Step {
        let run_state = self.run_state(state);
        let mut step = self.switch(state, run_state.unwrap_or(DEAD));
        step.run = run_state.map(|target| self.run_set(state, target));
        if self.peeks(Place::State(state)) {
            return step;
        }
        if let Some(literal) = self.literal(state, &step) {
            step.exits = vec![literal];
        }
        step.exits.push(match self.fallbacks[state] {
            Fallback::Known(rule, back) => {
                Exit { test: Test::Otherwise(back), target: Place::Accept(rule) }
            }
            _ => Exit { test: Test::Otherwise(0), target: Place::HandOver },
        });
        step
    }

    /// One exit for a chain of states that each want one byte, and so all fail alike.
    fn literal(&self, state: usize, step: &Step) -> Option<Exit> {
        let sole = |step: &Step| match &step.exits[..] {
            [Exit { test: Test::Symbols(symbols), target: Place::State(target) }] => {
                let byte = u8::try_from(symbols[0]).ok().filter(|_| symbols.len() == 1)?;
                Some((byte, *target))
            }
            _ => None,
        };
        let (first, mut target) = sole(step)?;
        let mut text = vec![first];
        while self.graph.roles[target] == Role::Pass
            && target != state
            && text.len() < MAX_STATES
            && let Some((byte, next)) = sole(&self.switch(target, DEAD))
        {
            text.push(byte);
            target = next;
        }
        (text.len() > 1).then_some(Exit { test: Test::Literal(text), target: Place::State(target) })
    }

    /// An exit for each state that one character leads to, but for `skipped`.
    fn switch(&self, state: usize, skipped: usize) -> Step {
        let row = self.graph.row(state);
        let target = |class: usize| if row[class] == skipped { DEAD } else { row[class] };
        let reads_classes = self.wide.iter().any(|&class| target(class) != target(self.wide[0]));
        let mut symbols: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut add = |symbol, class| {
            if target(class) != DEAD {
                symbols.entry(target(class)).or_default().push(symbol);
            }
        };
        self.ascii.iter().enumerate().for_each(|(byte, &class)| add(byte, class));
        if !reads_classes {
            WIDE_BYTES.for_each(|byte| add(byte, self.wide[0]));
        }
        add(END.into(), END_OF_INPUT);
        if reads_classes {
            self.wide.iter().for_each(|&class| add(FIRST_CLASS_SYMBOL + class, class));
        }
        let exit =
            |(state, symbols)| Exit { test: Test::Symbols(symbols), target: Place::State(state) };
        Step { run: None, reads_classes, exits: symbols.into_iter().map(exit).collect() }
    }

    /// The characters that lead from one state to another.
    fn run_set(&self, state: usize, target: usize) -> RunSet {
        let row = self.graph.row(state);
        let count = self.wide.iter().filter(|&&class| row[class] == target).count();
        let wide = count == self.wide.len();
        let classes = || row.iter().map(|&next| u8::from(next == target)).collect();
        RunSet {
            ascii: self.ascii.iter().map(|&class| row[class] == target).collect(),
            wide,
            classes: (count > 0 && !wide).then(classes),
            except: self.shared_first_byte(&|class| row[class] != target),
        }
    }

    /// The byte that starts every character beyond ASCII in the chosen classes, if there is just one.
    fn shared_first_byte(&self, is_chosen: &dyn Fn(usize) -> bool) -> Option<u8> {
        let mut chosen = self.first_bytes.iter().filter(|&&(class, _)| is_chosen(class));
        let &(_, first) = chosen.next()?;
        chosen.all(|&(_, other)| other == first).then_some(first)
    }
}

/// In UTF-8. A surrogate can bound a run, and has the first byte of its neighbours below.
fn first_byte(code: u32) -> u8 {
    char::from_u32(code).unwrap_or('\u{d7ff}').encode_utf8(&mut [0; 4]).as_bytes()[0]
}

fn folded_modes(grammar: &Grammar, rules: &Rules) -> IdVec<ModeId, bool> {
    // A scanner needs the start of its match, which folded code does not keep.
    let stays_inside = |rule: &LexerRule| match rule.effect {
        _ if rule.scanner.is_some() => false,
        Effect::Accumulate => rule.mode_changes.is_empty(),
        Effect::Emit(_) | Effect::Discard => rule.mode_changes == [ModeChange::Pop],
    };
    let mut is_folded = grammar.modes.map(|mode| mode.rules.iter().all(stays_inside));
    is_folded[ModeId::new(0)] = false;
    for (_, rule) in rules.iter() {
        for change in &rule.mode_changes {
            if let &ModeChange::Push(pushed) = change {
                is_folded[pushed] &=
                    rule.effect == Effect::Accumulate && rule.mode_changes.len() == 1;
            }
        }
    }
    is_folded
}
