//! Takes keywords out of the automaton, and into a perfect hash for each rule that hosts them.
//!
//! A rule hosts a keyword if it wins every spelling of it once the keyword is gone. No match then
//! changes its length, and only the host's token needs a second look.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use regex_syntax::hir::ClassUnicode;
use simplelexer::direct::Layout;

use super::words_literal;
use crate::dfa::{Dfa, Graph, LexerRuleId, Role, Rules};
use crate::grammar::{Effect, Grammar, LexerRule, Pattern, TokenId};
use crate::id::Id;

/// More keywords than this stay in the automaton, so that a displacement fits two bytes.
const MAX_KEYWORDS: usize = 10_000;
const MAX_SEEDS: u64 = 200;

/// An automaton without keywords.
pub(super) struct Extraction {
    pub(super) graph: Graph,
    pub(super) tables: BTreeMap<LexerRuleId, Table>,
    /// States and classes that may spell a caseless keyword beyond ASCII, as the Kelvin sign does.
    pub(super) rare: Vec<(usize, usize)>,
}

#[derive(Clone)]
struct Keyword {
    rule: LexerRuleId,
    token: TokenId,
    /// In lower case if it is caseless.
    text: Vec<u8>,
    caseless: bool,
    /// For each byte, the other characters than ASCII that may stand for it.
    rare: Vec<Vec<char>>,
}

pub(super) fn extract(grammar: &Grammar, rules: &Rules, dfa: &Dfa) -> Extraction {
    try_extract(grammar, rules, dfa).unwrap_or_else(|| Extraction {
        graph: dfa.graph.clone(),
        tables: BTreeMap::new(),
        rare: Vec::new(),
    })
}

fn try_extract(grammar: &Grammar, rules: &Rules, dfa: &Dfa) -> Option<Extraction> {
    let mut keywords = candidates(rules);
    // Keywords share no spelling, so putting back those without a host takes a host from no other.
    while (1..=MAX_KEYWORDS).contains(&keywords.len()) {
        let removed: BTreeSet<_> = keywords.iter().map(|keyword| keyword.rule).collect();
        let kept: Vec<_> = rules.ids().filter(|rule| !removed.contains(rule)).collect();
        let graph = dfa.of_rules(grammar, &kept)?;
        let mut rare = Vec::new();
        let mut hosted: BTreeMap<_, Vec<_>> = BTreeMap::new();
        keywords.retain(|keyword| {
            let host = host(keyword, rules, dfa, &graph, &mut rare);
            host.map(|host| hosted.entry(host).or_default().push(keyword.clone())).is_some()
        });
        if keywords.len() == removed.len() {
            let table = |(host, keywords): (_, Vec<_>)| {
                Some((host, Table::new(plain_token(rules[host].1)?, &keywords)?))
            };
            let tables = hosted.into_iter().map(table).collect::<Option<_>>()?;
            return Some(Extraction { graph, tables, rare });
        }
    }
    None
}

/// The distinct words of the commoner kind, caseless or exact.
fn candidates(rules: &Rules) -> Vec<Keyword> {
    let words = rules.entries().filter_map(|(id, (_, rule))| keyword(id, rule));
    let (caseless, exact): (Vec<_>, Vec<_>) = words.partition(|keyword| keyword.caseless);
    let mut keywords = if caseless.len() > exact.len() { caseless } else { exact };
    let mut seen = BTreeSet::new();
    keywords.retain(|keyword| seen.insert((rules[keyword.rule].0, keyword.text.clone())));
    keywords
}

/// The token of a rule that does nothing but emit it.
pub(super) fn plain_token(rule: &LexerRule) -> Option<TokenId> {
    let is_plain =
        rule.lookahead.is_none() && rule.scanner.is_none() && rule.mode_changes.is_empty();
    match rule.effect {
        Effect::Emit(token) if is_plain => Some(token),
        _ => None,
    }
}

fn keyword(id: LexerRuleId, rule: &LexerRule) -> Option<Keyword> {
    let token = plain_token(rule)?;
    let mut word = Keyword { rule: id, token, text: Vec::new(), caseless: false, rare: Vec::new() };
    let mut exact_letters = 0;
    let parts = match &rule.pattern {
        Pattern::Sequence(parts) => parts,
        pattern => std::slice::from_ref(pattern),
    };
    for part in parts {
        let spellings = match part {
            Pattern::Literal(text) => text.chars().map(|character| vec![character]).collect(),
            Pattern::Class(set) => vec![few_characters(set)?],
            _ => return None,
        };
        for characters in spellings {
            let (ascii, rare): (Vec<_>, Vec<_>) = characters.into_iter().partition(char::is_ascii);
            match ascii[..] {
                [only] => exact_letters += usize::from(only >= '`' || only.is_ascii_uppercase()),
                [upper, lower] if upper.to_ascii_lowercase() == lower => word.caseless = true,
                _ => return None,
            }
            word.text.push(u8::try_from(*ascii.last()?).ok()?);
            word.rare.push(rare);
        }
    }
    let is_word = word.text.iter().any(u8::is_ascii_alphabetic) && !word.text.contains(&0);
    let is_uniform = !word.caseless || exact_letters == 0;
    (is_word && is_uniform && word.text.len() <= Layout::MAX_LEN).then_some(word)
}

