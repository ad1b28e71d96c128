//! Says why productions and actions do not match, and what to write instead.

use proc_macro2::{Ident, TokenStream};

use super::matching::Matcher;
use super::shape::Shape;
use super::suggest::{action_name, parameter_names};
use super::{Action, RuleActions};
use crate::attribute::Mistake;
use crate::attribute::tokens::display;
use crate::diagnostic::{Diagnostic, nearest};
use crate::grammar::{Grammar, Rule, RuleId, Term};

/// How many productions one message shows.
const MAX_SHOWN: usize = 12;

pub(super) struct Explainer<'a> {
    pub(super) grammar: &'a Grammar,
    pub(super) matcher: &'a Matcher<'a>,
}

impl Explainer<'_> {
    /// An action that serves nothing and a production that nothing serves are usually one mistake,
    /// so they are paired up first.
    pub(super) fn explain(&self, candidates: &[Vec<usize>]) -> Vec<Mistake> {
        let matcher = self.matcher;
        let mut mistakes = Vec::new();
        let mut unserved: Vec<usize> =
            (0..candidates.len()).filter(|&index| candidates[index].is_empty()).collect();
        let mut unused = matcher.unused(candidates);
        // Those that an `@as` names go first, since there is no doubt about their productions.
        unused.sort_by_key(|&action| !matcher.is_labelled(action));
        for action in unused {
            let may_be_meant = |&&production: &&usize| {
                let named = matcher.named_by(&matcher.rule.productions[production]);
                named == matcher.is_labelled(action).then_some(action)
            };
            let meant = unserved
                .iter()
                .filter(may_be_meant)
                .min_by_key(|&&production| self.distance(action, production));
            if let Some(&meant) = meant {
                mistakes.push(self.misfit(action, meant));
                unserved.retain(|&other| !self.share_action(meant, other));
            } else if !matcher.is_labelled(action) {
                mistakes.push(self.useless(action));
            }
        }
        // What is left of those with an `@as` shares its action with a production that it does fit.
        unserved.retain(|&production| {
            let named = matcher.named_by(&matcher.rule.productions[production]);
            named.inspect(|&action| mistakes.push(self.misfit(action, production))).is_none()
        });
        if !unserved.is_empty() {
            mistakes.push(self.missing(&unserved));
        }
        let mut reported = Vec::new();
        for (production, found) in candidates.iter().enumerate() {
            let is_unknown = |&id| matcher.types.all[id].shape.holds(&Shape::Anything);
            if found.len() > 1
                && !reported.contains(&found)
                && !matcher.values[production].iter().any(is_unknown)
            {
                reported.push(found);
                mistakes.push(self.ambiguous(production, found, candidates));
            }
        }
        mistakes
    }

    fn missing(&self, unserved: &[usize]) -> Mistake {
        let rule = self.matcher.rule;
        let name = &rule.name.text;
        let message = match unserved {
            _ if self.matcher.actions.is_empty() => format!("rule `{name}` has no action"),
            [_] => format!("a production of `{name}` has no action"),
            _ => format!("{} productions of `{name}` have no action", unserved.len()),
        };
        let mut diagnostic = Diagnostic::error("missing-action", message);
        let mut signatures: Vec<String> = Vec::new();
        let mut taken: Vec<String> =
            self.matcher.actions.iter().map(|action| action.method.name.to_string()).collect();
        let shown = &unserved[..unserved.len().min(MAX_SHOWN)];
        for (position, &production) in shown.iter().enumerate() {
            diagnostic = diagnostic.label(rule.productions[production].location, "");
            if !shown[..position].iter().any(|&earlier| self.share_action(earlier, production)) {
                let name = self.unused_name(production, &taken);
                let body = if self.output().is_some() { "{ todo!() }" } else { "{}" };
                signatures.push(format!("{} {body}", self.signature(&name, production)));
                taken.push(name);
            }
        }
        let has_type = !self.matcher.actions.is_empty() || self.output().is_some();
        let advice = if has_type {
            "add to the impl block:"
        } else {
            "add to the impl block, with the return type that you want:"
        };
        Mistake::new(
            &TokenStream::new(),
            diagnostic.help(format!("{advice}\n{}", signatures.join("\n"))),
        )
    }

    fn misfit(&self, index: usize, production: usize) -> Mistake {
        let (matcher, action) = (self.matcher, &self.matcher.actions[index]);
        let (name, written) = (&action.method.name, &matcher.rule.productions[production]);
        let signature = format!(
            "the signature for this production is\n{}",
            self.signature(&name.to_string(), production)
        );
        let wrong = matcher
            .pairs(index, production)
            .position(|(parameter, value)| !matcher.may_take(parameter, value));
        if let Some(label) = written.label.as_ref().filter(|label| label.text != action.suffix) {
            let wanted = format!("on_{}__{}", matcher.rule.name.text, label.text);
            let diagnostic = Diagnostic::error(
                "missing-action",
                format!("there is no `{wanted}`, and `{name}` serves no production"),
            )
            .label(label.location, format!("this asks for `{wanted}`"))
            .help(format!("rename `{name}` to `{wanted}`, or change the `@as`"));
            Mistake::new(name, diagnostic)
        } else if !matcher.has_arity(index, production) {
            let (parameters, terms) =
                (count(action.parameters.len(), "parameter"), count(written.terms.len(), "term"));
            let mut diagnostic = Diagnostic::error(
                "wrong-parameter-count",
                format!("`{name}` has {parameters}, but its production has {terms}"),
            )
            .label(written.location, "each term gives one value, literals too");
            if action.parameters.contains(&Shape::named("Span", Vec::new())) {
                diagnostic = diagnostic.help(
                    "to get the production's extent, mark the `Span` parameter with `#[span]`",
                );
            }
            Mistake::new(name, diagnostic.help(signature))
        } else if let Some((position, parameter)) =
            wrong.and_then(|position| Some((position, action.method.terms().nth(position)?)))
        {
            let (pattern, taken) = (display(&parameter.pattern), display(&parameter.written));
            let given = &matcher.types.all[matcher.values[production][position]].text;
            let diagnostic = Diagnostic::error(
                "wrong-parameter-type",
                format!(
                    "parameter `{pattern}` of `{name}` is `{taken}`, but its term gives `{given}`"
                ),
            )
            .label(written.terms[position].location, format!("this gives `{given}`"));
            Mistake::new(&parameter.written, diagnostic.help(signature))
        } else {
            self.useless(index)
        }
    }

    fn useless(&self, index: usize) -> Mistake {
        let (rule, name) = (self.matcher.rule, &self.matcher.actions[index].method.name);
        let diagnostic = Diagnostic::error(
            "unused-action",
            format!("`{name}` matches no production of `{}`", rule.name.text),
        );
        let productions = 0..rule.productions.len();
        let closest =
            productions.min_by_key(|&production| self.distance(index, production)).unwrap_or(0);
        let written = &rule.productions[closest];
        let text = match &written.label {
            Some(label) => {
                format!("the closest one is bound to `on_{}__{}`", rule.name.text, label.text)
            }
            None => {
                format!("the closest one gives ({}), and has an action", self.type_list(closest))
            }
        };
        Mistake::new(
            name,
            diagnostic
                .label(written.location, text)
                .help("add a production for it to the grammar, or remove it"),
        )
    }

    fn ambiguous(&self, production: usize, found: &[usize], candidates: &[Vec<usize>]) -> Mistake {
        let (rule, actions) = (self.matcher.rule, self.matcher.actions);
        let names: Vec<String> =
            found.iter().map(|&action| format!("`{}`", actions[action].method.name)).collect();
        let message = format!(
            "a production of `{}` matches {} actions: {}",
            rule.name.text,
            found.len(),
            names.join(" and ")
        );
        let mut diagnostic = Diagnostic::error("ambiguous-action", message);
        for alike in (production..candidates.len())
            .filter(|&other| candidates[other] == found)
            .take(MAX_SHOWN)
        {
            diagnostic = diagnostic.label(
                rule.productions[alike].location,
                format!("gives ({})", self.type_list(alike)),
            );
        }
        let last = &actions[found[found.len() - 1]];
        let suffix = if last.suffix.is_empty() { "name" } else { &last.suffix };
        let help = format!(
            "keep one action, or end a production with `@as({suffix})` to bind it to `on_{}__{suffix}`",
            rule.name.text
        );
        Mistake::new(
            &last.method.name,
            diagnostic
                .note("actions are matched by their parameter types, not by their suffixes")
                .help(help),
        )
    }

    /// How many parameters would have to change, and then how unlike the `@as` the suffix is.
    fn distance(&self, action: usize, production: usize) -> (usize, usize) {
        let (matcher, action) = (self.matcher, &self.matcher.actions[action]);
        let values: Vec<&Shape> =
            matcher.values[production].iter().map(|&id| &matcher.types.all[id].shape).collect();
        let label = matcher.rule.productions[production].label.as_ref();
        let parameters: Vec<&Shape> = action.parameters.iter().collect();
        let unlikeness = label.map_or(0, |label| strsim::osa_distance(&label.text, &action.suffix));
        (strsim::generic_levenshtein(&parameters, &values), unlikeness)
    }

    fn share_action(&self, first: usize, second: usize) -> bool {
        let label = |index: usize| {
            self.matcher.rule.productions[index].label.as_ref().map(|label| &label.text)
        };
        label(first) == label(second)
            && (label(first).is_some() || self.type_list(first) == self.type_list(second))
    }

    fn type_list(&self, production: usize) -> String {
        let texts = self.matcher.values[production]
            .iter()
            .map(|&id| self.matcher.types.all[id].text.as_str());
        texts.collect::<Vec<_>>().join(", ")
    }

    fn unused_name(&self, production: usize, taken: &[String]) -> String {
        let rule = self.matcher.rule;
        let needs_several = (1..rule.productions.len()).any(|other| !self.share_action(0, other));
        let is_taken = |name: &str| taken.iter().any(|other| other == name);
        action_name(self.grammar, rule, &rule.productions[production], needs_several, &is_taken)
    }

    /// What follows the `->` of the rule's actions.
    fn output(&self) -> Option<&str> {
        let text = self.matcher.types.all[self.matcher.output].text.as_str();
        Some(text).filter(|text| !["_", "()"].contains(text))
    }

    fn signature(&self, name: &str, production: usize) -> String {
        let (matcher, output) = (self.matcher, self.output());
        let types = matcher.values[production]
            .iter()
            .map(|&id| matcher.types.all[id].text.clone())
            .collect();
        let names = parameter_names(self.grammar, &matcher.rule.productions[production]);
        super::suggest::signature(
            name,
            names,
            types,
            output,
            matcher.types.declared_lifetime.as_deref(),
        )
    }
}

