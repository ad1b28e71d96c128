//! Writes the sets of characters that direct code skips in runs, each set once.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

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
    /// The first byte of every one that it lacks, if they share one. Only that needs decoding.
    pub(super) except: Option<u8>,
}

impl RunSet {
    /// The set of these symbols, if they are all ASCII.
    pub(super) fn of_ascii(symbols: &[usize]) -> Option<Self> {
        let mut ascii = vec![false; 0x80];
        for &symbol in symbols {
            *ascii.get_mut(symbol)? = true;
        }
        Some(Self { ascii, wide: false, classes: None, except: None })
    }
}

#[derive(Default)]
pub(super) struct Runs {
    sets: Vec<RunSet>,
}

impl Runs {
    /// The condition that the byte at `_at` is in a set.
    pub(super) fn has(&mut self, set: &RunSet) -> TokenStream {
        let (run, _) = names(self.index(set));
        quote!(#run.has(_text, _at))
    }

    /// The statements that move `_at` to the end of a run.
    pub(super) fn skip(&mut self, set: &RunSet) -> TokenStream {
        let (run, long) = names(self.index(set));
        let bytes = quote!(_at = #run.skip(_text, _at, #long););
        let Some(classes) = set.classes.as_deref().map(Literal::byte_string) else { return bytes };
        if set.except.is_some() {
            quote!(while { #bytes _direct::pass_wide(&_MACHINE, #classes, _text, &mut _at) } {})
        } else {
            quote!(#bytes _at = _direct::skip_wide(&_MACHINE, #classes, _text, _at);)
        }
    }

    /// The same by a call, for a set that has no classes.
    pub(super) fn skip_by_call(&mut self, set: &RunSet) -> TokenStream {
        let (_, long) = names(self.index(set));
        quote!(_at = #long(_text, _at);)
    }

    pub(super) fn emit(&self) -> TokenStream {
        self.sets.iter().enumerate().map(|(index, set)| items(index, set)).collect()
    }

    fn index(&mut self, set: &RunSet) -> usize {
        self.sets.iter().position(|other| other == set).unwrap_or_else(|| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        })
    }
}

/// A set's constant, and its function for long runs.
fn names(index: usize) -> (Ident, Ident) {
    (format_ident!("_RUN_{index}"), format_ident!("_run_{index}"))
}

fn items(index: usize, set: &RunSet) -> TokenStream {
    let (run, long) = names(index);
    let mut members: Vec<u8> = set.ascii.iter().map(|&has| has.into()).collect();
    let has_wide_bytes = set.wide || set.except.is_some();
    members.resize(256, has_wide_bytes.into());
    let except = set.except.map_or(quote!(None), |byte| {
        members[usize::from(byte)] = 0;
        quote!(Some(#byte))
    });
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
    let wide = has_wide_bytes != negated;
    let (len, bytes) = if ranges.len() > MAX_RANGES {
        (0, quote!(None))
    } else {
        let (first, last): (Vec<_>, Vec<_>) =
            ranges.iter().map(|&(first, last)| (number(first), number(last))).unzip();
        let fields = quote!(ranges: [#((#first, #last)),*], wide: #wide, negated: #negated);
        (
            ranges.len(),
            quote!(Some(_direct::ByteSet { #fields, except: ::core::option::Option::#except })),
        )
    };
    quote! {
        const #run: _direct::Run<#len> =
            _direct::Run { members: #members, set: ::core::option::Option::#bytes };

        #[inline(never)]
        fn #long(_text: &[u8], _at: usize) -> usize {
            #run.skip_long(_text, _at)
        }
    }
}
