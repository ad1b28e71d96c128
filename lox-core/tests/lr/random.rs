//! Holds the automaton equal to canonical LR(1) on random grammars.

use std::collections::BTreeSet;

use fastrand::Rng;
use lox_core::bnf::{self, Bnf, Symbol, TerminalId};
use lox_core::id::Id;
use lox_core::lr::Automaton;

use crate::Outcome;
use crate::canonical::{self, Action};

/// How often each kind of grammar came up, so that a test cannot pass by missing them.
#[derive(Debug, Default)]
struct Tally {
    accepted: usize,
    refused: usize,
    settled: usize,
    split: usize,
}

/// The chance, in percent, that a production has a qualifier and that a token has a level.
#[derive(Clone, Copy)]
struct Odds {
    qualifier: u8,
    level: u8,
}

#[test]
fn grammars_without_precedence() {
    let tally = check(1, any_rules, Odds { qualifier: 0, level: 0 });
    assert!(tally.accepted > 40 && tally.refused > 40, "{tally:?}");
}

#[test]
fn grammars_with_qualifiers() {
    let tally = check(2, operator_rules, Odds { qualifier: 97, level: 0 });
    assert!(tally.settled > 20 && tally.refused > 40, "{tally:?}");
}

#[test]
fn grammars_with_token_levels() {
    let tally = check(3, any_rules, Odds { qualifier: 80, level: 95 });
    assert!(tally.settled > 20 && tally.split > 0 && tally.refused > 40, "{tally:?}");
}

#[test]
fn grammars_whose_contexts_differ() {
    let tally = check(4, context_rules, Odds { qualifier: 80, level: 85 });
    assert!(tally.split > 20 && tally.refused > 50, "{tally:?}");
}

/// Set `LOX_CASES` to try more grammars.
fn check(seed: u64, rules: fn(&mut Rng) -> Vec<Vec<String>>, odds: Odds) -> Tally {
    let cases = std::env::var("LOX_CASES").map_or(400, |count| count.parse().unwrap());
    let rng = &mut Rng::with_seed(seed);
    let mut tally = Tally::default();
    for _ in 0..cases {
        let rules = rules(rng);
        let text = write(rng, &rules, odds);
        let outcome = Outcome::of(&text);
        let Some(grammar) = lox_core::read(&outcome.sources, &mut Vec::new()) else { continue };
        let bnf = bnf::lower(&grammar, &mut Vec::new()).unwrap();
        let context = format!("{text}\n{}", outcome.rendered());
        match (canonical::build(&grammar, &bnf), &outcome.compiled) {
            (Some(expected), Some(compiled)) => {
                let automaton = &compiled.automaton;
                compare(&bnf, &expected, automaton, &context);
                assert!(!reduces_for_ever(&bnf, &expected), "{context}");
                let kernels: BTreeSet<_> =
                    automaton.states.iter().map(|state| &state.kernel).collect();
                tally.accepted += 1;
                tally.settled += usize::from(!automaton.settlements.is_empty());
                tally.split += usize::from(kernels.len() < automaton.states.len());
            }
            (Some(expected), None) => {
                assert!(outcome.codes().contains(&"endless-reduction"), "{context}");
                assert!(reduces_for_ever(&bnf, &expected), "{context}");
            }
            (None, _) => {
                assert!(outcome.codes().contains(&"conflict"), "{context}");
                // Only a conflict that some input reaches has an example.
                for error in outcome.diagnostics.iter().filter(|found| found.is_error()) {
                    assert!(error.notes[0].contains("input"), "{context}");
                }
                tally.refused += 1;
            }
        }
    }
    tally
}

/// Walks both automata in step. Where canonical LR(1) has no action, ours may only reduce or fail.
fn compare(bnf: &Bnf, expected: &[canonical::State], automaton: &Automaton, context: &str) {
    let mut pending: Vec<_> = automaton.starts.iter().copied().enumerate().collect();
    let mut seen = BTreeSet::new();
    while let Some(pair) = pending.pop() {
        if !seen.insert(pair) {
            continue;
        }
        let (theirs, ours) = (&expected[pair.0], &automaton.states[pair.1]);
        for terminal in (0..bnf.terminal_count()).map(TerminalId::new) {
            let shift = ours.target(Symbol::Terminal(terminal));
            let reductions: Vec<_> = ours.reductions_on(terminal).collect();
            let actions = (shift, &reductions[..], ours.rejected.contains(&terminal));
            match (theirs.actions.get(&terminal), actions) {
                (Some(&Action::Shift(next)), (Some(own), [], false)) => pending.push((next, own)),
                (Some(Action::Reduce(id)), (None, [own], false)) if id == own => {}
                (Some(Action::Reject), (None, [], true)) | (None, (None, [] | [_], false)) => {}
                (action, _) => panic!("{action:?} is {actions:?} in {:?}\n{context}", ours.kernel),
            }
        }
        assert!(theirs.gotos.keys().eq(ours.gotos.iter().map(|goto| &goto.0)), "{context}");
        pending.extend(theirs.gotos.values().zip(&ours.gotos).map(|(&next, own)| (next, own.1)));
    }
    let reached: BTreeSet<_> = seen.iter().map(|pair| pair.1).collect();
    assert_eq!(reached.len(), automaton.states.len(), "{context}");
}

