//! The functions of direct code, and how they call and return.
//!
//! A function takes the values that its exits pop, and for each exit the terminals that can follow
//! it. It returns the reduced value, with any of those values that this exit did not pop. The
//! function of a state that follows a token shifts that token itself, which saves passing it.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::plan::{Exit, Kind, Plan, UnitId};
use super::rows::{Lookahead, Rows};
use super::{Mask, follow};
use crate::bnf::{NonterminalId, Symbol, TerminalId};
use crate::emit::scope::Scope;
use crate::emit::tracking::symbol_number;
use crate::emit::{identifier, number};
use crate::id::{Id, IdVec};
use crate::lr::StateId;

pub(super) struct Program<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) rows: &'a Rows,
    pub(super) plan: &'a Plan,
    pub(super) is_function: IdVec<UnitId, bool>,
}

/// The function that is being written, and the stack at the place being written.
pub(super) struct Function<'a> {
    pub(super) program: &'a Program<'a>,
    unit: UnitId,
    pub(super) stack: Vec<Slot>,
    /// How many slots at the bottom are parameters.
    parameters: usize,
    /// The handlers that can be jumped to, innermost last.
    pub(super) targets: Vec<Target>,
    /// How many units are written inside each other here.
    pub(super) nesting: usize,
    names: usize,
    calls: Vec<UnitId>,
}

/// A value on the stack.
pub(super) struct Slot {
    symbol: Symbol,
    /// The state that it leads to. That of a parameter is not known, and not used.
    state: StateId,
    pub(super) value: Ident,
    pub(super) mark: Option<Ident>,
    /// The block after which it is spilled, once some code needs that.
    spill: Option<Lifetime>,
}

pub(super) struct Target {
    /// The length of the stack below the value.
    pub(super) height: usize,
    pub(super) nonterminal: NonterminalId,
    /// The code that goes there with a value.
    pub(super) jump: Box<dyn Fn(TokenStream) -> TokenStream>,
}