/// Also returns the rule that was probably meant.
pub(super) fn unknown_rule(grammar: &Grammar, name: &Ident) -> (Mistake, Option<RuleId>) {
    let text = name.to_string();
    let after_prefix = &text["on_".len()..];
    let rule = after_prefix.split("__").next().unwrap_or_default();
    let names = || grammar.rules.iter().map(|rule| rule.name.text.as_str());
    let prefixes =
        names().filter(|name| rule.strip_prefix(name).is_some_and(|rest| rest.starts_with('_')));
    let near = nearest(rule, names());
    let meant = near
        .filter(|near| strsim::osa_distance(rule, near) <= 2)
        .or(prefixes.max_by_key(|name| name.len()))
        .or(near);
    let meant = grammar.rules.entries().find(|(_, rule)| Some(rule.name.text.as_str()) == meant);

    let diagnostic = Diagnostic::error(
        "unknown-rule",
        format!("`{name}` is named as an action, but there is no rule `{rule}`"),
    );
    let diagnostic = match meant {
        Some((_, meant)) => {
            let renamed = match after_prefix
                .strip_prefix(&meant.name.text)
                .and_then(|rest| rest.strip_prefix('_'))
            {
                Some(suffix) => format!("on_{}__{suffix}", meant.name.text),
                None => format!("on_{}{}", meant.name.text, &after_prefix[rule.len()..]),
            };
            diagnostic
                .label(meant.name.location, "a rule with a similar name")
                .help(format!("did you mean `{renamed}`?"))
        }
        None if rule == "bounds" => diagnostic.help(format!("did you mean the hook `_{name}`?")),
        None => {
            diagnostic.help("if it is not an action, give it a name that does not start with `on_`")
        }
    };
    (Mistake::new(name, diagnostic), meant.map(|(id, _)| id))
}

