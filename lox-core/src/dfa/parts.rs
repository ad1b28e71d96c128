//! Has regex-automata determinise the rules, over classes spelled as bytes.
//!
//! A mode's greedy rules make one part, which reports every match. Each lazy rule is a part of its
//! own, which prefers matches as Perl does. No state of a part is a dead end but the first.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, Hir, Repetition};

use super::{Alphabet, DEAD, LexerRuleId, MAX_STATES, MAX_TRANSITIONS, Rules, TooBig};
use crate::grammar::Pattern;

/// The work allowed for one automaton, in bytes of NFA state sets times the symbols tried on them.
pub(super) const MAX_WORK: usize = 50_000_000;
/// What regex-automata counts for a state whose set is small.
const STATE_BYTES: usize = 40;
/// A state costs at least as much as trying this many symbols on it.
const MIN_SYMBOLS: usize = 20;
/// The work of copying one transition.
const CELL_WORK: usize = 4;
const MAX_NFA_BYTES: usize = 8 << 20;

// Whether a lazy rule goes on depends on its lookahead. So its part reads the lookahead's verdict
// before each character, and matches only after one that holds.
const HOLDS: u8 = 254;
const FAILS: u8 = 255;

/// The states of all parts, in one table.
pub(super) struct Parts<'a> {
    rules: &'a Rules<'a>,
    alphabet: &'a Alphabet,
    /// With too many classes for a byte, each is spelled as two digits in this base.
    base: Option<usize>,
    work_left: usize,
    pub(super) states: Vec<State>,
    /// A row for each state.
    pub(super) next: Vec<usize>,
}

pub(super) enum State {
    /// The rules whose expressions match here.
    Plain(Vec<LexerRuleId>),
    /// A lazy rule ends here if its lookahead holds. Both outcomes are plain states.
    Fork { rule: LexerRuleId, holds: usize, fails: usize },
}

type Dense = dense::DFA<Vec<u32>>;

impl<'a> Parts<'a> {
    pub(super) fn new(rules: &'a Rules, alphabet: &'a Alphabet, work: usize) -> Self {
        let width = alphabet.len();
        let base = (width > usize::from(HOLDS)).then(|| width.isqrt() + 1);
        let states = vec![State::Plain(Vec::new())];
        Self { rules, alphabet, base, work_left: work, states, next: vec![DEAD; width] }
    }

    /// Adds the parts for rules that compete, and returns their start states.
    pub(super) fn add(&mut self, rules: &[LexerRuleId]) -> Result<Vec<usize>, TooBig> {
        let (lazy, greedy): (Vec<_>, Vec<_>) =
            rules.iter().partition(|&&rule| is_lazy(&self.rules[rule].1.pattern));
        let mut starts = Vec::new();
        if !greedy.is_empty() {
            starts.push(self.add_part(&greedy, MatchKind::All, false)?);
        }
        for rule in lazy {
            let reads_verdicts = self.rules[rule].1.lookahead.is_some();
            starts.push(self.add_part(&[rule], MatchKind::LeftmostFirst, reads_verdicts)?);
        }
        starts.retain(|&start| start != DEAD);
        Ok(starts)
    }

    pub(super) fn work_left(&self) -> usize {
        self.work_left
    }

    fn add_part(
        &mut self,
        rules: &[LexerRuleId],
        kind: MatchKind,
        reads_verdicts: bool,
    ) -> Result<usize, TooBig> {
        let expression = |&rule: &LexerRuleId| {
            let hir = self.hir(&self.rules[rule].1.pattern, reads_verdicts);
            if reads_verdicts { Hir::concat(vec![hir, Hir::literal([HOLDS])]) } else { hir }
        };
        let dense = self.determinize(&rules.iter().map(expression).collect::<Vec<_>>(), kind)?;
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let start = dense.start_state(&anchored).map_err(|_| TooBig)?;
        let cells = self.next.len();
        let mut copier = Copier {
            dense: &dense,
            rules,
            reads_verdicts,
            spellings: (0..self.alphabet.len()).map(|class| self.spell(class)).collect(),
            numbers: Vec::new(),
            pending: Vec::new(),
            parts: self,
        };
        let start = copier.boundary(start);
        copier.copy_rows()?;
        let copying = (self.next.len() - cells + self.alphabet.len()) * CELL_WORK;
        self.work_left = self.work_left.saturating_sub(copying);
        Ok(start)
    }