pub(super) fn emit_all(program: &Program) -> (Vec<TokenStream>, TokenStream) {
    let mut methods = TokenStream::new();
    let mut is_written = program.plan.units.map(|_| false);
    let mut pending = program.plan.roots.clone();
    while let Some(unit) = pending.pop() {
        if !std::mem::replace(&mut is_written[unit], true) {
            let mut function = Function {
                program,
                unit,
                stack: Vec::new(),
                parameters: 0,
                targets: Vec::new(),
                nesting: 0,
                names: 0,
                calls: Vec::new(),
            };
            methods.extend(function.emit());
            pending.append(&mut function.calls);
        }
    }
    let roots = program.plan.roots.iter().map(|&root| {
        let name = name(root);
        // A start rule that needs `@error` has no exit, and so no value.
        let convert = program.plan.units[root]
            .exits
            .is_empty()
            .then(|| quote!(.map(|_never| match _never {})));
        quote!(self.#name(_cx, 0) #convert)
    });
    (roots.collect(), methods)
}

fn name(unit: UnitId) -> Ident {
    identifier(&format!("_unit{}", unit.index()))
}

fn follow_name(exit: usize) -> Ident {
    identifier(&format!("_follow{exit}"))
}

impl Function<'_> {
    fn emit(&mut self) -> TokenStream {
        let (program, scope) = (self.program, self.program.scope);
        let (unit, runtime) = (&program.plan.units[self.unit], &scope.runtime);
        let mask_type = if program.is_wide() { quote!(u128) } else { quote!(u64) };
        let follows = (0..unit.exits.len())
            .filter(|&exit| program.has_follow(unit.exits[exit]))
            .map(follow_name);
        let context = scope.context();
        let mut parameters = quote! {
            #context, _depth: ::core::primitive::usize #(, #follows: ::core::primitive::#mask_type)*
        };
        let (symbols, token) = (program.parameters(self.unit), program.token_before(self.unit));
        let passed = symbols.len() - usize::from(token.is_some());
        for &symbol in &symbols[..passed] {
            let (value, written) = (self.fresh("_v"), scope.type_of(symbol));
            let mark = scope.tracking.is_marked(scope.bnf, symbol).then(|| self.fresh("_m"));
            let (marks, mark_type) = (mark.iter(), scope.mark_type());
            parameters.extend(quote!(, mut #value: #written #(, #marks: &#mark_type)*));
            self.push(symbol, unit.state, value, mark);
        }
        self.parameters = symbols.len();

        let lookahead = match unit.kind {
            Kind::State => program.rows.on_entry(unit.state),
            Kind::Rule | Kind::Suffix => Lookahead::Read,
        };
        let mut body = match token {
            Some(token) => self.shift(token, self.unit, Self::unit),
            None => self.unit(self.unit, lookahead),
        };
        if !self.calls.is_empty() {
            let (max_depth, bail) = (scope.max_depth(), self.bail(passed));
            let is_unread = lookahead == Lookahead::Unread && token.is_none();
            let read = is_unread.then(|| quote!(_cx.advance(0);));
            body = quote!(if _cx.is_deep(_depth, #max_depth) { #read #bail } #body);
        }
        while !self.stack.is_empty() {
            body = self.pop(body);
        }
        let payloads = unit.exits.iter().map(|exit| {
            let kept =
                symbols[..symbols.len() - exit.pops].iter().map(|&symbol| scope.type_of(symbol));
            let value = scope.type_of(Symbol::Nonterminal(exit.nonterminal));
            quote!((#(#kept,)* #value))
        });
        let result = self.choice_type(payloads.collect());
        scope.method(&name(self.unit), parameters, quote!(#result, #runtime::Stop), body)
    }

    /// Calls a unit, and goes on to wherever it ends. A token that it shifts is on the stack here
    /// in name only.
    pub(super) fn call(&mut self, id: UnitId) -> TokenStream {
        self.calls.push(id);
        let (program, name) = (self.program, name(id));
        let exits = &program.plan.units[id].exits;
        let base = self.stack.len() - program.parameters(id).len();
        let follows = exits
            .iter()
            .filter(|&&exit| program.has_follow(exit))
            .map(|&exit| self.follow(exit, program.rows.all));
        let passed = self.stack.len() - usize::from(program.token_before(id).is_some());
        let values = self.stack[base..passed]
            .iter()
            .flat_map(|slot| [&slot.value].into_iter().chain(&slot.mark));
        let call = quote!(self.#name(_cx, _depth + 1 #(, #follows)* #(, #values)*));

        let arms = exits.iter().enumerate().map(|(index, &exit)| {
            let kept: Vec<&Ident> = self.stack[base..self.stack.len() - exit.pops]
                .iter()
                .map(|slot| &slot.value)
                .collect();
            let returned: Vec<Ident> =
                (0..kept.len()).map(|index| identifier(&format!("_kept{index}"))).collect();
            let pattern = self.choice(index, exits.len(), quote!((#(#returned,)* _value)));
            let jump = self.jump(exit, quote!(_value));
            quote!(::core::result::Result::Ok(#pattern) => { #(#kept = #returned;)* #jump })
        });
        let arms: TokenStream = arms.collect();
        let bail = self.bail(base);
        quote!(match #call { #arms ::core::result::Result::Err(_) => { #bail } })
    }

    /// Goes on after a reduction: to its handler, or back to the caller.
    pub(super) fn jump(&self, reduction: Exit, value: TokenStream) -> TokenStream {
        let height = self.stack.len() - reduction.pops;
        let is_wanted = |target: &&Target| {
            target.height == height && target.nonterminal == reduction.nonterminal
        };
        if let Some(target) = self.targets.iter().rfind(is_wanted) {
            return (target.jump)(value);
        }
        let exits = &self.program.plan.units[self.unit].exits;
        let exit = self.parameters.checked_sub(height).map(|pops| Exit { pops, ..reduction });
        let Some(index) = exits.iter().position(|&other| Some(other) == exit) else {
            unreachable!("every reduction has a handler or is an exit")
        };
        let kept = self.stack[..height].iter().map(|slot| &slot.value);
        let payload = self.choice(index, exits.len(), quote!((#(#kept,)* #value)));
        quote!(return ::core::result::Result::Ok(#payload))
    }

    /// The set of those `terminals` that are taken after a reduction here.
    pub(super) fn follow(&self, reduction: Exit, terminals: Mask) -> TokenStream {
        let unit = &self.program.plan.units[self.unit];
        let states = [unit.state]
            .into_iter()
            .chain(self.stack[self.parameters..].iter().map(|slot| slot.state));
        let follow =
            follow::after(self.program, &unit.exits, states.collect(), reduction, terminals);
        let passed = follow.through.iter().enumerate().filter(|(_, through)| **through != 0).map(
            |(exit, &through)| {
                let (name, mask) = (follow_name(exit), Literal::u128_unsuffixed(through));
                if through | follow.certain == self.program.rows.all {
                    quote!(| #name)
                } else {
                    quote!(| #name & #mask)
                }
            },
        );
        let certain = Literal::u128_unsuffixed(follow.certain);
        quote!(#certain #(#passed)*)
    }

    /// Hands the lowest `height` values over to the table engine.
    pub(super) fn bail(&mut self, height: usize) -> TokenStream {
        let Some(top) = height.checked_sub(1) else {
            let runtime = &self.program.scope.runtime;
            return quote!(return ::core::result::Result::Err(#runtime::Stop));
        };
        let label = self.stack[top]
            .spill
            .get_or_insert_with(|| Lifetime::new(&format!("'_spill{top}"), Span::call_site()));
        quote!(break #label)
    }

    pub(super) fn push(
        &mut self,
        symbol: Symbol,
        state: StateId,
        value: Ident,
        mark: Option<Ident>,
    ) {
        self.stack.push(Slot { symbol, state, value, mark, spill: None });
    }

    /// Ends the top value's scope, which is `body`.
    pub(super) fn pop(&mut self, body: TokenStream) -> TokenStream {
        let Some(Slot { symbol, value, mark, spill: Some(label), .. }) = self.stack.pop() else {
            return body;
        };
        let scope = self.program.scope;
        let (symbol, wrap) =
            (number(symbol_number(scope.bnf, symbol)), Scope::wrap(scope.variant(symbol)));
        let spill = match mark {
            Some(mark) => quote! {
                spill_marked(#symbol, _Value::#wrap(#value), ::core::clone::Clone::clone(#mark))
            },
            None => quote!(spill(#symbol, _Value::#wrap(#value))),
        };
        let bail = self.bail(self.stack.len());
        quote!(#label: { #body } _cx.#spill; #bail)
    }

    pub(super) fn fresh(&mut self, prefix: &str) -> Ident {
        self.names += 1;
        identifier(&format!("{prefix}{}", self.names))
    }

    /// The type of one out of several payloads.
    pub(super) fn choice_type(&self, payloads: Vec<TokenStream>) -> TokenStream {
        let runtime = &self.program.scope.runtime;
        let nested = payloads
            .into_iter()
            .rev()
            .reduce(|rest, first| quote!(#runtime::Choice<#first, #rest>));
        nested.unwrap_or_else(|| quote!(::core::convert::Infallible))
    }

    /// The pattern or expression for payload `index` out of `count`.
    pub(super) fn choice(&self, index: usize, count: usize, payload: TokenStream) -> TokenStream {
        choice(&self.program.scope.runtime, index, count, payload)
    }
}

pub(super) fn choice(
    runtime: &TokenStream,
    index: usize,
    count: usize,
    payload: TokenStream,
) -> TokenStream {
    let innermost =
        if index + 1 == count { payload } else { quote!(#runtime::Choice::First(#payload)) };
    (0..index).fold(innermost, |inner, _| quote!(#runtime::Choice::Rest(#inner)))
}

impl Program<'_> {
    /// Whether a set of terminals needs more than 64 bits.
    pub(super) fn is_wide(&self) -> bool {
        self.scope.bnf.terminal_count() > u64::BITS as usize
    }

    /// Whether a function checks the lookahead before it takes this exit.
    fn has_follow(&self, exit: Exit) -> bool {
        let accepts = self.scope.bnf.is_start(exit.nonterminal);
        self.rows.after[exit.nonterminal] != Lookahead::Unread && !accepts
    }

    fn token_before(&self, unit: UnitId) -> Option<TerminalId> {
        let unit = &self.plan.units[unit];
        match self.rows.rows[unit.state].symbol {
            Some(Symbol::Terminal(terminal)) if unit.kind == Kind::State => Some(terminal),
            _ => None,
        }
    }

    /// The symbols of the values that a unit may pop.
    fn parameters(&self, unit: UnitId) -> &[Symbol] {
        let (shifts, unit) = (self.token_before(unit).is_some(), &self.plan.units[unit]);
        let count = unit.exits.iter().map(|exit| exit.pops).max().unwrap_or(shifts.into());
        let known = self.scope.compiled.automaton.states[unit.state].top_symbols(self.scope.bnf);
        &known[known.len() - count..]
    }
}
