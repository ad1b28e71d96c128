//! The diagnostics of the token automaton: limits that were passed, and rules that never win.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{self, MAX_WORK, Parts};
use super::product::Fate;
use super::{
    Alphabet, LexerRuleId, MAX_CLASSES, MAX_DECLARATIONS, MAX_STATES, MAX_TRANSITIONS, Rules,
};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Effect, Grammar, LexerRule, Pattern};
use crate::id::IdVec;

const TOO_BIG: &str = "lexer-too-big";
const FIRST_WINS: &str = "of two matches of the same length, the one declared first wins";

/// The most rules that a warning shows as hiding another.
const SHOWN_WINNERS: usize = 3;

pub(super) fn check_declarations(rules: &Rules) -> Result<(), Box<Diagnostic>> {
    let all = || rules.iter().map(|(_, rule)| rule);
    let mut changes = all().flat_map(|rule| rule.mode_changes.iter().map(|_| rule.location));
    let excess = [
        ("lexer rules", all().nth(MAX_DECLARATIONS).map(|rule| rule.location)),
        ("mode actions", changes.nth(MAX_DECLARATIONS)),
    ];
    match excess.into_iter().find_map(|(what, location)| Some((what, location?))) {
        Some((what, location)) => {
            let message = format!("the grammar has more than {MAX_DECLARATIONS} {what}");
            Err(Diagnostic::error(TOO_BIG, message)
                .label(location, "the limit is passed here")
                .into())
        }
        None => Ok(()),
    }
}

pub(super) fn too_many_classes(rule: &LexerRule) -> Diagnostic {
    let message = format!("the lexer rules tell more than {MAX_CLASSES} kinds of character apart");
    Diagnostic::error(TOO_BIG, message)
        .label(rule.location, "the limit is passed here")
        .help("match such words with one rule, and look them up in an action")
}

pub(super) fn too_many_states(grammar: &Grammar, rules: &Rules, alphabet: &Alphabet) -> Diagnostic {
    let (rule, is_too_big_alone) = costliest(rules, alphabet);
    let rule = rules[rule].1;
    let name = describe(grammar, rule);
    let error = if is_too_big_alone {
        Diagnostic::error(TOO_BIG, format!("{name} makes the lexer too big"))
            .label(rule.location, "this rule needs too many states")
            .help(
                "a count needs a state for each repeat, and doubles the states with each one if it \
                 follows an open repeat; match more loosely and check the text in an action, or \
                 use `@scan`",
            )
    } else {
        Diagnostic::error(TOO_BIG, format!("{name} and the rules beside it make the lexer too big"))
            .label(rule.location, "this is among the biggest")
            .help(
                "rules that can match the same text multiply their states, and each word adds its \
                 own; start such rules differently, or match words with one rule and look them up",
            )
    };
    error.note(format!(
        "the limits are {MAX_STATES} states, {MAX_TRANSITIONS} transitions, and a few seconds' \
         work to find them"
    ))
}

/// The rule that takes the most work alone, as far as a part of the allowed work can tell, and
/// whether it takes most of that.
fn costliest(rules: &Rules, alphabet: &Alphabet) -> (LexerRuleId, bool) {
    const ALLOWED: usize = MAX_WORK / 4;
    let mut suspects: Vec<_> = rules.ids().collect();
    suspects.sort_by_cached_key(|&rule| std::cmp::Reverse(repeats(&rules[rule].1.pattern)));
    let mut work_left = ALLOWED;
    let mut worst = (0, suspects[0]);
    for rule in suspects {
        let mut parts = Parts::new(rules, alphabet, work_left);
        let fits = parts.add(&[rule]).is_ok();
        let work = if fits { work_left - parts.work_left() } else { work_left };
        if work > worst.0 {
            worst = (work, rule);
        }
        work_left -= work;
        if work_left == 0 {
            break;
        }
    }
    (worst.1, worst.0 > ALLOWED / 2)
}

fn repeats(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Literal(_) | Pattern::Class(_) => 0,
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().map(repeats).sum(),
        Pattern::Repeat { pattern, .. } => 1 + repeats(pattern),
    }
}