    fn determinize(&mut self, expressions: &[Hir], kind: MatchKind) -> Result<Dense, TooBig> {
        let nfa_config = thompson::Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(MAX_NFA_BYTES));
        let nfa = thompson::Compiler::new().configure(nfa_config).build_many_from_hir(expressions);
        let nfa = nfa.map_err(|_| TooBig)?;
        let symbols = nfa.byte_classes().alphabet_len();
        // A state can come twice, as matches are reported a byte late, and twice again for a
        // second byte. The smaller limit is checked when the states are copied.
        let copies = if self.base.is_some() { 4 } else { 2 };
        let row_bytes = symbols.next_power_of_two() * size_of::<StateID>();
        let config = dense::Config::new()
            .match_kind(kind)
            .start_kind(StartKind::Anchored)
            .accelerate(false)
            .dfa_size_limit(Some(copies * MAX_STATES * row_bytes));
        // The library does not say how big its sets were, so that is found by raising their limit.
        let byte_work = symbols.max(MIN_SYMBOLS);
        let mut set_bytes = 2 * STATE_BYTES * nfa.states().len();
        while self.work_left >= byte_work {
            let limit = set_bytes.min(self.work_left / byte_work);
            let config = config.clone().determinize_size_limit(Some(limit));
            if let Ok(dense) = dense::Builder::new().configure(config).build_from_nfa(&nfa) {
                let work = dense.memory_usage() / row_bytes * STATE_BYTES * byte_work;
                self.work_left = self.work_left.saturating_sub(work + nfa.memory_usage());
                return Ok(dense);
            }
            self.work_left -= limit * byte_work;
            set_bytes = limit * 8;
        }
        Err(TooBig)
    }

    fn hir(&self, pattern: &Pattern, reads_verdicts: bool) -> Hir {
        let each = |parts: &[Pattern]| parts.iter().map(|p| self.hir(p, reads_verdicts)).collect();
        let character = |classes: &[usize]| {
            let hir = self.any_class(classes);
            if reads_verdicts { Hir::concat(vec![any_byte(&[HOLDS, FAILS]), hir]) } else { hir }
        };
        match pattern {
            Pattern::Literal(text) => {
                Hir::concat(text.chars().map(|c| character(&[self.alphabet.class(c)])).collect())
            }
            Pattern::Class(set) => character(&self.alphabet.classes(set)),
            Pattern::Sequence(parts) => Hir::concat(each(parts)),
            Pattern::Choice(parts) => Hir::alternation(each(parts)),
            &Pattern::Repeat { ref pattern, min, max, lazy } => {
                let sub = Box::new(self.hir(pattern, reads_verdicts));
                Hir::repetition(Repetition { min, max, greedy: !lazy, sub })
            }
        }
    }

    fn any_class(&self, classes: &[usize]) -> Hir {
        let spellings: Vec<_> = classes.iter().map(|&class| self.spell(class)).collect();
        // First bytes that allow the same last bytes share an alternative.
        let mut alternatives: Vec<(Vec<u8>, Vec<u8>)> = Vec::new();
        for group in spellings.chunk_by(|a, b| a.0 == b.0) {
            let last: Vec<u8> = group.iter().map(|spelling| spelling.1).collect();
            let Some(first) = group[0].0 else { return any_byte(&last) };
            match alternatives.iter_mut().find(|alternative| alternative.1 == last) {
                Some(alternative) => alternative.0.push(first),
                None => alternatives.push((vec![first], last)),
            }
        }
        let pair =
            |(first, last): &(Vec<u8>, Vec<u8>)| Hir::concat(vec![any_byte(first), any_byte(last)]);
        Hir::alternation(alternatives.iter().map(pair).collect())
    }

    fn spell(&self, class: usize) -> (Option<u8>, u8) {
        let digit = |value| u8::try_from(value).expect("two digits spell `MAX_CLASSES`");
        match self.base {
            Some(base) => (Some(digit(class / base)), digit(class % base)),
            None => (None, digit(class)),
        }
    }
}

