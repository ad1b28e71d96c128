//! Chooses what to suggest for a cause of conflicts.

use super::Example;
use super::edit::{Edit, Site, Written};
use super::levels;
use super::rewrite::{self, Early};
use super::search::Finding;
use crate::grammar::TermKind;
use crate::lr::{Budget, IdSet, Names, Rival, Unsettled};

/// The most tokens that are put on a level line only to prefer a shift.
const MAX_PREFERRED: usize = 12;

/// What to try, the likeliest first.
pub(super) fn suggest(example: &Example, budget: &mut Budget) -> Vec<String> {
    let mut advisor = Advisor { example, budget };
    if example.conflict.rival == Rival::Shift(Unsettled::MixedTie) {
        let sentence = "give them different levels, or one associativity";
        let edit = advisor.first_working([levels::break_tie(example)]);
        return vec![edit.map_or(sentence.to_owned(), |edit| edit.help(sentence))];
    }
    if !example.cause.operators.is_empty()
        && let Some(help) = advisor.operators()
    {
        return vec![help];
    }
    if example.finding == Finding::Ambiguous {
        if let Some(help) = advisor.prefer_longer() {
            return vec![help];
        }
        let nearest = advisor.prefer_shift("to choose reading 2, which takes as much as it can");
        let is_dangling = nearest.is_some() && advisor.is_dangling();
        let rewrite = advisor.overlap().or_else(|| (!is_dangling).then(|| advisor.ambiguity()));
        return rewrite.into_iter().chain(nearest).collect();
    }
    if let Some(help) = advisor.trailing_separator().or_else(|| advisor.expansion()) {
        return vec![help];
    }
    let shared = "let both readings use the same rules up to where they differ, \
                  and tell them apart in an action";
    let refuse = "or, to refuse the inputs that need reading 1 (reverse the levels for reading 2)";
    let last_resort = advisor.prefer_shift(refuse);
    [shared.to_owned()].into_iter().chain(last_resort).collect()
}

struct Advisor<'a, 'b> {
    example: &'b Example<'a>,
    budget: &'b mut Budget,
}

