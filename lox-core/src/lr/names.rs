//! Symbols, productions and items as the user would write them.

use super::Item;
use crate::bnf::{Bnf, ProductionId, Symbol, TerminalId};
use crate::grammar::{Associativity, Grammar, Precedence};

/// Writes the parts of a grammar in the user's own names.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    /// The grammar as it was written.
    pub grammar: &'a Grammar,
    /// Its plain productions.
    pub bnf: &'a Bnf,
}

impl<'a> Names<'a> {
    /// `'+'`, `NUM`, `@error` or `end of input`. A `@name` is not used, since rules cannot use it.
    pub fn terminal(self, terminal: TerminalId) -> String {
        match self.bnf.token(terminal) {
            Some(token) => self.grammar.tokens[token].spell(),
            None if terminal == self.bnf.end() => "end of input".to_owned(),
            None => "@error".to_owned(),
        }
    }

    /// A terminal, a rule, or a term such as `stmt*`.
    pub fn symbol(self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Terminal(terminal) => self.terminal(terminal),
            Symbol::Nonterminal(nonterminal) => self.bnf.nonterminals[nonterminal].name.clone(),
        }
    }

    /// `expr '+' expr`, or `@empty`.
    pub fn symbols(self, symbols: &[Symbol]) -> String {
        if symbols.is_empty() {
            return "@empty".to_owned();
        }
        symbols.iter().map(|&symbol| self.symbol(symbol)).collect::<Vec<_>>().join(" ")
    }

    /// The left side of a production.
    pub(crate) fn owner(self, production: ProductionId) -> &'a str {
        &self.bnf.nonterminals[self.bnf.productions[production].nonterminal].name
    }

    /// `expr = expr '+' expr`.
    pub fn production(self, production: ProductionId) -> String {
        let symbols = self.symbols(&self.bnf.productions[production].symbols);
        format!("{} = {symbols}", self.owner(production))
    }

    /// `expr = expr • '+' expr`.
    pub fn item(self, item: Item) -> String {
        let symbols = &self.bnf.productions[item.production].symbols;
        let mut words: Vec<_> = symbols.iter().map(|&symbol| self.symbol(symbol)).collect();
        words.insert(item.dot, "•".to_owned());
        format!("{} = {}", self.owner(item.production), words.join(" "))
    }

    /// `@left(1)`.
    pub fn precedence(precedence: Precedence) -> String {
        let keyword = match precedence.associativity {
            Associativity::Left => "left",
            Associativity::Right => "right",
            Associativity::None => "nonassoc",
        };
        format!("@{keyword}({})", precedence.level)
    }
}