pub(super) fn two_return_types(rule: &Rule, usual: &Action, odd: &Action) -> Mistake {
    let gives = |action: &Action| {
        format!("`{}` gives `{}`", action.method.name, display(&action.value_code()))
    };
    let diagnostic = Diagnostic::error(
        "two-return-types",
        format!("rule `{}` has two types: {}, but {}", rule.name.text, gives(odd), gives(usual)),
    )
    .label(rule.name.location, "all of this rule's actions must give one type")
    .note("types are compared as written, so an alias differs from what it stands for");
    odd.value.map_or_else(
        || Mistake::new(&odd.method.name, diagnostic.clone()),
        |value| Mistake::new(value, diagnostic.clone()),
    )
}

pub(super) fn no_return_type(
    rule: &Rule,
    methods: &RuleActions,
    taker: &Action,
    written: &syn::Type,
) -> Mistake {
    let (name, taker, written) =
        (&methods.actions[0].method.name, &taker.method.name, display(written));
    let diagnostic = Diagnostic::error(
        "missing-return-type",
        format!("`{name}` has no return type, but `{taker}` takes its value as `{written}`"),
    )
    .label(rule.name.location, "this rule gives `()`")
    .help(format!(
        "add `-> {written}` to each action of `{}`, or take `()` in `{taker}`",
        rule.name.text
    ));
    Mistake::new(name, diagnostic)
}

pub(super) fn mixed_group(
    rule: &Rule,
    methods: &RuleActions,
    group: &Term,
    first: &str,
    other: &str,
) -> Mistake {
    let message = format!("a group in `{}` has alternatives of two types", rule.name.text);
    let diagnostic = Diagnostic::error("mixed-group", message)
        .label(group.location, format!("gives `{first}` or `{other}`"))
        .help(
            "make each alternative a production of its own, or move them to a rule whose \
             actions give one type",
        );
    Mistake::new(&methods.actions.first().map(|action| &action.method.name), diagnostic)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
