//! The terminals that can begin each tail of each production.

use super::limit::Budget;
use super::{Item, TerminalSet, set};
use crate::bnf::{Bnf, NonterminalId, ProductionId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::id::{Id, IdVec};

/// What is known of a grammar before it has any states.
pub(crate) struct Firsts {
    /// For each production, one for each position of the dot.
    tails: IdVec<ProductionId, Vec<Tail>>,
    /// Those productions of each nonterminal that begin with a nonterminal.
    pub(super) predicting: IdVec<NonterminalId, Vec<Item>>,
}

/// The symbols from a dot to the end of their production.
#[derive(Clone)]
pub(crate) struct Tail {
    /// The terminals that they can begin with.
    pub(crate) first: TerminalSet,
    /// Whether they can derive no tokens at all.
    pub(crate) nullable: bool,
}

impl Firsts {
    pub(super) fn new(bnf: &Bnf, budget: &mut Budget) -> Result<Self, Box<Diagnostic>> {
        let mut first = vec![TerminalSet::default(); bnf.nonterminals.len()];
        let mut includes = vec![Vec::new(); bnf.nonterminals.len()];
        let mut predicting = bnf.nonterminals.map(|_| Vec::new());
        for (id, production) in bnf.productions.entries() {
            let item = Item { production: id, dot: 0 };
            budget.spend(8 * production.symbols.len(), bnf, &[item])?;
            if let Some(Symbol::Nonterminal(_)) = item.next(bnf) {
                predicting[production.nonterminal].push(item);
            }
            let owner = production.nonterminal.index();
            for &symbol in &production.symbols {
                match symbol {
                    Symbol::Terminal(terminal) => first[owner].insert(terminal),
                    Symbol::Nonterminal(other) => includes[owner].push(other.index()),
                }
                if !is_nullable(bnf, symbol) {
                    break;
                }
            }
        }
        set::close(&mut first, &includes);

        let tails = bnf.productions.map(|production| {
            let empty = Tail { first: TerminalSet::default(), nullable: true };
            let mut tails = vec![empty; production.symbols.len() + 1];
            for (dot, &symbol) in production.symbols.iter().enumerate().rev() {
                if is_nullable(bnf, symbol) {
                    tails[dot] = tails[dot + 1].clone();
                } else {
                    tails[dot].nullable = false;
                }
                match symbol {
                    Symbol::Terminal(terminal) => tails[dot].first.insert(terminal),
                    Symbol::Nonterminal(other) => _ = tails[dot].first.add(&first[other.index()]),
                }
            }
            tails
        });
        Ok(Self { tails, predicting })
    }

    /// The symbols after the dot.
    pub(crate) fn tail(&self, item: Item) -> &Tail {
        &self.tails[item.production].as_slice()[item.dot]
    }
}

fn is_nullable(bnf: &Bnf, symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Nonterminal(id) if bnf.nonterminals[id].nullable)
}
