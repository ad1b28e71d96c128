//! Writes `_advance`, the direct code's entry point, and the switch on a match's first character.
//!
//! Each arm of the switch is guarded by the caller's constant hint, so that a place in a parser
//! inlines only the tokens that it expects, and calls one shared copy for all the rest.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use simplelexer::direct::END;

use super::flow::{self, Flow};
use super::plan::{Exit, Place, Plan, Test};
use super::runs::{RunSet, Runs};
use super::{branch, keywords, number, words_literal};
use crate::dfa::{Dfa, LexerRuleId};
use crate::grammar::{Effect, Grammar, ModeChange, ModeId, TokenId};
use crate::id::Id;

/// The most nodes in all branches. A bigger lexer has only tables.
const MAX_NODES: usize = 2_000;

/// A parser of up to this many productions has few enough places to inline most branches at each.
const SMALL_PARSER: usize = 30;
/// The weight up to which a branch is inlined into a small parser, and into any other.
const INLINE_WEIGHTS: (usize, usize) = (48, 6);
/// What a run or a keyword lookup weighs, where a node weighs 1.
const LOOP_WEIGHT: usize = 6;

/// The fewest tokens of one byte that are worth a table.
const MIN_SINGLE_BYTES: usize = 3;
/// Where a parser expects this many of them, its own match is the only one worth having.
const MIN_EXPECTED_BYTES: u32 = 4;

pub(super) fn emit(grammar: &Grammar, dfa: &Dfa) -> TokenStream {
    let items = Plan::new(grammar, dfa).and_then(|plan| Writer::new(grammar, &plan).finish());
    items.unwrap_or_else(|| {
        quote! {
            fn _advance(_lexer: &mut _simplelexer::Lexer<'_>, _: u128) -> usize {
                _lexer.advance()
            }
        }
    })
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    token_count: usize,
    is_small: bool,
    /// Whether any rule leaves text for a match that starts at a switch.
    accumulates: bool,
    runs: Runs,
    functions: TokenStream,
    branch_count: usize,
    node_count: usize,
}

/// The cases for a match's first character.
struct Switch {
    /// The common ones, as statements: a processor recovers sooner from these than from a jump table.
    tests: TokenStream,
    arms: TokenStream,
}

impl<'a> Writer<'a> {
    fn new(grammar: &Grammar, plan: &'a Plan) -> Self {
        let productions: usize = grammar.rules.iter().map(|rule| rule.productions.len()).sum();
        let accumulates = plan.rules.entries().any(|(id, (_, rule))| {
            rule.effect == Effect::Accumulate && plan.step(Place::Accept(id)).exits.is_empty()
        });
        Self {
            plan,
            token_count: grammar.tokens.len(),
            is_small: productions <= SMALL_PARSER,
            accumulates,
            runs: Runs::default(),
            functions: TokenStream::new(),
            branch_count: 0,
            node_count: 0,
        }
    }