/// Copies the states of one part that lie between characters.
struct Copier<'c, 'a> {
    parts: &'c mut Parts<'a>,
    dense: &'c Dense,
    rules: &'c [LexerRuleId],
    reads_verdicts: bool,
    spellings: Vec<(Option<u8>, u8)>,
    /// Our number for each dense state that has been seen.
    numbers: Vec<Option<usize>>,
    /// States whose rows are still to be copied.
    pending: Vec<(usize, StateID)>,
}

impl Copier<'_, '_> {
    fn copy_rows(&mut self) -> Result<(), TooBig> {
        let width = self.spellings.len();
        while let Some((state, id)) = self.pending.pop() {
            if self.parts.states.len() > 2 * MAX_STATES || self.parts.next.len() > MAX_TRANSITIONS {
                return Err(TooBig);
            }
            let mut last = (StateID::ZERO, DEAD);
            let mut class = 1;
            while class < width {
                let target = self.step(id, class);
                if target != last.0 {
                    last = (target, self.boundary(target));
                }
                self.parts.next[state * width + class] = last.1;
                class += 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step(&self, id: StateID, class: usize) -> StateID {
        match self.spellings.as_slice()[class] {
            (None, byte) => self.dense.next_state(id, byte),
            (Some(first), last) => self.dense.next_state(self.dense.next_state(id, first), last),
        }
    }

    /// Our number for a state that is reached by whole characters.
    fn boundary(&mut self, id: StateID) -> usize {
        if !self.reads_verdicts {
            return self.plain(id);
        }
        let holds = self.dense.next_state(id, HOLDS);
        let fails = self.plain(self.dense.next_state(id, FAILS));
        if self.matches(holds).is_empty() {
            return fails;
        }
        self.number(id, |copier| {
            let holds = copier.plain(holds);
            copier.push(State::Fork { rule: copier.rules[0], holds, fails })
        })
    }

    fn plain(&mut self, id: StateID) -> usize {
        self.number(id, |copier| {
            let matches = copier.matches(id);
            // A state that only reports the match of the byte before is as good as dead.
            let is_dead = |class| copier.dense.is_dead_state(copier.step(id, class));
            if matches.is_empty() && (1..copier.spellings.len()).all(is_dead) {
                return DEAD;
            }
            let state = copier.push(State::Plain(matches));
            copier.pending.push((state, id));
            state
        })
    }

    fn number(&mut self, id: StateID, add: impl FnOnce(&mut Self) -> usize) -> usize {
        let index = id.as_usize() >> self.dense.stride2();
        if index >= self.numbers.len() {
            self.numbers.resize(index + 1, None);
        }
        if let Some(state) = self.numbers[index] {
            return state;
        }
        let state = add(self);
        self.numbers[index] = Some(state);
        state
    }

    fn push(&mut self, state: State) -> usize {
        self.parts.states.push(state);
        self.parts.next.extend_from_slice(&vec![DEAD; self.spellings.len()]);
        self.parts.states.len() - 1
    }

    fn matches(&self, id: StateID) -> Vec<LexerRuleId> {
        let end = self.dense.next_eoi_state(id);
        let count = if self.dense.is_match_state(end) { self.dense.match_len(end) } else { 0 };
        (0..count)
            .map(|index| self.rules[self.dense.match_pattern(end, index).as_usize()])
            .collect()
    }
}

fn any_byte(bytes: &[u8]) -> Hir {
    let ranges = bytes.iter().map(|&byte| ClassBytesRange::new(byte, byte));
    Hir::class(Class::Bytes(ClassBytes::new(ranges)))
}

pub(super) fn is_lazy(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Literal(_) | Pattern::Class(_) => false,
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().any(is_lazy),
        Pattern::Repeat { pattern, lazy, .. } => *lazy || is_lazy(pattern),
    }
}