/// Whether reductions on one terminal can pile more states on any state than there are.
fn reduces_for_ever(bnf: &Bnf, states: &[canonical::State]) -> bool {
    let overflows = |start: usize, terminal: &TerminalId| {
        let mut stack = vec![start];
        while stack.len() <= states.len() {
            let action = states[stack[stack.len() - 1]].actions.get(terminal);
            let Some(&Action::Reduce(id)) = action else { return false };
            let production = &bnf.productions[id];
            stack.truncate(stack.len().saturating_sub(production.symbols.len()));
            let Some(&base) = stack.last().filter(|_| !bnf.accepts(id)) else { return false };
            stack.push(states[base].gotos[&production.nonterminal]);
        }
        true
    };
    (0..states.len()).any(|start| states[start].actions.keys().any(|on| overflows(start, on)))
}

const TOKENS: [&str; 4] = ["A", "B", "C", "D"];

fn token(rng: &mut Rng) -> String {
    if rng.u8(..30) == 0 { "@error" } else { TOKENS[rng.usize(..TOKENS.len())] }.to_owned()
}

/// Up to `longest` terms, which may use the rules in a range.
fn terms(rng: &mut Rng, longest: usize, rules: std::ops::Range<usize>) -> String {
    let term = |rng: &mut Rng| match rng.u8(..20) {
        0..8 if !rules.is_empty() => format!("r{}", rng.usize(rules.clone())),
        8 => TOKENS[rng.usize(..2)].to_owned() + ["?", "*", "+"][rng.usize(..3)],
        _ => token(rng),
    };
    Vec::from_iter((0..rng.usize(..=longest)).map(|_| term(rng))).join(" ")
}

fn any_rules(rng: &mut Rng) -> Vec<Vec<String>> {
    let count = rng.usize(1..5);
    let rule = |rng: &mut Rng| (0..rng.usize(1..4)).map(|_| terms(rng, 4, 0..count)).collect();
    (0..count).map(|_| rule(rng)).collect()
}

fn operator_rules(rng: &mut Rng) -> Vec<Vec<String>> {
    let forms = ["r0 # r0", "# r0", "r0 #", "r0 # r0 # r0", "# r0 #", "r0 # r1", "r0 r0"];
    let form = |rng: &mut Rng| {
        let form = forms[rng.usize(..forms.len())];
        form.replacen('#', &token(rng), 1).replace('#', &token(rng))
    };
    let operators = (0..rng.usize(1..4)).map(|_| form(rng)).chain(["N".to_owned()]).collect();
    vec![operators, vec!["N".to_owned(), terms(rng, 2, 0..1)]]
}

/// A few rules that start alike, each used between several pairs of tokens.
fn context_rules(rng: &mut Rng) -> Vec<Vec<String>> {
    let mut framed = Vec::new();
    for before in &TOKENS[..rng.usize(2..4)] {
        let mut after = ["A", "B", "C", ""];
        rng.shuffle(&mut after);
        framed
            .extend((1..=rng.usize(1..4)).map(|rule| format!("{before} r{rule} {}", after[rule])));
    }
    let mut rules = vec![framed];
    for rule in 1..6 {
        let alike = |rng: &mut Rng| match rng.u8(..3) {
            0 if rule < 4 => format!("N r{}", rng.usize(rule..6)),
            0 => "N".to_owned(),
            _ => format!("N {}", terms(rng, 1, 0..0)),
        };
        let productions = BTreeSet::from_iter((0..rng.usize(1..3)).map(|_| alike(rng)));
        rules.push(productions.into_iter().collect());
    }
    rules
}

fn write(rng: &mut Rng, rules: &[Vec<String>], odds: Odds) -> String {
    let qualifier = |rng: &mut Rng, percent: u8| {
        let keyword = ["left", "left", "right", "right", "nonassoc"][rng.usize(..5)];
        (rng.u8(..100) < percent).then(|| format!("@{keyword}({})", rng.u8(1..5)))
    };
    let mut text = String::new();
    for token in TOKENS {
        text.extend(qualifier(rng, odds.level).map(|level| format!("{level} {token}\n")));
    }
    for (index, productions) in rules.iter().enumerate() {
        let start = if index == 0 || rng.u8(..6) == 0 { "@start " } else { "" };
        let productions = productions.iter().map(|terms| {
            let terms = if terms.is_empty() { "@empty" } else { terms };
            format!("{terms} {}", qualifier(rng, odds.qualifier).unwrap_or_default())
        });
        text += &format!("{start}r{index} = {}\n", Vec::from_iter(productions).join(" | "));
    }
    text
}