    fn finish(mut self) -> Option<TokenStream> {
        let plan = self.plan;
        let mut changes = plan.rules.iter().flat_map(|(_, rule)| &rule.mode_changes);
        let pushes = changes
            .any(|change| matches!(change, &ModeChange::Push(mode) if !plan.is_folded[mode]));
        let mut switch = self.switch(ModeId::new(0))?;
        if pushes {
            let mut arms = TokenStream::new();
            for mode in plan.is_folded.ids().skip(1).filter(|&mode| !plan.is_folded[mode]) {
                let (index, switch) = (mode.index(), self.switch(mode)?);
                arms.extend(quote!(#index => { #switch }));
            }
            switch = quote!(match _direct::mode(_lexer) { #arms _ => { #switch } });
        }
        let keywords =
            plan.keywords.iter().map(|(&host, it)| it.emit(&branch::keywords_name(host)));
        let (runs, functions, end) = (self.runs.emit(), self.functions, self.token_count);
        Some(quote! {
            use _simplelexer::{Lexer as _Lexer, direct as _direct};

            const _ALL: u128 = !0;
            const _PUSHES: bool = #pushes;
            #runs
            #(#keywords)*
            #functions

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn _match(_lexer: &mut _Lexer<'_>, _expected: u128) -> usize {
                let _text = _lexer.input().as_bytes();
                let mut _at = _direct::position(_lexer);
                #switch
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn _token(_lexer: &mut _Lexer<'_>) -> usize {
                _direct::begin(_lexer, _direct::position(_lexer));
                loop {
                    match _match(_lexer, _ALL) {
                        _direct::AGAIN => {}
                        _direct::HAND_OVER => return _direct::hand_over(_lexer),
                        _token => return _token,
                    }
                }
            }

            #[inline(never)]
            fn _shared(_lexer: &mut _Lexer<'_>) -> usize {
                _token(_lexer)
            }

            #[inline(never)]
            fn _retry(_lexer: &mut _Lexer<'_>) -> usize {
                _direct::rewind(_lexer);
                _shared(_lexer)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn _advance(_lexer: &mut _Lexer<'_>, _expected: u128) -> usize {
                match _expected {
                    0 => _shared(_lexer),
                    _ALL => _token(_lexer),
                    _ => {
                        _direct::begin(_lexer, _direct::position(_lexer));
                        let _found = _match(_lexer, _expected);
                        if _found <= #end { _found } else { _retry(_lexer) }
                    }
                }
            }
        })
    }

    /// Skips blanks, and finds one match in a mode.
    fn switch(&mut self, mode: ModeId) -> Option<TokenStream> {
        let step = self.plan.start(mode);
        let blanks = step.run.as_ref().map(|blanks| self.blanks(blanks));
        let tests = self.single_bytes(&step.exits).unwrap_or_default();
        let mut switch = Switch { tests, arms: TokenStream::new() };
        for exit in &step.exits {
            self.case(exit, &mut switch);
            if self.node_count > MAX_NODES {
                return None;
            }
        }
        let Switch { tests, arms } = switch;
        let (end_byte, end) = (number(END.into()), self.token_count);
        let is_expected = is_expected(&[end]);
        let is_clean = self.accumulates.then(|| quote!(&&_lexer.span().is_empty()));
        let scrutinee = branch::scrutinee(&step, &quote!(_at));
        Some(quote! {
            #blanks
            #tests
            match #scrutinee {
                #arms
                #end_byte if #is_expected #is_clean => #end,
                _ => _direct::HAND_OVER,
            }
        })
    }

    fn blanks(&mut self, blanks: &RunSet) -> TokenStream {
        let (is_blank, mut skip) = (self.runs.has(blanks), self.runs.skip(blanks));
        if !self.is_small {
            let call = self.runs.skip_by_call(blanks);
            skip = quote!(if _expected == _ALL { #skip } else { #call });
        }
        quote! {
            if #is_blank {
                _at += 1;
                if #is_blank { #skip }
                _direct::begin(_lexer, _at);
            }
        }
    }

    /// One test for all the tokens of one byte, where no caller wants their constants. A wrong
    /// guess of which one comes then costs the processor nothing.
    fn single_bytes(&self, exits: &[Exit]) -> Option<TokenStream> {
        let mut tokens = BTreeMap::new();
        for exit in exits {
            if let (Test::Symbols(symbols), Some(token)) = (&exit.test, self.sole_token(exit)) {
                let bytes = symbols.iter().filter(|&&symbol| symbol < 0x80);
                tokens.extend(bytes.map(|&byte| (byte, token.index())));
            }
        }
        if tokens.len() < MIN_SINGLE_BYTES {
            return None;
        }
        let none = usize::from(u16::MAX);
        let table =
            words_literal((0..0x100).map(|byte| tokens.get(&byte).copied().unwrap_or(none)));
        let (count, mask) = (self.token_count, mask(tokens.values()));
        let are_many = quote!((_expected & #mask).count_ones() >= #MIN_EXPECTED_BYTES);
        Some(quote! {
            if (_expected == _ALL || #are_many) && _at < _text.len() {
                let _token = _direct::word(#table, _text[_at] as usize);
                if _token < #count {
                    return _direct::finish(_lexer, _at + 1, _token);
                }
            }
        })
    }

    /// The token that an exit's one character makes, whatever follows it.
    fn sole_token(&self, exit: &Exit) -> Option<TokenId> {
        let step = self.plan.step(exit.target);
        match (&step.run, &step.exits[..]) {
            (None, &[Exit { test: Test::Otherwise(0), target: Place::Accept(rule) }])
                if !self.plan.keywords.contains_key(&rule) =>
            {
                keywords::plain_token(self.plan.rules[rule].1)
            }
            _ => None,
        }
    }

    /// Adds the case for a first character, unless its branch is too big.
    fn case(&mut self, exit: &Exit, switch: &mut Switch) {
        let Test::Symbols(symbols) = &exit.test else { return };
        let (pattern, width) = (branch::pattern(symbols), branch::width(symbols, &quote!(_at)));
        if let Some(token) = self.sole_token(exit).map(Id::index) {
            let is_expected = is_expected(&[token]);
            let finish = quote!(_direct::finish(_lexer, _at + #width, #token));
            return switch.arms.extend(quote!(#pattern if #is_expected => #finish,));
        }
        let flow = Flow::new(self.plan, exit.target);
        self.node_count += flow.as_ref().map_or(flow::MAX_NODES, |flow| flow.nodes.len());
        let Some(flow) = flow else { return };
        let tokens = self.tokens(&flow);
        let (is_expected, call) = (is_expected(&tokens), self.branch(&flow, &tokens, &width));
        match RunSet::of_ascii(symbols) {
            // Where there are keywords, names are the commonest tokens.
            Some(first) if self.lookups(&flow) > 0 => {
                let is_first = self.runs.has(&first);
                switch.tests.extend(quote!(if #is_expected && #is_first { return #call; }));
            }
            _ => switch.arms.extend(quote!(#pattern if #is_expected => #call,)),
        }
    }

    /// Adds the function for a branch, and returns its call.
    fn branch(&mut self, flow: &Flow, tokens: &[usize], width: &TokenStream) -> TokenStream {
        self.branch_count += 1;
        let name = format_ident!("_branch_{}", self.branch_count);
        let body = branch::emit(self.plan, flow, &mut self.runs);
        self.functions.extend(quote! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn #name(_lexer: &mut _Lexer<'_>, _text: &[u8], mut _at: usize) -> usize {
                let _start = _at;
                _at += #width;
                #body
            }
        });
        let call = quote!(#name(_lexer, _text, _at));
        let most = if self.is_small { INLINE_WEIGHTS.0 } else { INLINE_WEIGHTS.1 };
        if tokens.is_empty() || self.weight(flow) <= most {
            return call;
        }
        let shared = format_ident!("{name}_shared");
        self.functions.extend(quote! {
            #[inline(never)]
            fn #shared(_lexer: &mut _Lexer<'_>, _text: &[u8], _at: usize) -> usize { #call }
        });
        quote!(if _expected == _ALL { #call } else { #shared(_lexer, _text, _at) })
    }

    fn accepted(flow: &Flow) -> impl Iterator<Item = LexerRuleId> {
        flow.nodes.iter().filter_map(|node| match node.place {
            Place::Accept(rule) => Some(rule),
            _ => None,
        })
    }

    /// The indices of the tokens that a branch can return.
    fn tokens(&self, flow: &Flow) -> Vec<usize> {
        let mut tokens: Vec<TokenId> = Vec::new();
        for rule in Self::accepted(flow) {
            if let Effect::Emit(token) = self.plan.rules[rule].1.effect {
                tokens.push(token);
            }
            tokens.extend(self.plan.keywords.get(&rule).into_iter().flat_map(|it| it.tokens()));
        }
        tokens.into_iter().map(Id::index).collect()
    }

    fn weight(&self, flow: &Flow) -> usize {
        let runs = flow.nodes.iter().filter(|node| node.step.run.is_some()).count();
        flow.nodes.len() + LOOP_WEIGHT * (runs + self.lookups(flow))
    }

    fn lookups(&self, flow: &Flow) -> usize {
        Self::accepted(flow).filter(|rule| self.plan.keywords.contains_key(rule)).count()
    }
}

fn mask<'a>(results: impl Iterator<Item = &'a usize>) -> u128 {
    results.filter(|&&result| result < u128::BITS as usize).fold(0, |mask, bit| mask | 1 << bit)
}

/// Whether the hint has any of these results.
fn is_expected(results: &[usize]) -> TokenStream {
    match mask(results.iter()) {
        0 => quote!(_expected == _ALL),
        mask => quote!(_expected & #mask != 0),
    }
}
