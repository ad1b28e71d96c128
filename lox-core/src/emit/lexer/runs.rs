//! Writes the sets of characters that direct code skips in runs, each set once.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use simplelexer::direct::END;

use super::{number, ranges};

/// A set of more ranges than this is quicker to test byte by byte.
const MAX_RANGES: usize = 6;

#[derive(Clone, PartialEq)]
pub(super) struct RunSet {
    /// Whether it has each ASCII character.
    pub(super) ascii: Vec<bool>,
    /// Whether it has all the others.
    pub(super) wide: bool,
    /// If it has only some of them: 1 for each class that it has.
    pub(super) classes: Option<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Runs {
    sets: Vec<RunSet>,
}

impl Runs {
    /// The constant for a set's bytes.
    pub(super) fn name(&mut self, set: &RunSet) -> Ident {
        let index = self.sets.iter().position(|other| other == set).unwrap_or_else(|| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        });
        name(index)
    }

    /// The statement that moves `_at` to the end of a run.
    pub(super) fn skip(&mut self, set: &RunSet) -> TokenStream {
        let name = self.name(set);
        match set.classes.as_deref().map(Literal::byte_string) {
            Some(classes) => quote!(_at = #name.skip_mixed(&_MACHINE, #classes, _text, _at);),
            None => quote!(_at = #name.skip(_text, _at);),
        }
    }

    pub(super) fn emit(&self) -> TokenStream {
        self.sets.iter().enumerate().map(|(index, set)| constant(&name(index), set)).collect()
    }
}

fn name(index: usize) -> Ident {
    format_ident!("_RUN_{index}")
}

fn constant(name: &Ident, set: &RunSet) -> TokenStream {
    let mut members: Vec<u8> = set.ascii.iter().map(|&has| has.into()).collect();
    members.resize(END.into(), set.wide.into());
    members.push(0);
    let members = Literal::byte_string(&members);

    let listing = |negated| {
        let listed = (0..set.ascii.len()).filter(|&byte| set.ascii[byte] != negated);
        (ranges(listed), negated)
    };
    // A single byte takes one instruction to test, and a range two.
    let cost = |(ranges, _): &(Vec<(usize, usize)>, bool)| {
        ranges.len() + ranges.iter().filter(|(first, last)| first != last).count()
    };
    let (ranges, negated) = std::cmp::min_by_key(listing(false), listing(true), cost);
    let wide = set.wide != negated;
    let (len, bytes) = if ranges.len() > MAX_RANGES {
        (0, quote!(None))
    } else {
        let (first, last): (Vec<_>, Vec<_>) =
            ranges.iter().map(|&(first, last)| (number(first), number(last))).unzip();
        let fields = quote!(ranges: [#((#first, #last)),*], wide: #wide, negated: #negated);
        (ranges.len(), quote!(Some(_direct::ByteSet { #fields })))
    };
    quote! {
        const #name: _direct::Run<#len> =
            _direct::Run { members: #members, set: ::core::option::Option::#bytes };
    }
}
