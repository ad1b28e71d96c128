//! How inputs group, found by running the automaton.

use lox_core::Compiled;
use lox_core::bnf::{Symbol, TerminalId};
use lox_core::id::Id;
use lox_core::lr::{self, Names};
use lox_core::source::Sources;

use crate::Outcome;
use crate::support::files;

#[track_caller]
fn check(rules: &str, cases: &[(&str, &str)]) {
    let compiled = Outcome::of(rules).valid();
    for (input, expected) in cases {
        assert_eq!(tree(&compiled, input).as_deref().unwrap_or("error"), *expected);
    }
}

/// The words of the input, with brackets around each production of several symbols.
fn tree(Compiled { grammar, bnf, automaton, .. }: &Compiled, input: &str) -> Option<String> {
    let terminal = |word: &str| {
        let mut terminals = (0..bnf.terminal_count()).map(TerminalId::new);
        terminals
            .find(|&id| Names { grammar, bnf }.terminal(id).trim_matches('\'') == word)
            .unwrap()
    };
    let mut stack = vec![(automaton.starts[0], String::new())];
    for word in input.split(' ').chain(["end of input"]) {
        while let Some(id) = automaton.states[stack.last()?.0].reductions_on(terminal(word)).next()
        {
            let production = &bnf.productions[id];
            let parts = stack.split_off(stack.len() - production.symbols.len());
            let text = Vec::from_iter(parts.iter().map(|part| &*part.1)).join(" ");
            if bnf.accepts(id) {
                return Some(text);
            }
            let rule = Symbol::Nonterminal(production.nonterminal);
            let text = if parts.len() > 1 { format!("({text})") } else { text };
            stack.push((automaton.states[stack.last()?.0].target(rule)?, text));
        }
        let next = automaton.states[stack.last()?.0].target(Symbol::Terminal(terminal(word)))?;
        stack.push((next, word.to_owned()));
    }
    None
}

#[test]
fn qualifiers_group_operators() {
    check(
        "@start e = e '<' e @nonassoc(1) | e '-' e @left(2)
                  | '-' e @right(3) | e '^' e @right(4) | N",
        &[
            ("N - N - N", "((N - N) - N)"),
            ("N ^ N ^ N", "(N ^ (N ^ N))"),
            ("- N ^ N - N", "((- (N ^ N)) - N)"),
            ("N < N - N", "(N < (N - N))"),
            ("N < N < N", "error"),
        ],
    );
}

#[test]
fn token_levels_hold_across_rules() {
    check(
        "@left(1) '-'\n@left(2) '*'
         @start e = difference | product | '-' e @right(3) | N
         difference = e '-' e
         product = e '*' e",
        &[("N - N * N - N", "((N - (N * N)) - N)"), ("- N * N", "((- N) * N)")],
    );
}

#[test]
fn the_associativity_of_a_token_settles_a_tie() {
    check("@right(1) '-'\n@start e = e '-' e @left(1) | N", &[("N - N - N", "(N - (N - N))")]);
}

/// LALR(1) and Pager's method both refuse the last input.
#[test]
fn a_reduction_wins_only_where_its_lookahead_can_follow() {
    check(
        "@left(1) A\n@start s = A x A | B x B\nx = A | A A",
        &[("A A A", "(A A A)"), ("A A A A", "error"), ("B A A B", "(B (A A) B)")],
    );
}

#[test]
fn only_the_states_that_need_it_are_split() {
    let states = |rules| Outcome::of(rules).valid().automaton.states.len();
    let lalr = states("@start s = A x C | A y D | B x E | B y F\nx = N N\ny = N N");
    let lr1 = states("@start s = A x C | A y D | B x D | B y C\nx = N N\ny = N N");
    assert_eq!((lalr, lr1), (14, 16));
}

#[test]
fn a_conflict_that_precedence_cuts_off_is_none() {
    check("@left(1) A B\n@start s = x B | A B y\nx = A\ny = C | C", &[("A B", "(A B)")]);
}

#[test]
fn settlements_are_recorded() {
    let Compiled { grammar, bnf, automaton, .. } =
        &Outcome::of("@start e = e '<' e @nonassoc(1) | e '+' e @left(2) | N").valid();
    let names = Names { grammar, bnf };
    let describe = |settled: &lr::Settlement| {
        let production = names.production(settled.production);
        let levels = (settled.reduce.level, settled.shift.level);
        format!(
            "{production}, {}: {levels:?} {:?}",
            names.terminal(settled.terminal),
            settled.outcome
        )
    };
    assert_eq!(
        Vec::from_iter(automaton.settlements.iter().map(describe)),
        [
            "e = e '+' e, '+': (2, 2) Reduce",
            "e = e '+' e, '<': (2, 1) Reduce",
            "e = e '<' e, '+': (1, 2) Shift",
            "e = e '<' e, '<': (1, 1) Reject",
        ]
    );
}

#[test]
fn a_closure_is_listed_in_the_names_of_the_grammar() {
    let Compiled { grammar, bnf, automaton, .. } = &Outcome::of("@start s = N? ';'").valid();
    let items = automaton.states[automaton.starts[0]].closure(bnf).into_iter();
    assert_eq!(
        Vec::from_iter(items.map(|item| Names { grammar, bnf }.item(item))),
        ["@start s = • s", "s = • N? ';'", "N? = • N", "N? = •"]
    );
}

#[test]
fn conformance_grammars_get_no_message_about_precedence() {
    for (path, text) in files("../tests/conformance", "lox") {
        let outcome = Outcome::of_files(Sources::single(&path.to_string_lossy(), &text));
        let is_clean =
            outcome.compiled.is_some() && !outcome.codes().contains(&"unused-precedence");
        assert!(is_clean, "{}", outcome.rendered());
    }
}
