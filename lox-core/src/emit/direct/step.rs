//! The code of one unit: its match on the lookahead, and then its handlers.
//!
//! No code written here runs off its end: it leaves by a jump, a return or a spill.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::flow::{self, Piece};
use super::function::{Function, Target, choice};
use super::plan::{Arm, Body, Exit, Kind, Step, Unit, UnitId};
use super::rows::Lookahead;
use super::{Mask, bit, bits};
use crate::bnf::{ProductionId, Symbol, TerminalId};
use crate::emit::number;
use crate::emit::reduce::Reduction;
use crate::id::Id;
use crate::lr::StateId;

/// Deeper nesting starts a new function, for the sake of rustc's own stack.
const MAX_NESTING: usize = 16;
/// Where more terminals are expected, the lexer is called rather than inlined.
const MAX_INLINED_TERMINALS: u32 = 10;

/// A way to write a unit.
type Write<F> = fn(&mut F, UnitId, Lookahead) -> TokenStream;

/// The handlers of the unit being written.
struct Handlers<'a> {
    body: &'a Body,
    /// The mark at which their values begin.
    mark: Option<Ident>,
}

impl Function<'_> {
    pub(super) fn unit(&mut self, id: UnitId, mut lookahead: Lookahead) -> TokenStream {
        let (program, bnf) = (self.program, self.program.scope.bnf);
        let unit = &program.plan.units[id];
        let mut code = TokenStream::new();
        if lookahead == Lookahead::Unread && program.rows.decides(bnf, unit.state) {
            code.extend(self.read(unit.state));
            lookahead = Lookahead::Read;
        }
        let body = &unit.body;
        let needs_mark = body.handlers.iter().any(|&(nonterminal, _)| {
            program.scope.tracking.is_marked(bnf, Symbol::Nonterminal(nonterminal))
        });
        let mark = needs_mark.then(|| self.take_mark(&mut code));

        let handled = |exits: Vec<Exit>| {
            exits
                .into_iter()
                .filter_map(|exit| body.handler(exit))
                .fold(0, |mask, index| mask | bit(index))
        };
        let entries = body
            .arms
            .iter()
            .fold(0, |mask, arm| mask | handled(program.plan.outcomes(bnf, arm.step)));
        let next: Vec<Mask> = body
            .handlers
            .iter()
            .map(|&(_, handler)| handled(program.plan.after_push(handler)))
            .collect();
        let pieces = flow::order(&next, entries, Mask::MAX);
        code.extend(self.sequence(&Handlers { body, mark }, &pieces, &mut |function| {
            function.arms(unit, lookahead)
        }));
        code
    }

    fn arms(&mut self, unit: &Unit, lookahead: Lookahead) -> TokenStream {
        let arms = &unit.body.arms;
        let is_exhaustive = lookahead != Lookahead::Read || unit.kind == Kind::Suffix;
        let by_size = |&index: &usize| (arms[index].is_default, arms[index].terminals.count_ones());
        let last = (0..arms.len())
            .filter(|&index| is_exhaustive || self.refuses_others(unit, arms[index]))
            .max_by_key(by_size);
        let otherwise = match last {
            Some(last) => self.step(unit, arms[last], lookahead),
            None => self.bail(self.stack.len()),
        };
        let mut cases = TokenStream::new();
        for index in (0..arms.len()).filter(|&index| Some(index) != last) {
            let (pattern, step) =
                (pattern(arms[index].terminals), self.step(unit, arms[index], lookahead));
            cases.extend(quote!(#pattern => { #step }));
        }
        if cases.is_empty() {
            otherwise
        } else {
            quote!(match _cx.terminal() { #cases _ => { #otherwise } })
        }
    }

    /// Whether an arm's own code would bail on any terminal that its unit has no arm for.
    fn refuses_others(&self, unit: &Unit, arm: Arm) -> bool {
        match arm.step {
            Step::Shift(..) => false,
            Step::Reduce(_) => true,
            Step::Enter(part) => {
                let part = &self.program.plan.units[part];
                part.kind == Kind::Rule && part.body.terminals() & !unit.body.terminals() == 0
            }
        }
    }

    fn step(&mut self, unit: &Unit, arm: Arm, lookahead: Lookahead) -> TokenStream {
        let scope = self.program.scope;
        match arm.step {
            Step::Enter(part) => self.enter(part, lookahead),
            Step::Reduce(production)
                if lookahead == Lookahead::Read
                    && self.program.rows.decides(scope.bnf, unit.state) =>
            {
                let (follow, bail) = (
                    self.follow(Exit::of(scope.bnf, production), arm.terminals),
                    self.bail(self.stack.len()),
                );
                let sees = if self.program.is_wide() { quote!(sees_wide) } else { quote!(sees) };
                let reduce = self.reduce(production, None);
                quote!(if !_cx.#sees(#follow) { #bail } #reduce)
            }
            Step::Reduce(production) => {
                let after = self.program.rows.after[scope.bnf.productions[production].nonterminal];
                let reads = lookahead == Lookahead::Unread && after != Lookahead::Unread;
                self.reduce(production, reads.then(|| self.read(unit.state)))
            }
            Step::Shift(terminal, unit) if self.is_called(unit) => {
                let name = self.fresh("_v");
                self.with_value(Symbol::Terminal(terminal), unit, (name, None), Self::enter)
            }
            Step::Shift(terminal, unit) => self.shift(terminal, unit, Self::enter),
        }
    }

    pub(super) fn shift(
        &mut self,
        terminal: TerminalId,
        unit: UnitId,
        then: Write<Self>,
    ) -> TokenStream {
        let (scope, symbol, mut code) =
            (self.program.scope, Symbol::Terminal(terminal), TokenStream::new());
        let mark = scope.tracking.is_marked(scope.bnf, symbol).then(|| self.take_mark(&mut code));
        let (value, terminal) = (self.fresh("_v"), number(terminal.index()));
        let rest = self.with_value(symbol, unit, (value.clone(), mark), then);
        quote!(#code let mut #value = _cx.shift(#terminal); #rest)
    }

    fn take_mark(&mut self, code: &mut TokenStream) -> Ident {
        let mark = self.fresh("_m");
        code.extend(quote!(let #mark = &_cx.mark();));
        mark
    }

    fn with_value(
        &mut self,
        symbol: Symbol,
        unit: UnitId,
        (value, mark): (Ident, Option<Ident>),
        then: Write<Self>,
    ) -> TokenStream {
        let state = self.program.plan.units[unit].state;
        self.push(symbol, state, value, mark);
        let body = then(self, unit, self.program.rows.on_entry(state));
        self.pop(body)
    }

    fn is_called(&self, unit: UnitId) -> bool {
        self.program.is_function[unit]
            || (self.nesting >= MAX_NESTING && !self.program.plan.units[unit].is_leaf())
    }

    fn enter(&mut self, unit: UnitId, lookahead: Lookahead) -> TokenStream {
        if self.is_called(unit) {
            return self.call(unit);
        }
        self.nesting += 1;
        let code = self.unit(unit, lookahead);
        self.nesting -= 1;
        code
    }

    fn read(&self, state: StateId) -> TokenStream {
        let expected = self.program.rows.rows[state].expected;
        let hint = Literal::u128_unsuffixed(if expected.count_ones() <= MAX_INLINED_TERMINALS {
            expected
        } else {
            0
        });
        quote!(_cx.advance(#hint);)
    }

    /// `then` runs between the action and the jump.
    fn reduce(&self, id: ProductionId, then: Option<TokenStream>) -> TokenStream {
        let scope = self.program.scope;
        let reduction = Exit::of(scope.bnf, id);
        let slots = &self.stack[self.stack.len() - reduction.pops..];
        let values: Vec<Ident> = slots.iter().map(|slot| slot.value.clone()).collect();
        let mark = |position: usize| slots[position].mark.to_token_stream();
        let (statements, value) = Reduction {
            scope,
            production: &scope.bnf.productions[id],
            values: &values,
            mark: &mark,
        }
        .emit();
        match then {
            Some(then) if statements.is_empty() => {
                let jump = self.jump(reduction, quote!(_value));
                quote!(let _value = #value; #then #jump)
            }
            _ => {
                let jump = self.jump(reduction, value);
                quote!(#statements #then #jump)
            }
        }
    }

    /// The code of `first`, and then of each piece, which earlier code reaches by breaking out of a block.
    fn sequence(
        &mut self,
        handlers: &Handlers,
        pieces: &[Piece],
        first: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some((piece, earlier)) = pieces.split_last() else { return first(self) };
        let (value, block) = (self.fresh("_v"), self.label());
        let label = block.clone();
        let before = self.with_targets(
            handlers,
            piece,
            move |payload| quote!(break #label (#payload)),
            &mut |function| function.sequence(handlers, earlier, first),
        );

        let mut dispatch = |function: &mut Self| function.dispatch(handlers, piece, &value);
        let code = match &piece.inside {
            None => dispatch(self),
            Some(inside) => {
                let (again, variable) = (self.label(), value.clone());
                let label = again.clone();
                // A list that has grown in place is already where it belongs.
                let jump = move |payload: TokenStream| match payload.clone().into_iter().last() {
                    Some(proc_macro2::TokenTree::Ident(last)) if last == variable => {
                        quote!(continue #label)
                    }
                    _ => quote!(#variable = #payload; continue #label),
                };
                let body = self.with_targets(handlers, piece, jump, &mut |function| {
                    function.sequence(handlers, inside, &mut dispatch)
                });
                quote!(#again: loop { #body })
            }
        };
        let scope = self.program.scope;
        let types = piece
            .headers
            .iter()
            .map(|&header| scope.type_of(Symbol::Nonterminal(handlers.body.handlers[header].0)));
        let written = self.choice_type(types.collect());
        quote!(let mut #value: #written = #block: { #before }; #code)
    }

    fn with_targets(
        &mut self,
        handlers: &Handlers,
        piece: &Piece,
        jump: impl Fn(TokenStream) -> TokenStream + Clone + 'static,
        inside: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let (outer, count) = (self.targets.len(), piece.headers.len());
        for (index, &header) in piece.headers.iter().enumerate() {
            let (jump, runtime) = (jump.clone(), self.program.scope.runtime.clone());
            let jump = Box::new(move |value| jump(choice(&runtime, index, count, value)));
            self.targets.push(Target {
                height: self.stack.len(),
                nonterminal: handlers.body.handlers[header].0,
                jump,
            });
        }
        let code = inside(self);
        self.targets.truncate(outer);
        code
    }

    /// Runs the header whose value is in `value`.
    fn dispatch(&mut self, handlers: &Handlers, piece: &Piece, value: &Ident) -> TokenStream {
        if let [header] = piece.headers[..] {
            return self.handle(handlers, header, value.clone());
        }
        let mut arms = TokenStream::new();
        for (index, &header) in piece.headers.iter().enumerate() {
            let inner = self.fresh("_v");
            let pattern = self.choice(index, piece.headers.len(), quote!(mut #inner));
            let code = self.handle(handlers, header, inner);
            arms.extend(quote!(#pattern => { #code }));
        }
        quote!(match #value { #arms })
    }

    fn handle(&mut self, handlers: &Handlers, index: usize, value: Ident) -> TokenStream {
        let ((nonterminal, unit), scope) = (handlers.body.handlers[index], self.program.scope);
        let symbol = Symbol::Nonterminal(nonterminal);
        let mark = handlers.mark.clone().filter(|_| scope.tracking.is_marked(scope.bnf, symbol));
        self.with_value(symbol, unit, (value, mark), Self::enter)
    }

    fn label(&mut self) -> Lifetime {
        let ident = self.fresh("_to");
        Lifetime { apostrophe: ident.span(), ident }
    }
}

/// A pattern for a set of terminals, as ranges.
fn pattern(terminals: Mask) -> TokenStream {
    let firsts = bits(terminals & !(terminals << 1)).map(number);
    let lasts = bits(terminals & !(terminals >> 1)).map(number);
    quote!(#(#firsts..=#lasts)|*)
}
