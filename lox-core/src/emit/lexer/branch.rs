//! Writes a branch: the code that finishes a match once its first character is known.
//!
//! The code has `_lexer`, its `_text`, the match's `_start` and the position `_at` in scope, and
//! returns a token's index, `AGAIN` or `HAND_OVER`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Lifetime;

use super::flow::{Flow, Node};
use super::plan::{Place, Plan, Step, Test};
use super::runs::Runs;
use super::{number, ranges};
use crate::dfa::LexerRuleId;
use crate::grammar::{Effect, ModeChange};
use crate::id::Id;

pub(super) fn emit(plan: &Plan, flow: &Flow, runs: &mut Runs) -> TokenStream {
    let peeks = flow.nodes.iter().any(|node| plan.peeks(node.place));
    let ahead = peeks.then(|| quote!(let mut _ahead = _at;));
    let body = Writer { plan, nodes: &flow.nodes, runs }.node(0);
    quote!(#ahead #body)
}

/// The constant for the keywords that a rule hosts.
pub(super) fn keywords_name(host: LexerRuleId) -> Ident {
    format_ident!("_KEYWORDS_{}", host.index())
}

/// What a step's exits are chosen by, at the position `at`.
pub(super) fn scrutinee(step: &Step, at: &TokenStream) -> TokenStream {
    if step.reads_classes {
        quote!(_direct::symbol(&_MACHINE, _text, #at))
    } else {
        quote!(_direct::byte(_text, #at))
    }
}

pub(super) fn pattern(symbols: &[usize]) -> TokenStream {
    let ranges = ranges(symbols.iter().copied()).into_iter().map(|(first, last)| {
        let (start, end) = (number(first), number(last));
        if first == last { quote!(#start) } else { quote!(#start..=#end) }
    });
    quote!(#(#ranges)|*)
}

/// The length of the character at `at`, which is one of `symbols`.
pub(super) fn width(symbols: &[usize], at: &TokenStream) -> TokenStream {
    let is_ascii = symbols.iter().all(|&symbol| symbol < 0x80);
    if is_ascii { quote!(1) } else { quote!(_direct::width(_text, #at)) }
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    nodes: &'a [Node],
    runs: &'a mut Runs,
}

impl Writer<'_> {
    /// A node and all that it dominates. Control never falls out of it.
    fn node(&mut self, index: usize) -> TokenStream {
        let node = &self.nodes[index];
        let mut code = self.step(index);
        for &join in &node.joins {
            let (label, rest) = (label("join", join), self.node(join));
            code = quote!(#label: { #code } #rest);
        }
        if node.is_loop {
            let label = label("loop", index);
            code = quote!(#label: loop { #code });
        }
        if (node.is_loop || node.step.run.is_some()) && self.plan.may_overshoot(node.place) {
            let check = require(&quote!(!_direct::has_failed_past(_lexer, _at)));
            code = quote!(#check #code);
        }
        code
    }

    fn step(&mut self, index: usize) -> TokenStream {
        let Node { place, ref step, .. } = self.nodes[index];
        let mut code = step.run.as_ref().map(|run| self.runs.skip(run)).unwrap_or_default();
        if let Place::Accept(rule) = place {
            code.extend(self.actions(rule));
            if step.exits.is_empty() {
                code.extend(self.outcome(rule));
                return code;
            }
        }
        let peeks = self.plan.peeks(place);
        let at = if peeks { quote!(_ahead) } else { quote!(_at) };
        let mut arms = TokenStream::new();
        for (position, exit) in step.exits.iter().enumerate() {
            let jump = self.jump(index, position);
            match &exit.test {
                Test::Symbols(symbols) => {
                    let is_last = position + 1 == step.exits.len();
                    let pattern = if is_last { quote!(_) } else { pattern(symbols) };
                    let width = width(symbols, &at);
                    arms.extend(quote!(#pattern => { #at += #width; #jump }));
                }
                Test::Literal(text) => {
                    let (len, text) = (number(text.len()), Literal::byte_string(text));
                    code.extend(quote!(if _direct::has(_text, _at, #text) { _at += #len; #jump }));
                }
                &Test::Otherwise(back) => {
                    let back = (back > 0).then(|| quote!(_at -= #back;));
                    if arms.is_empty() {
                        return quote!(#code #back #jump);
                    }
                    arms.extend(quote!(_ => { #back #jump }));
                }
            }
        }
        let scrutinee = scrutinee(step, &at);
        quote!(#code match #scrutinee { #arms })
    }

    fn jump(&mut self, source: usize, exit: usize) -> TokenStream {
        let Some(target) = self.nodes[source].targets[exit] else {
            return quote!(return _direct::HAND_OVER;);
        };
        let peeks = |node: usize| self.plan.peeks(self.nodes[node].place);
        let ahead = (peeks(target) && !peeks(source)).then(|| quote!(_ahead = _at;));
        let jump = if target <= source {
            let label = label("loop", target);
            quote!(continue #label;)
        } else if self.nodes[target].is_join {
            let label = label("join", target);
            quote!(break #label;)
        } else {
            self.node(target)
        };
        quote!(#ahead #jump)
    }

    /// A rule's `@scan` and mode changes.
    fn actions(&self, rule: LexerRuleId) -> TokenStream {
        let (mode, rule) = self.plan.rules[rule];
        let scan = (rule.scanner.map(Id::index))
            .map(|scanner| quote!(_direct::scan(_lexer, #scanner, _start, &mut _at)));
        let changes = rule.mode_changes.iter().filter_map(|&change| match change {
            ModeChange::Push(mode) if self.plan.is_folded[mode] => {
                Some(quote!(!_PUSHES || _direct::may_push(_lexer)))
            }
            ModeChange::Push(mode) => {
                let mode = number(mode.index());
                Some(quote!(_direct::push(_lexer, #mode)))
            }
            ModeChange::Pop => (!self.plan.is_folded[mode]).then(|| quote!(_direct::pop(_lexer))),
        });
        scan.into_iter().chain(changes).map(|condition| require(&condition)).collect()
    }

    fn outcome(&self, rule: LexerRuleId) -> TokenStream {
        let outcome = match self.plan.rules[rule].1.effect {
            Effect::Emit(_) if self.plan.keywords.contains_key(&rule) => {
                let keywords = keywords_name(rule);
                quote!(#keywords.find(_text, _start, _at))
            }
            Effect::Emit(token) => {
                let token = token.index();
                quote!(#token)
            }
            Effect::Accumulate => quote!(_direct::AGAIN),
            Effect::Discard => return quote!(_direct::begin(_lexer, _at); return _direct::AGAIN;),
        };
        quote!(return _direct::finish(_lexer, _at, #outcome);)
    }
}

fn require(condition: &TokenStream) -> TokenStream {
    quote!(if !(#condition) { return _direct::HAND_OVER; })
}

fn label(kind: &str, node: usize) -> Lifetime {
    Lifetime::new(&format!("'_{kind}_{node}"), Span::call_site())
}
