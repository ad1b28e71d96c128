//! Sets of dense ids, and the least sets that satisfy a system of inclusions.
//!
//! A set never ends in a zero word, so equal sets have equal words.

use std::marker::PhantomData;
use std::mem;

use crate::graph;
use crate::id::Id;

/// A set of ids, as bits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdSet<I> {
    words: Vec<u64>,
    id: PhantomData<I>,
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        Self { words: Vec::new(), id: PhantomData }
    }
}

impl<I: Id> FromIterator<I> for IdSet<I> {
    fn from_iter<Ids: IntoIterator<Item = I>>(ids: Ids) -> Self {
        let mut set = Self::default();
        for id in ids {
            set.insert(id);
        }
        set
    }
}

impl<I: Id> IdSet<I> {
    /// The number of members.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether `id` is a member.
    pub fn contains(&self, id: I) -> bool {
        let (words, index) = (self.words.as_slice(), id.index());
        index / 64 < words.len() && words[index / 64] >> (index % 64) & 1 == 1
    }

    /// The members, in order.
    pub fn iter(&self) -> impl Iterator<Item = I> {
        let words = self.words.as_slice();
        let (mut loaded, mut word) = (0, 0_u64);
        std::iter::from_fn(move || {
            while word == 0 {
                word = *words.get(loaded)?;
                loaded += 1;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(I::new((loaded - 1) * 64 + bit))
        })
    }

    pub(crate) fn insert(&mut self, id: I) {
        let index = id.index();
        if self.words.len() <= index / 64 {
            self.words.resize(index / 64 + 1, 0);
        }
        self.words.as_mut_slice()[index / 64] |= 1 << (index % 64);
    }

    /// Adds the members of `other`, and tells whether any was new.
    pub(crate) fn add(&mut self, other: &Self) -> bool {
        let from = other.words.as_slice();
        if self.words.len() < from.len() {
            self.words.resize(from.len(), 0);
        }
        let into = self.words.as_mut_slice();
        let (mut index, mut new) = (from.len(), 0);
        while index > 0 {
            index -= 1;
            new |= from[index] & !into[index];
            into[index] |= from[index];
        }
        new != 0
    }

    /// The members that are also in `other`.
    pub(crate) fn and(&self, other: &Self) -> Self {
        self.masked(other, 0)
    }

    /// The members that are not in `other`.
    pub(crate) fn without(&self, other: &Self) -> Self {
        self.masked(other, u64::MAX)
    }

    fn masked(&self, mask: &Self, flip: u64) -> Self {
        let mut kept = self.words.clone();
        let (words, mask) = (kept.as_mut_slice(), mask.words.as_slice());
        let (mut index, mut length) = (0, 0);
        while index < words.len() {
            words[index] &= flip ^ if index < mask.len() { mask[index] } else { 0 };
            if words[index] != 0 {
                length = index + 1;
            }
            index += 1;
        }
        kept.truncate(length);
        Self { words: kept, id: PhantomData }
    }
}

/// Grows each set until it holds all the sets that `includes` lists for it.
///
/// As in DeRemer and Pennello, "Efficient Computation of LALR(1) Look-Ahead Sets" (1982), the sets
/// on a cycle are equal, so one union for each inclusion is enough.
pub(super) fn close<I: Id>(sets: &mut [IdSet<I>], includes: &[Vec<usize>]) {
    for component in graph::components(includes) {
        let mut union = mem::take(&mut sets[component[0]]);
        for &member in &component {
            for &other in &includes[member] {
                union.add(&sets[other]);
            }
        }
        for &member in &component[1..] {
            sets[member].add(&union);
        }
        sets[component[0]] = union;
    }
}
