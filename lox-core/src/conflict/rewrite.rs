//! Fixes that keep the language as it is, and put off a choice until the input has made it.

use std::collections::{BTreeMap, BTreeSet};

use super::Example;
use super::edit::{Edit, Site, Written};
use crate::bnf::Origin;
use crate::grammar::{Grammar, RuleId, Term, TermKind};
use crate::lr::Names;

/// The most terms of one production that are written out. Each doubles its copies.
const MAX_WRITTEN_OUT: usize = 3;

/// Something whose reduction a conflict forces too early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Early {
    Rule(RuleId),
    /// A term that may be empty.
    Term(Site),
}

/// Sets of things to expand in place, from the smallest change to the largest.
pub(super) fn expansions(example: &Example) -> Vec<BTreeSet<Early>> {
    let grammar = example.context.names.grammar;
    let [one, other] = [0, 1].map(|side| reduced_early(example, side));
    let both = [&one[..], &other[..]].concat();
    let sites = [0, 1].into_iter().filter_map(|side| example.site(side));
    let neighbours = sites.flat_map(|site| {
        let terms = 0..site.written.get(grammar).terms.len();
        terms.map(move |term| Site { term: Some(term), ..site })
    });
    let neighbours = neighbours.filter(|&site| site.term(grammar).is_some_and(may_be_empty));
    let all: Vec<_> = neighbours.map(Early::Term).chain(both.iter().copied()).collect();

    // A rule that has only just started may be the next thing to end too early.
    let started = example.site(1).map(|site| Early::Rule(site.written.rule));
    let further: Vec<_> = both.iter().copied().chain(started).collect();

    let first = |side: &[Early]| Vec::from_iter(side.first().copied());
    let firsts = [first(&one), first(&other)];
    let mut sets = Vec::new();
    for list in [&firsts[0], &firsts[1], &firsts.concat(), &one, &other, &both, &further, &all] {
        let set = BTreeSet::from_iter(list.iter().copied());
        if !set.is_empty() && !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets
}

/// What ends at the conflict in one reading, from the inside out.
fn reduced_early(example: &Example, side: usize) -> Vec<Early> {
    let Names { grammar, bnf } = example.context.names;

    let mut early = Vec::new();
    for (depth, item) in example.items[side].iter().enumerate() {
        let production = &bnf.productions[item.production];
        let site = Site::of(bnf, *item).filter(|site| site.term(grammar).is_some_and(may_be_empty));
        early.extend(site.filter(|_| depth > 0).map(Early::Term));
        if item.dot + usize::from(depth > 0) < production.symbols.len() {
            break;
        }
        if let Origin::Rule(rule) = bnf.nonterminals[production.nonterminal].origin
            && !grammar.starts.contains(&rule)
        {
            early.push(Early::Rule(rule));
        }
    }
    early
}

/// Makes the rules `@inline`, and writes out the terms.
pub(super) fn expand<'a>(names: Names<'a>, early: &BTreeSet<Early>) -> Option<Edit<'a>> {
    let mut edit = Edit::new(names);
    let mut terms = BTreeMap::<_, Vec<_>>::new();
    for &part in early {
        match part {
            Early::Rule(rule) => edit.inline(rule),
            Early::Term(site) => terms.entry(site.written).or_default().push(site.term?),
        }
    }
    for (written, terms) in terms {
        if terms.len() > MAX_WRITTEN_OUT {
            return None;
        }
        let mut copies = vec![written];
        // From the right, so that the other terms keep their indices.
        for &term in terms.iter().rev() {
            for written in copies.clone() {
                copies.push(write_out(&mut edit, written, term));
            }
        }
    }
    Some(edit)
}

/// Whether the term can be written out. `x*!` cannot, since there is no `x+!`.
pub(super) fn may_be_empty(term: &Term) -> bool {
    matches!(
        term.kind,
        TermKind::Optional(_) | TermKind::List { may_be_empty: true, filtered: false, .. }
    )
}

/// Removes a term that may be empty from a production, and returns a copy in which it is present.
pub(super) fn write_out(edit: &mut Edit, written: Written, index: usize) -> Written {
    let copy = edit.duplicate(written);
    let term = edit.change(written).terms.remove(index);
    let present = match without_empty(term) {
        Term { kind: TermKind::Group(mut choices), .. } if choices.len() == 1 => choices.remove(0),
        term => vec![term],
    };
    edit.change(copy).terms.splice(index..=index, present);
    copy
}

fn without_empty(mut term: Term) -> Term {
    match &mut term.kind {
        TermKind::Optional(inner) => return (**inner).clone(),
        TermKind::List { may_be_empty, .. } => *may_be_empty = false,
        _ => {}
    }
    term
}

/// Rewrites the list that the first reading ends, so that it needs no choice at a separator.
/// Also returns the rule that the list is in.
pub(super) fn trailing_separator<'a>(example: &Example<'a>) -> Option<(Edit<'a>, RuleId)> {
    let names @ Names { grammar, .. } = example.context.names;
    let Site { written, term } = example.site(0)?;
    let index = term?;
    let terms = &written.get(grammar).terms;
    let location = terms[index].location;
    let term = |kind| Term { kind, location };
    let TermKind::List { item, separator, may_be_empty: true, filtered: false } =
        &terms[index].kind
    else {
        return None;
    };
    let (range, replacement) = match (separator, &item.kind) {
        // `@list(x, s)? s?` becomes `(@list(x, s) s?)?`.
        (Some(separator), _) => {
            let trailing = terms.get(index + 1)?;
            let TermKind::Optional(inner) = &trailing.kind else { return None };
            let both = vec![without_empty(terms[index].clone()), trailing.clone()];
            let optional = TermKind::Optional(Box::new(term(TermKind::Group(vec![both]))));
            same(grammar, inner, separator).then_some((index..index + 2, optional))?
        }
        // `x (s x)*` becomes `@list(x, s)`.
        (None, TermKind::Group(choices)) => {
            let [choice] = &choices[..] else { return None };
            let ([separator, item], before) = (&choice[..], index.checked_sub(1)?) else {
                return None;
            };
            let list = TermKind::List {
                item: Box::new(item.clone()),
                separator: Some(Box::new(separator.clone())),
                may_be_empty: false,
                filtered: false,
            };
            same(grammar, &terms[before], item).then_some((before..index + 1, list))?
        }
        _ => return None,
    };
    let mut edit = Edit::new(names);
    edit.change(written).terms.splice(range, [term(replacement)]);
    Some((edit, written.rule))
}

/// Turns `list = x s list` into `list = list s x`, if the second reading goes on in such a list.
pub(super) fn recurse_left<'a>(example: &Example<'a>) -> Option<Edit<'a>> {
    let names @ Names { grammar, .. } = example.context.names;
    let (short, long) = (example.site(0)?.written, example.site(1)?.written);
    let ([item], [first, _, last]) = (&short.get(grammar).terms[..], &long.get(grammar).terms[..])
    else {
        return None;
    };
    let is_list = short.rule == long.rule
        && grammar.rules[long.rule].productions.len() == 2
        && matches!(last.kind, TermKind::Rule(rule) if rule == long.rule)
        && same(grammar, item, first);
    is_list.then(|| {
        let mut edit = Edit::new(names);
        edit.change(long).terms.reverse();
        edit
    })
}

fn same(grammar: &Grammar, one: &Term, other: &Term) -> bool {
    grammar.spell(one) == grammar.spell(other)
}
