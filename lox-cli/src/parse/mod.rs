//! `lox parse`: runs the table engine on an input, with a tree in place of actions.

mod print;
mod tree;

use lox::runtime::{self, Context, Untracked};
use lox_core::diagnostic::Diagnostic;
use lox_core::grammar::Grammar;
use lox_core::id::Id;
use lox_core::{Compiled, tables};

use crate::arguments::Run;
use crate::console::{Failure, Out};
use crate::grammar;
use crate::input::{Input, Tokens};
use tree::{Node, Tree};

pub fn run(run: &Run, start: Option<&str>, out: &mut Out) -> Result<(), Failure> {
    let loaded = grammar::load(&run.grammar_files())?;
    let grammar = &loaded.compiled.grammar;
    let start = find_start(grammar, start)?;
    let input = Input::read(run.file.as_deref())?;

    let mut tree = Tree::default();
    let written = match parse(loaded.compiled, start, &input.text, &mut tree) {
        Ok(root) => print::print(&tree, &root, grammar, &input.text, run.format, out),
        Err(error) => {
            tree.errors.push(error);
            Ok(())
        }
    };
    // An error is noted by each reduction that passes it on.
    tree.errors.sort_by_key(lox::Error::span);
    tree.errors.dedup_by_key(|error| error.span());
    input.finish(&loaded, written, &tree.errors, out)
}

/// The index of a `@start` rule.
fn find_start(grammar: &Grammar, wanted: Option<&str>) -> Result<usize, Failure> {
    let names: Vec<&str> =
        grammar.starts.iter().map(|&rule| grammar.rules[rule].name.text.as_str()).collect();
    let found = names.iter().position(|&name| wanted.is_none_or(|wanted| name == wanted));
    found.ok_or_else(|| {
        Failure::Misuse(Box::new(match wanted {
            Some(wanted) if !names.is_empty() => {
                Diagnostic::error("no-start", format!("`{wanted}` is not a `@start` rule"))
                    .help(format!("mark it `@start`, or choose from: {}", names.join(", ")))
            }
            _ => Diagnostic::error("no-start", "the grammar has no parser rules")
                .help("`lox tokens` runs a grammar that is only a lexer"),
        }))
    })
}

fn parse(
    compiled: &'static Compiled,
    start: usize,
    text: &str,
    tree: &mut Tree,
) -> Result<Node, lox::Error> {
    let Compiled { grammar, dfa, bnf, automaton } = compiled;
    // Each production is its own reducer.
    let packed = tables::pack(grammar, bnf, automaton, &(0..bnf.productions.len()).collect());
    let names: Vec<&str> = grammar.tokens.iter().map(|token| token.display.as_str()).collect();
    let tables = runtime::Tables {
        actions: borrow(&packed.actions),
        gotos: borrow(&packed.gotos),
        productions: &packed.productions,
        dots: &packed.dots,
        ranks: &packed.ranks,
        names: &names,
        recovers: packed.recovers,
    };
    let state = automaton.starts[start].index().try_into().expect("states are limited to 15 bits");

    let machine = dfa.tables().machine();
    let mut context = Context::<_, Untracked, Node>::new(Tokens::new(&machine, text));
    context.advance(0);
    context.run_tables(&tables, state, usize::MAX, |_, stack, _, reducer| {
        let production = &bnf.productions[Id::new(reducer)];
        let base = stack.len() - production.symbols.len();
        let node = tree.reduce(&production.build, &mut stack[base..]);
        stack.truncate(base);
        stack.push(node);
        Ok(())
    })
}

fn borrow(grid: &tables::Grid) -> runtime::Grid<'_> {
    runtime::Grid { rows: &grid.rows, pages: &grid.pages, cells: &grid.cells }
}
