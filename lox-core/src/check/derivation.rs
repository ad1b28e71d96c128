//! Finds rules that derive no input, that derive just themselves, or that cannot be inlined.
//!
//! These are judged on the rules as written, before any helper is made, and each error is at the
//! cause: a rule that only uses a faulty one gets none.

use super::label_cycle;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, Name, RuleId, Term, TermKind};
use crate::graph;
use crate::id::Id;
use crate::report::Report;

pub(super) fn check(grammar: &Grammar, report: &mut Report) {
    let outline = Outline::of(grammar);
    let unproductive = report_unproductive(grammar, &outline, report);
    let nullable = graph::least_model(outline.node_count, &outline.productions);
    for &(term, item, separator) in &outline.lists {
        if nullable[item] && separator.is_none_or(|separator| nullable[separator]) {
            report.add(empty_item(grammar, term));
        }
    }
    report_cycles(grammar, &outline, &nullable, &unproductive, report);
    report_recursive_inlines(grammar, report);
}

/// The rules as productions over numbered nodes: each rule, then one node for every token, then
/// one for each compound term. A list has only its shortest forms, which decide all that is asked.
struct Outline<'g> {
    node_count: usize,
    token: usize,
    productions: Vec<(usize, Vec<usize>)>,
    /// The item of each list, with its node and that of the separator.
    lists: Vec<(&'g Term, usize, Option<usize>)>,
}

impl<'g> Outline<'g> {
    fn of(grammar: &'g Grammar) -> Self {
        let token = grammar.rules.len();
        let mut outline =
            Self { node_count: token + 1, token, productions: Vec::new(), lists: Vec::new() };
        for (node, rule) in grammar.rules.iter().enumerate() {
            for production in &rule.productions {
                let body = outline.nodes(&production.terms);
                outline.productions.push((node, body));
            }
        }
        outline
    }

    fn nodes(&mut self, terms: &'g [Term]) -> Vec<usize> {
        terms.iter().map(|term| self.node(term)).collect()
    }

    fn node(&mut self, term: &'g Term) -> usize {
        let bodies = match &term.kind {
            TermKind::Token(_) | TermKind::Error => return self.token,
            TermKind::Rule(rule) => return rule.index(),
            TermKind::Group(choices) => choices.iter().map(|terms| self.nodes(terms)).collect(),
            TermKind::Optional(inner) => vec![vec![self.node(inner)], Vec::new()],
            TermKind::List { item: term, separator, may_be_empty, .. } => {
                let item = self.node(term);
                let separator = separator.as_ref().map(|separator| self.node(separator));
                self.lists.push((term, item, separator));
                let mut bodies = vec![vec![item]];
                bodies.extend(separator.map(|separator| vec![item, separator, item]));
                bodies.extend(may_be_empty.then(Vec::new));
                bodies
            }
        };
        let node = self.node_count;
        self.node_count += 1;
        self.productions.extend(bodies.into_iter().map(|body| (node, body)));
        node
    }
}

/// Returns which nodes derive no input.
fn report_unproductive(grammar: &Grammar, outline: &Outline, report: &mut Report) -> Vec<bool> {
    let mut clauses = outline.productions.clone();
    clauses.push((outline.token, Vec::new()));
    let productive = graph::least_model(outline.node_count, &clauses);
    let mut needs = vec![Vec::new(); outline.node_count];
    for (head, body) in clauses.iter().filter(|(head, _)| !productive[*head]) {
        needs[*head].extend(body.iter().filter(|&&node| !productive[node]));
    }
    for component in graph::components(&needs) {
        let mut needed = component.iter().flat_map(|&node| &needs[node]);
        if productive[component[0]] || needed.any(|node| component.binary_search(node).is_err()) {
            continue;
        }
        let cycle = rule_names(grammar, &component);
        let name = &cycle[0].text;
        let error = Diagnostic::error("endless-rule", format!("no input can match `{name}`"));
        report.add(
            label_cycle(error, &cycle)
                .note(format!("every production leads back to `{name}`, so it never ends"))
                .help("add a production that does not, or write the repetition as `x+` or `x*`"),
        );
    }
    productive.iter().map(|productive| !productive).collect()
}

fn empty_item(grammar: &Grammar, item: &Term) -> Diagnostic {
    let name = grammar.spell(item);
    let error =
        Diagnostic::error("empty-repeat", format!("`{name}` is repeated, but can be empty"))
            .label(item.location, "this can match no tokens")
            .note("any number of empty items would fit the same input");
    match item.kind {
        TermKind::Rule(rule) => error
            .label(grammar.rules[rule].name.location, "declared here")
            .help(format!("make `{name}` match at least one token, or do not repeat it")),
        _ => error.help("make each item match at least one token: `x*`, not `(x?)*` or `x**`"),
    }
}

fn report_cycles(
    grammar: &Grammar,
    outline: &Outline,
    nullable: &[bool],
    unproductive: &[bool],
    report: &mut Report,
) {
    let mut derives_alone = vec![Vec::new(); outline.node_count];
    for (head, body) in outline.productions.iter().filter(|(head, _)| !unproductive[*head]) {
        let mut solid = body.iter().filter(|&&node| !nullable[node]);
        match (solid.next(), solid.next()) {
            (None, _) => derives_alone[*head].extend_from_slice(body),
            (Some(&node), None) => derives_alone[*head].push(node),
            _ => {}
        }
    }
    for component in graph::components(&derives_alone) {
        if !graph::is_cyclic(&component, &derives_alone) {
            continue;
        }
        let cycle = rule_names(grammar, &component);
        let name = &cycle[0].text;
        let error = Diagnostic::error("cyclic-rule", format!("`{name}` can derive just itself"));
        let mut error = label_cycle(error, &cycle);
        let written = outline.productions.iter().filter(|(head, _)| *head == component[0]);
        let mut pairs = written.zip(&grammar.rules[RuleId::new(component[0])].productions);
        let on_cycle = |node: &usize| component.binary_search(node).is_ok();
        let closes = |body: &[usize]| {
            let mut solid = body.iter().filter(|&&node| !nullable[node]);
            solid.clone().count() <= 1 && solid.all(on_cycle) && body.iter().any(on_cycle)
        };
        if report.wants_errors()
            && let Some((_, production)) = pairs.find(|((_, body), _)| closes(body))
        {
            error = error.label(production.location, format!("this can be `{name}` alone"));
        }
        report.add(
            error
                .note("so one input would have endlessly many trees")
                .help("remove that production, or make it match at least one more token"),
        );
    }
}

fn report_recursive_inlines(grammar: &Grammar, report: &mut Report) {
    if !grammar.rules.iter().any(|rule| rule.inline) {
        return;
    }
    let uses = grammar.inline_uses();
    for component in graph::components(&uses) {
        if graph::is_cyclic(&component, &uses) {
            let cycle = rule_names(grammar, &component);
            let message = format!("`@inline` rule `{}` is recursive", cycle[0].text);
            report.add(
                label_cycle(Diagnostic::error("bad-inline", message), &cycle)
                    .note("its expansion would never end")
                    .help("remove `@inline` from it"),
            );
        }
    }
}

/// The names of the rules among some nodes. Every cycle has one, since terms form a tree.
fn rule_names<'g>(grammar: &'g Grammar, nodes: &[usize]) -> Vec<&'g Name> {
    nodes.iter().filter_map(|&node| grammar.rules.get(node)).map(|rule| &rule.name).collect()
}
