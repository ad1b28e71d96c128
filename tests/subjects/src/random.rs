//! Random grammars that have no conflicts.
//!
//! Few random grammars are LR(1), so one is grown a production at a time, and a step that brings an
//! error is taken back.

use fastrand::Rng;
use lox_core::source::Sources;

use crate::subject::{Style, TABLES_ONLY};

const TOKENS: u8 = 14;
const STEPS: usize = 30;

#[derive(Clone)]
struct Draft {
    levels: String,
    /// The words before each rule's name, and its productions.
    rules: Vec<(&'static str, Vec<String>)>,
}

pub(crate) fn grammar(rng: &mut Rng) -> String {
    let level = |level: u8| {
        let side = rng.choice(["left", "left", "right", "nonassoc"]).unwrap_or_default();
        format!("@{side}({}) {} {}\n", level + 1, token_at(level * 2), token_at(level * 2 + 1))
    };
    let levels = (0..6).map(level).collect();
    let mut draft = Draft {
        levels: if rng.bool() { levels } else { String::new() },
        rules: vec![("@start", vec![token(rng)])],
    };
    let recovers = rng.bool();
    if !draft.levels.is_empty() && rng.bool() {
        draft.rules[0].1.extend((0..12).map(|operator| format!("r0 {} r0", token_at(operator))));
    }
    for _ in 0..STEPS {
        let mut next = draft.clone();
        grow(&mut next, recovers, rng);
        let grammar = lox_core::read(&Sources::single("", &text(&next)), &mut Vec::new());
        if grammar.and_then(|grammar| lox_core::compile(grammar, &mut Vec::new())).is_some() {
            draft = next;
        }
    }
    text(&draft)
}

pub(crate) fn style(rng: &mut Rng) -> Style {
    let mut some_rules = || [0, 0, rng.u64(..), rng.u64(..) & rng.u64(..)][rng.usize(..4)];
    let (spanned, bounded) = (some_rules(), some_rules());
    // 64 more tokens need wide sets of terminals.
    Style { spanned, bounded, padding: rng.choice([0, 0, 0, 0, 64, TABLES_ONLY]).unwrap_or(0) }
}

fn grow(draft: &mut Draft, recovers: bool, rng: &mut Rng) {
    let (rule, count) = (rng.usize(..draft.rules.len()), draft.rules.len());
    let mut terms: Vec<String> = (0..rng.usize(..4)).map(|_| term(count, recovers, rng)).collect();
    if rng.bool() {
        terms.insert(0, token(rng));
    }
    if rng.usize(..3) == 0 {
        terms.insert(rng.usize(..=terms.len()), format!("r{count}"));
        let first =
            if rng.usize(..4) == 0 { "@empty".to_owned() } else { term(count, recovers, rng) };
        draft.rules.push((
            rng.choice(["", "", "", "", "@inline", "@start"]).unwrap_or_default(),
            vec![first],
        ));
    }
    draft.rules[rule].1.push(if terms.is_empty() { "@empty".to_owned() } else { terms.join(" ") });
}

fn term(rules: usize, recovers: bool, rng: &mut Rng) -> String {
    let item = match rng.usize(..12) {
        0 | 1 if recovers => "@error".to_owned(),
        2 => format!("({} | {})", token(rng), token(rng)),
        3 => format!("({} {})", token(rng), term(rules, recovers, rng)),
        4..=8 => format!("r{}", rng.usize(..rules)),
        _ => token(rng),
    };
    match rng.usize(..16) {
        0 => format!("{item}?"),
        1 => format!("{item}*"),
        2 => format!("{item}+"),
        3 if !item.starts_with(['(', '@']) => format!("{item}*!"),
        4 => format!("@list({item}, {}){}", token(rng), if rng.bool() { "?" } else { "" }),
        _ => item,
    }
}

fn token(rng: &mut Rng) -> String {
    token_at(rng.u8(..TOKENS))
}

fn token_at(index: u8) -> String {
    char::from(b'A' + index).to_string()
}

fn text(draft: &Draft) -> String {
    let tokens: String = (0..TOKENS)
        .map(token_at)
        .map(|name| format!("{name} = '{}'\n", name.to_lowercase()))
        .collect();
    let rules = draft.rules.iter().enumerate().map(|(index, (prefix, productions))| {
        format!("{prefix} r{index} = {}\n", productions.join(" | "))
    });
    format!(
        "@lexer\n{tokens}@frag ' '+ @discard\n@parser\n{}{}",
        draft.levels,
        rules.collect::<String>()
    )
}
