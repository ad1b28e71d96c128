//! Generated parsers against the model, on sentences of their grammars, whole and broken.

use fastrand::Rng;
use lox_core::Compiled;
use lox_core::bnf::Symbol;

use crate::agreement::{check, compile};
use crate::subject::*;

const INPUTS: usize = 150;

#[test]
fn random_grammars_parse_and_recover_as_the_model_does() {
    let (mut trees, mut recoveries, mut errors) = (0, 0, 0);
    for subject in lox_test_subjects::random!(24) {
        let (compiled, rng) = (compile(&subject), &mut Rng::with_seed(1));
        let words: Vec<&str> = compiled
            .grammar
            .tokens
            .iter()
            .filter_map(|token| token.literal.as_deref())
            .chain(["?"])
            .collect();
        for _ in 0..INPUTS {
            let start = rng.usize(..subject.parsers.len());
            let mut input = sentence(&compiled, start, rng);
            mutate(&mut input, &words, rng);
            match check(&subject, &compiled, start, &format!(" {} ", input.join(" "))) {
                Ok(tree) if tree.contains('!') => recoveries += 1,
                Ok(_) => trees += 1,
                Err(_) => errors += 1,
            }
        }
    }
    assert!(trees > 100 && recoveries > 100 && errors > 100, "{trees}, {recoveries}, {errors}");
}

#[test]
fn recovery_on_broken_input_ends_and_drops_every_value_once() {
    let words = ["a", "f", "1", "2", "=", "+", ";", ";", ",", "(", ")", "{", "}", "?"];
    for subject in
        crate::conformance::subjects().iter().filter(|subject| subject.name.starts_with("recover"))
    {
        let (compiled, rng) = (compile(subject), &mut Rng::with_seed(2));
        for _ in 0..INPUTS {
            let input: Vec<&str> = (0..rng.usize(..30)).filter_map(|_| rng.choice(words)).collect();
            check(subject, &compiled, 0, &input.join(" ")).ok();
        }
    }
}

/// The start of a random derivation, which is often all of it.
fn sentence<'a>(compiled: &'a Compiled, start: usize, rng: &mut Rng) -> Vec<&'a str> {
    let bnf = &compiled.bnf;
    let (mut pending, mut words) = (bnf.productions[bnf.starts[start]].symbols.clone(), Vec::new());
    let growing_steps = rng.choice([3, 10, 30, 200]).unwrap();
    for step in 0..growing_steps * 6 {
        match pending.pop() {
            None => break,
            Some(Symbol::Terminal(terminal)) => {
                words.extend(
                    bnf.token(terminal)
                        .and_then(|token| compiled.grammar.tokens[token].literal.as_deref()),
                );
            }
            Some(Symbol::Nonterminal(nonterminal)) => {
                let choices = &bnf.nonterminals[nonterminal].productions;
                let tries = (0..if step < growing_steps { 1 } else { 6 })
                    .map(|_| &bnf.productions[*rng.choice(choices).unwrap()].symbols);
                let growth = |symbols: &&Vec<Symbol>| {
                    symbols.iter().filter(|symbol| matches!(symbol, Symbol::Nonterminal(_))).count()
                };
                pending.extend(tries.min_by_key(growth).unwrap().iter().rev());
            }
        }
    }
    words
}

fn mutate<'a>(input: &mut Vec<&'a str>, words: &[&'a str], rng: &mut Rng) {
    for _ in 0..rng.choice([0, 0, 1, 1, 2, 5]).unwrap() {
        let at = rng.usize(..=input.len());
        let end = input.len().min(at + rng.usize(..2));
        input.splice(at..end, rng.bool().then(|| *rng.choice(words).unwrap()));
    }
}