/// The characters of a set that is small enough to be the cases of one letter.
fn few_characters(set: &ClassUnicode) -> Option<Vec<char>> {
    let all = set.ranges().iter().flat_map(|range| range.start()..=range.end());
    Some(all.take(4).collect::<Vec<_>>()).filter(|characters| characters.len() < 4)
}

fn host(
    keyword: &Keyword,
    rules: &Rules,
    dfa: &Dfa,
    graph: &Graph,
    rare: &mut Vec<(usize, usize)>,
) -> Option<LexerRuleId> {
    let mut states = vec![graph.starts[rules[keyword.rule].0]];
    for (&byte, others) in keyword.text.iter().zip(&keyword.rare) {
        let upper = if keyword.caseless { byte.to_ascii_uppercase() } else { byte };
        let classes = [byte, upper].map(|byte| dfa.alphabet.class(byte.into()));
        for state in std::mem::take(&mut states) {
            if graph.roles[state] == Role::Peek {
                return None;
            }
            rare.extend(others.iter().map(|&other| (state, dfa.alphabet.class(other))));
            for class in classes {
                let next = graph.row(state)[class];
                if !states.contains(&next) {
                    states.push(next);
                }
            }
        }
    }
    let role = graph.roles[states[0]];
    let Role::Accept(host) = role else { return None };
    let is_sole = states.iter().all(|&state| graph.roles[state] == role);
    (is_sole && host > keyword.rule && plain_token(rules[host].1).is_some()).then_some(host)
}

/// A perfect hash, by hashing into buckets and displacing each (Belazzougui and others, 2009).
pub(super) struct Table {
    /// The host's token.
    own: TokenId,
    layout: Layout,
    words: usize,
    displacements: Vec<usize>,
    slots: Vec<Option<Keyword>>,
}

impl Table {
    fn new(own: TokenId, keywords: &[Keyword]) -> Option<Self> {
        let bits = keywords.len().next_power_of_two().ilog2();
        (1..=MAX_SEEDS).find_map(|attempt| {
            let seed = attempt.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
            let caseless = keywords[0].caseless;
            let layout = Layout { seed, caseless, bucket_bits: bits.max(1), slot_bits: bits + 1 };
            Self::with_layout(own, keywords, layout)
        })
    }

    fn with_layout(own: TokenId, keywords: &[Keyword], layout: Layout) -> Option<Self> {
        let words = keywords.iter().map(|keyword| keyword.text.len().div_ceil(8)).max()?;
        let mut buckets = vec![Vec::new(); 1 << layout.bucket_bits];
        for keyword in keywords {
            let text = padded(&keyword.text, words);
            let text: Vec<_> = text.as_chunks().0.iter().map(|&w| u64::from_le_bytes(w)).collect();
            let (bucket, slot) = layout.hash(&text);
            let slot = layout.displace(slot, 0);
            if buckets[bucket].iter().any(|&(other, _)| other == slot) {
                return None;
            }
            buckets[bucket].push((slot, keyword));
        }
        let mut order: Vec<_> = (0..buckets.len()).collect();
        order.sort_by_key(|&bucket| std::cmp::Reverse(buckets[bucket].len()));
        let mut displacements = vec![0; buckets.len()];
        let mut slots = vec![None; 1 << layout.slot_bits];
        for bucket in order {
            let is_free = |slot, by| slots[layout.displace(slot, by)].is_none();
            let fits = |&by: &usize| buckets[bucket].iter().all(|&(slot, _)| is_free(slot, by));
            let by = (0..slots.len()).find(fits)?;
            displacements[bucket] = by;
            for &(slot, keyword) in &buckets[bucket] {
                slots[layout.displace(slot, by)] = Some(keyword.clone());
            }
        }
        Some(Self { own, layout, words, displacements, slots })
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = TokenId> {
        self.slots.iter().flatten().map(|keyword| keyword.token)
    }

    pub(super) fn emit(&self, name: &Ident) -> TokenStream {
        let Self { layout: Layout { seed, caseless, bucket_bits, slot_bits }, words, .. } = self;
        let displacements = words_literal(self.displacements.iter().copied());
        let (mut texts, mut lengths, mut tokens) = (Vec::new(), Vec::new(), vec![self.own.index()]);
        for slot in &self.slots {
            let (text, token) =
                slot.as_ref().map_or((&[][..], 0), |it| (&it.text, it.token.index()));
            texts.extend_from_slice(&padded(text, *words));
            lengths.push(u8::try_from(text.len()).expect("a keyword is short"));
            tokens.push(token);
        }
        let [texts, lengths] = [&texts[..], &lengths].map(Literal::byte_string);
        let tokens = words_literal(tokens);
        quote! {
            const #name: _direct::Keywords<#words> = _direct::Keywords {
                layout: _direct::Layout {
                    seed: #seed,
                    caseless: #caseless,
                    bucket_bits: #bucket_bits,
                    slot_bits: #slot_bits,
                },
                displacements: #displacements,
                texts: #texts,
                lengths: #lengths,
                tokens: #tokens,
            };
        }
    }
}

fn padded(text: &[u8], words: usize) -> Vec<u8> {
    let mut bytes = vec![0; 8 * words];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}