impl<'a> Advisor<'a, '_> {
    fn first_working(
        &mut self,
        edits: impl IntoIterator<Item = Option<Edit<'a>>>,
    ) -> Option<Edit<'a>> {
        edits.into_iter().flatten().find(|edit| edit.works(self.example, self.budget))
    }

    /// For an edit that gives both sides a level. That always settles a shift/reduce conflict, so
    /// it stands even if there are too few steps left to try it.
    fn sound(&mut self, edit: Option<Edit<'a>>) -> Option<Edit<'a>> {
        edit.filter(|edit| edit.works(self.example, self.budget) || self.budget.is_spent())
    }

    fn operators(&mut self) -> Option<String> {
        const HIGHER: &str = "a higher level binds tighter, so adjust these to your language";
        let example = self.example;
        if let Some(edit) = self.first_working([levels::qualify_operators(example)]) {
            return Some(edit.help(&format!("add qualifiers; {HIGHER}")));
        }
        let edit = self.first_working([levels::level_operators(example, true)]);
        let edit = edit.or_else(|| self.sound(levels::level_operators(example, false)))?;
        if !edit.changes_levels() {
            return Some(
                edit.help("an operator's level does not reach out of its rule; inline that"),
            );
        }
        Some(edit.help(&format!("give levels, which hold across rules; {HIGHER}")))
    }

    /// The recipe for a dangling `else`, and for whatever else should go on as long as it can.
    fn prefer_shift(&mut self, sentence: &str) -> Option<String> {
        let example = self.example;
        let names @ Names { grammar, bnf } = example.context.names;
        let terminals = example.cause.terminals();
        if matches!(example.conflict.rival, Rival::Reduce(_)) || terminals.count() > MAX_PREFERRED {
            return None;
        }
        let mut edit = Edit::new(names);
        let site = example.site(0)?;
        let written = |ids: IdSet<_>| -> Option<Vec<_>> {
            ids.iter().map(|id| Written::of(bnf, id)).collect()
        };
        let (reducing, shifting) = match site.term {
            None => (
                written(example.cause.reducing())?,
                written(example.cause.shifting(example.context)),
            ),
            // A term has no qualifier, so the production must be written with it and without.
            Some(index) => {
                let terms = &site.written.get(grammar).terms;
                if index + 1 < terms.len() || !rewrite::may_be_empty(&terms[index]) {
                    return None;
                }
                let copy = rewrite::write_out(&mut edit, site.written, index);
                let is_list = matches!(terms[index].kind, TermKind::List { .. });
                let reducing = [site.written].into_iter().chain(is_list.then_some(copy));
                (reducing.collect(), (!is_list).then(|| vec![copy]))
            }
        };
        let has_levels = example.context.has_level_lines;
        let by_qualifiers = shifting
            .filter(|shifting| {
                !has_levels && shifting.iter().all(|at| at.rule == site.written.rule)
            })
            .and_then(|shifting| {
                levels::prefer_productions(example, edit.clone(), &reducing, &shifting)
            });
        let by_levels = levels::prefer_terminals(example, edit, &reducing);
        if site.term.is_some() {
            let edit = self.first_working([by_qualifiers, by_levels])?;
            return Some(
                edit.help(&format!("{sentence}, write the production out and give it a level")),
            );
        }
        let edit = self.first_working([by_qualifiers]).or_else(|| self.sound(by_levels))?;
        Some(edit.help(&format!("{sentence}, add precedence")))
    }

    /// For two reductions, after one of which a production goes on with the terminal. Expanding
    /// that one in place leaves a shift/reduce conflict, which a level can settle.
    fn prefer_longer(&mut self) -> Option<String> {
        let example = self.example;
        let (Rival::Reduce(_), Some(readings)) = (example.conflict.rival, &example.readings) else {
            return None;
        };
        let goes_on = |side: &usize| {
            readings[*side]
                .fork()
                .is_some_and(|[focus, _]| example.items[*side].get(1) == Some(&focus))
        };
        let [longer] = Vec::from_iter((0..2).filter(goes_on))[..] else { return None };
        let [kept, ended] = [longer, 1 - longer].map(|side| example.site(side));
        let mut edit = Edit::new(example.context.names);
        let kept = kept?;
        let how = match kept.term {
            Some(index) if kept.term(&edit.grammar).is_some_and(rewrite::may_be_empty) => {
                rewrite::write_out(&mut edit, kept.written, index);
                "write out what may be empty"
            }
            _ => {
                edit.inline(kept.written.rule);
                "inline its rule"
            }
        };
        let edit =
            self.first_working([levels::prefer_terminals(example, edit, &[ended?.written])])?;
        let and_then = if edit.changes_levels() { " and then add precedence" } else { "" };
        Some(edit.help(&format!(
            "precedence cannot choose between two reductions; to choose reading {}, {how}{and_then}",
            longer + 1
        )))
    }

    /// Whether both readings give the terminal to the same item, in an inner or an outer use of it.
    fn is_dangling(&self) -> bool {
        let readings = self.example.readings.iter().flatten();
        let takers: Vec<_> = readings.map(|it| it.terminal.map(|place| it.item(place))).collect();
        matches!(takers[..], [Some(one), Some(other)] if one == other)
    }

    /// For a term that ends in the first reading, and leaves the terminal to a later one.
    fn overlap(&self) -> Option<String> {
        let example = self.example;
        let Names { grammar, bnf } = example.context.names;
        let [early, late] = example.readings.as_ref()?[0].fork()?.map(|item| Site::of(bnf, item));
        if early != example.site(0) {
            return None;
        }
        let [early, late] =
            [early?.term(grammar)?, late?.term(grammar)?].map(|at| grammar.spell(at));
        Some(format!(
            "`{early}` and the `{late}` after it overlap, since both can take {}; \
             merge them into one term, or put a token between them",
            example.terminal()
        ))
    }

    fn ambiguity(&self) -> String {
        let Example { context, conflict, .. } = self.example;
        let names = context.names;
        let Rival::Reduce(rival) = conflict.rival else {
            let written = self.example.site(0).map(|site| site.written.rule);
            let rule = written.map(|rule| names.grammar.rules[rule].name.text.as_str());
            return format!(
                "nothing shows whether `{}` has ended before {}; end it with a token, \
                 or remove one of the readings",
                rule.unwrap_or(names.owner(conflict.production)),
                self.example.terminal()
            );
        };
        let [one, other] = [conflict.production, rival].map(|id| names.production(id));
        if one == other {
            return format!("`{one}` is there twice; remove one");
        }
        format!(
            "`{one}` and `{other}` fit the same input, and precedence cannot choose between them; \
             remove one, or make them differ by a token"
        )
    }

    fn trailing_separator(&mut self) -> Option<String> {
        let sentence = "a separator may end this list or go on with it; this form needs no choice";
        let as_list =
            rewrite::trailing_separator(self.example).into_iter().flat_map(|(edit, rule)| {
                let mut inlined = edit.clone();
                inlined.inline(rule);
                [Some(edit), Some(inlined)]
            });
        let edits = as_list.chain([rewrite::recurse_left(self.example)]);
        Some(self.first_working(edits)?.help(sentence))
    }

    fn expansion(&mut self) -> Option<String> {
        rewrite::expansions(self.example).iter().find_map(|early| {
            let edit = self.first_working([rewrite::expand(self.example.context.names, early)])?;
            let is_rule = |early: &Early| matches!(early, Early::Rule(_));
            let how = match (early.iter().any(is_rule), early.iter().all(is_rule)) {
                (_, true) => "with `@inline`",
                (true, false) => "with `@inline`, and by writing out what may be empty",
                (false, _) => "by writing out what may be empty",
            };
            Some(edit.help(&format!("put off the choice {how}")))
        })
    }
}