/// Warns of each rule that never wins, unless its token comes from another rule. Those that one
/// rule hides alone share a warning.
pub(super) fn hidden_rules(
    grammar: &Grammar,
    rules: &Rules,
    fates: &IdVec<LexerRuleId, Fate>,
) -> Vec<Diagnostic> {
    let (winners, losers): (Vec<_>, Vec<_>) = rules.ids().partition(|&rule| fates[rule].wins);
    let effects: BTreeSet<_> = winners.iter().map(|&rule| rules[rule].1.effect).collect();
    let mut warnings: Vec<(Vec<LexerRuleId>, Vec<&LexerRule>)> = Vec::new();
    let mut warning_of = BTreeMap::new();
    for loser in losers {
        let rule = rules[loser].1;
        if matches!(rule.effect, Effect::Emit(_)) && effects.contains(&rule.effect) {
            continue;
        }
        let mut beaten_by = fates[loser].beaten_by.clone();
        beaten_by.sort_unstable();
        beaten_by.truncate(SHOWN_WINNERS);
        let index = match beaten_by[..] {
            [winner] => *warning_of.entry(winner).or_insert(warnings.len()),
            _ => warnings.len(),
        };
        match warnings.get_mut(index) {
            Some((_, hidden)) => hidden.push(rule),
            None => warnings.push((beaten_by, vec![rule])),
        }
    }
    let warn = |(winners, hidden): &(Vec<LexerRuleId>, Vec<&LexerRule>)| {
        let winners: Vec<_> = winners.iter().map(|&winner| rules[winner].1).collect();
        match hidden[..] {
            [rule] => hidden_rule(grammar, rule, &winners),
            _ => hiding_rule(grammar, winners[0], hidden),
        }
    };
    warnings.iter().map(warn).collect()
}

fn hiding_rule(grammar: &Grammar, winner: &LexerRule, hidden: &[&LexerRule]) -> Diagnostic {
    let (first, last) = (hidden[0], hidden[hidden.len() - 1]);
    let [name, first_name, last_name] = [winner, first, last].map(|rule| describe(grammar, rule));
    let others =
        if hidden.len() == 2 { last_name.clone() } else { format!("{} more", hidden.len() - 1) };
    let message = format!("{first_name} and {others} can never match: {name} hides them");
    Diagnostic::warning("hidden-token", message)
        .label(winner.location, "this matches all that they do")
        .label(first.location, "the first that it hides")
        .label(last.location, "the last that it hides")
        .note(FIRST_WINS)
        .help(format!("move {name} below {last_name}"))
}

fn hidden_rule(grammar: &Grammar, rule: &LexerRule, winners: &[&LexerRule]) -> Diagnostic {
    let name = describe(grammar, rule);
    let Some(first) = winners.first() else {
        let warning = Diagnostic::warning("hidden-token", format!("{name} can never match"))
            .label(rule.location, "this matches only the empty text, which never counts");
        return if parts::is_lazy(&rule.pattern) {
            warning.help("a lazy repeat takes as little as it can; put what ends it after it")
        } else {
            warning
        };
    };
    let names: Vec<_> = winners.iter().map(|winner| describe(grammar, winner)).collect();
    let verb = if winners.len() == 1 { "hides" } else { "hide" };
    let message = format!("{name} can never match: {} {verb} it", names.join(" and "));
    let mut warning = Diagnostic::warning("hidden-token", message)
        .label(rule.location, "all that this matches goes to an earlier rule");
    for winner in winners {
        warning = warning.label(winner.location, "this matches the same text");
    }
    warning.note(FIRST_WINS).help(format!("move {name} above {}", describe(grammar, first)))
}

fn describe(grammar: &Grammar, rule: &LexerRule) -> String {
    match rule.effect {
        Effect::Emit(token) if rule.is_fragment => {
            format!("the fragment that emits `{}`", grammar.tokens[token].name.text)
        }
        Effect::Emit(token) => format!("`{}`", grammar.tokens[token].name.text),
        Effect::Accumulate | Effect::Discard => "a fragment".to_owned(),
    }
}
