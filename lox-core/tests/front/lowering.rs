//! The plain productions that rules become.

use lox_core::bnf::{Bnf, Build, Production, Symbol};
use lox_core::grammar::Grammar;
use lox_core::id::Id;

use crate::Outcome;

fn lower(rules: &str) -> (Grammar, Bnf) {
    Outcome::of(&format!("@lexer\n@external A B C\n@parser\n@start {rules}")).valid()
}

/// Checks every production but those that accept.
#[track_caller]
fn check(rules: &str, expected: &[&str]) {
    let (grammar, bnf) = lower(rules);
    let productions = bnf.productions.entries().filter(|(id, _)| !bnf.accepts(*id));
    let shown: Vec<_> = productions.map(|(_, each)| show(&grammar, &bnf, each)).collect();
    assert_eq!(shown, expected);
}

fn show(grammar: &Grammar, bnf: &Bnf, production: &Production) -> String {
    let mut text = format!("{} =", bnf.nonterminals[production.nonterminal].name);
    for symbol in &production.symbols {
        text += " ";
        text += match *symbol {
            Symbol::Nonterminal(id) => &bnf.nonterminals[id].name,
            Symbol::Terminal(id) => {
                bnf.token(id).map_or("@error", |id| &grammar.tokens[id].display)
            }
        };
    }
    if let Some(precedence) = production.precedence {
        text += &format!(" @{}", precedence.level);
    }
    format!("{text} => {}", show_build(grammar, &production.build))
}

fn show_build(grammar: &Grammar, build: &Build) -> String {
    let one = |build| show_build(grammar, build);
    let all = |builds: &[Build]| {
        builds.iter().map(|build| show_build(grammar, build)).collect::<Vec<_>>().join(" ")
    };
    match build {
        Build::Symbol(position) => format!("${position}"),
        Build::Action { rule, production, arguments, symbols } => {
            format!(
                "{}{production}[{symbols:?}]({})",
                grammar.rules[*rule].name.text,
                all(arguments)
            )
        }
        Build::Tuple(values) => format!("({})", all(values)),
        Build::None => "none".to_owned(),
        Build::Some(value) => format!("some {}", one(value)),
        Build::EmptyList => "[]".to_owned(),
        Build::Push { list, item, filtered } => {
            format!("{} {} {}", one(list), if *filtered { "+!" } else { "+" }, one(item))
        }
    }
}

#[test]
fn equal_terms_share_a_helper() {
    check(
        "s = A? B* B+ A? @error",
        &[
            "s = A? B* B+ A? @error => s0[0..5]($0 $1 $2 $3 $4)",
            "A? = A => some $0",
            "A? = => none",
            "B* = B+ => $0",
            "B* = => []",
            "B+ = B+ B => $0 + $1",
            "B+ = B => [] + $0",
        ],
    );
}

#[test]
fn a_filtered_list_filters_every_item() {
    check(
        "s = A*!",
        &[
            "s = A*! => s0[0..1]($0)",
            "A*! = A+! => $0",
            "A*! = => []",
            "A+! = A+! A => $0 +! $1",
            "A+! = A => [] +! $0",
        ],
    );
}

#[test]
fn separators_are_dropped() {
    check(
        "s = @list(A, (B | C C))?",
        &[
            "s = @list(A, (B | C C))? => s0[0..1]($0)",
            "@list(A, (B | C C))? = @list(A, (B | C C)) => $0",
            "@list(A, (B | C C))? = => []",
            "@list(A, (B | C C)) = @list(A, (B | C C)) B A => $0 + $2",
            "@list(A, (B | C C)) = @list(A, (B | C C)) C C A => $0 + $3",
            "@list(A, (B | C C)) = A => [] + $0",
        ],
    );
}

#[test]
fn an_inline_separator_still_runs_its_action() {
    check(
        "s = @list(A, t)\n@inline t = B",
        &[
            "s = @list(A, t) => s0[0..1]($0)",
            "@list(A, t) = @list(A, t) t A => $0 + $2",
            "@list(A, t) = A => [] + $0",
            "t = B => t0[0..1]($0)",
        ],
    );
}

#[test]
fn groups_are_expanded_in_place() {
    check(
        "s = s (A | B) s @left(1) | C (A B | @empty) (B C)?",
        &[
            "s = s A s @1 => s0[0..3]($0 $1 $2)",
            "s = s B s @1 => s0[0..3]($0 $1 $2)",
            "s = C A B (B C)? => s1[0..4]($0 ($1 $2) $3)",
            "s = C (B C)? => s1[0..2]($0 () $1)",
            "(B C)? = B C => some ($0 $1)",
            "(B C)? = => none",
        ],
    );
}

