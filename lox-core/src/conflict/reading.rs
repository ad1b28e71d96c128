//! One tree for the input around a conflict.
//!
//! A tree is a list of nodes, children first, so nothing that reads one recurses.

use std::ops::Range;

use crate::bnf::{Bnf, NonterminalId, Production, ProductionId, Symbol, TerminalId};
use crate::lr::Item;

/// A whole parse that takes one of a conflict's two actions.
pub(super) struct Reading {
    /// The stack at the conflict, and then the rest of the input.
    pub(super) leaves: Vec<Symbol>,
    /// The number of leaves before the conflict.
    pub(super) dot: usize,
    pub(super) nodes: Vec<Node>,
    /// The end of the node that is reduced at the conflict, or else the same as `terminal`.
    pub(super) focus: Place,
    /// Where the conflict's terminal is, unless it is the end of input.
    pub(super) terminal: Option<Place>,
}

/// A production in a tree.
pub(super) struct Node {
    pub(super) production: ProductionId,
    pub(super) rule: NonterminalId,
    pub(super) leaves: Range<usize>,
    /// The number of its children that cover any leaf.
    pub(super) parts: usize,
    pub(super) parent: Option<Place>,
}

/// A position among the children of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) node: usize,
    position: usize,
}

impl Reading {
    /// The tree in which each terminal of `history` follows its reductions. The last is the end.
    pub(super) fn new(
        bnf: &Bnf,
        stack: &[Symbol],
        history: &[(&[ProductionId], TerminalId)],
    ) -> Option<Self> {
        let (dot, mut leaves) = (stack.len(), stack.to_vec());
        let mut nodes: Vec<Node> = Vec::new();
        let mut terminal = None;
        // The leaves of each symbol on the parser's stack, and its node if it has one.
        let mut open: Vec<(Range<usize>, Option<usize>)> =
            (0..dot).map(|leaf| (leaf..leaf + 1, None)).collect();
        for &(reductions, next) in history {
            let end = leaves.len();
            for &production in reductions {
                let Production { nonterminal, symbols, .. } = &bnf.productions[production];
                let children = open.split_off(open.len().checked_sub(symbols.len())?);
                for (position, (leaves, child)) in children.iter().enumerate() {
                    let place = Some(Place { node: nodes.len(), position });
                    match *child {
                        Some(child) => nodes[child].parent = place,
                        None if leaves.start == dot => terminal = place,
                        None => {}
                    }
                }
                let leaves = children.first().map_or(end, |child| child.0.start)..end;
                let parts = children.iter().filter(|child| !child.0.is_empty()).count();
                open.push((leaves.clone(), Some(nodes.len())));
                nodes.push(Node { production, rule: *nonterminal, leaves, parts, parent: None });
            }
            if next != bnf.end() {
                open.push((end..end + 1, None));
                leaves.push(Symbol::Terminal(next));
            }
        }
        let reduced = history.first()?.0.first();
        let reduced =
            reduced.map(|&id| Place { node: 0, position: bnf.productions[id].symbols.len() });
        Some(Self { leaves, dot, nodes, focus: reduced.or(terminal)?, terminal })
    }

    /// A place, and then that of each node around it.
    pub(super) fn upwards(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |place| self.nodes[place.node].parent)
    }

    pub(super) fn item(&self, place: Place) -> Item {
        Item { production: self.nodes[place.node].production, dot: place.position }
    }

    /// In the lowest node that holds both the focus and the terminal, where each of them is.
    pub(super) fn fork(&self) -> Option<[Item; 2]> {
        let around: Vec<_> = self.upwards(self.terminal?).collect();
        self.upwards(self.focus).find_map(|place| {
            let index = around.binary_search_by_key(&place.node, |other| other.node).ok()?;
            Some([self.item(place), self.item(around[index])])
        })
    }
}