#[test]
fn inline_rules_lend_their_qualifier_only_to_a_rule_that_has_none() {
    check(
        "s = C t | t C @left(1) | t?\n@inline t = A u @left(2)\n@inline u = B | @empty",
        &[
            "s = C A B @2 => s0[0..3]($0 t0[1..3]($1 u0[2..3]($2)))",
            "s = C A @2 => s0[0..2]($0 t0[1..2]($1 u1[2..2]()))",
            "s = A B C @1 => s1[0..3](t0[0..2]($0 u0[1..2]($1)) $2)",
            "s = A C @1 => s1[0..2](t0[0..1]($0 u1[1..1]()) $1)",
            "s = t? => s2[0..1]($0)",
            "t? = A B => some t0[0..2]($0 u0[1..2]($1))",
            "t? = A => some t0[0..1]($0 u1[1..1]())",
            "t? = => none",
        ],
    );
}

#[test]
fn groups_that_would_explode_get_a_helper() {
    let (_, bnf) = lower(&format!("s = {}", "(A | B) ".repeat(40)));
    let names: Vec<_> = bnf.nonterminals.iter().map(|each| each.name.as_str()).collect();
    assert_eq!((names, bnf.productions.len()), (vec!["s", "@start s", "(A | B)"], 4));
}

#[test]
fn nullable_nonterminals_are_marked() {
    let (_, bnf) = lower("s = t u\nt = A* B?\nu = t C");
    let nullable = bnf.nonterminals.iter().filter(|each| each.nullable).map(|each| &each.name);
    assert_eq!(nullable.collect::<Vec<_>>(), ["t", "A*", "B?"]);
}

#[test]
fn unreachable_rules_are_left_out() {
    let (_, bnf) = Outcome::of("@lexer\nA = 'a'\n@parser\n@start s = A\nt = A+").result.unwrap();
    assert_eq!((bnf.nonterminals.len(), bnf.starts.len()), (2, 1));
}

/// Rules are checked as written, so this holds their verdict to the plain productions.
#[test]
fn random_rules_that_pass_the_checks_have_no_useless_or_cyclic_nonterminal() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..3_000 {
        let [s, t, u] = [(); 3].map(|()| random_choice(&mut random, 2));
        let text =
            format!("@lexer\n@external A B\n@parser\n@start s = {s}\nt = {t}\n@inline u = {u}");
        let Some((_, bnf)) = Outcome::of(&text).result else { continue };
        accepted += 1;
        let (productive, nullable) = (derivers(&bnf, true), derivers(&bnf, false));
        assert!(!productive.contains(&false), "{text}");
        assert!(bnf.nonterminals.iter().map(|each| each.nullable).eq(nullable), "{text}");
        assert!(!has_cycle(&bnf), "{text}");
    }
    assert!(accepted > 300, "{accepted}");
}

fn random_choice(random: &mut fastrand::Rng, depth: usize) -> String {
    let count = random.usize(1..3);
    let mut sequence = |_| match random.usize(..8) {
        0 => "@empty".to_owned(),
        1..4 => random_term(random, depth),
        _ => format!("{} {}", random_term(random, depth), random_term(random, depth)),
    };
    (0..count).map(&mut sequence).collect::<Vec<_>>().join(" | ")
}

fn random_term(random: &mut fastrand::Rng, depth: usize) -> String {
    let atom = match random.usize(..8) {
        0 if depth > 0 => format!("({})", random_choice(random, depth - 1)),
        1 if depth > 0 => {
            format!("@list({}, {})", random_term(random, depth - 1), random_term(random, 0))
        }
        _ => random.choice(["A", "A", "A", "B", "B", "B", "s", "t", "u"]).unwrap().to_owned(),
    };
    atom + random.choice(["", "", "", "", "", "?", "*", "+", "*!"]).unwrap()
}

/// Which nonterminals derive some input; or, without terminals, the empty one.
fn derivers(bnf: &Bnf, with_terminals: bool) -> Vec<bool> {
    let mut derives = vec![false; bnf.nonterminals.len()];
    for _ in 0..derives.len() {
        for production in bnf.productions.iter() {
            derives[production.nonterminal.index()] |=
                production.symbols.iter().all(|symbol| match symbol {
                    Symbol::Terminal(_) => with_terminals,
                    Symbol::Nonterminal(id) => derives[id.index()],
                });
        }
    }
    derives
}

fn has_cycle(bnf: &Bnf) -> bool {
    let is_solid = |symbol: &&Symbol| !matches!(symbol, Symbol::Nonterminal(id) if bnf.nonterminals[*id].nullable);
    // Only around a cycle can one nonterminal be replaced by another for ever.
    let mut current: Vec<_> = bnf.nonterminals.ids().collect();
    for _ in 0..bnf.nonterminals.len() {
        let productions = bnf.productions.iter().filter(|each| current.contains(&each.nonterminal));
        let mut next = Vec::new();
        for Production { symbols, .. } in productions {
            let solid = symbols.iter().filter(is_solid).count();
            for symbol in symbols.iter().filter(|symbol| solid == usize::from(is_solid(symbol))) {
                if let Symbol::Nonterminal(id) = symbol {
                    next.push(*id);
                }
            }
        }
        current = next;
    }
    !current.is_empty()
}
