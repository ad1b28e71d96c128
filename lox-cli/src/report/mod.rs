//! `lox report`: the automata, as text or for Graphviz. Both forms show the same descriptions.

mod lexer;
mod parser;

use std::io::{self, Write};
use std::path::PathBuf;

use crate::arguments::Part;
use crate::console::{Failure, Out};
use crate::grammar;

/// An automaton in words. States are described one at a time, since there may be very many.
struct Description<'a> {
    name: &'static str,
    summary: String,
    states: Box<dyn Iterator<Item = State> + 'a>,
}

struct State {
    number: usize,
    /// What the state is and what it does, apart from its edges.
    lines: Vec<String>,
    edges: Vec<Edge>,
}

struct Edge {
    label: String,
    verb: &'static str,
    target: usize,
}

pub fn run(paths: &[PathBuf], dot: bool, only: Option<Part>, out: &mut Out) -> Result<(), Failure> {
    let loaded = grammar::load_with_conflicts(paths)?;
    let mut automata = Vec::new();
    if only != Some(Part::Lexer) && !loaded.compiled.grammar.rules.is_empty() {
        automata.push(parser::describe(&loaded));
    }
    if only != Some(Part::Parser) {
        automata.push(lexer::describe(loaded.compiled));
    }
    if dot { write_dot(automata, out) } else { write_text(automata, out) }?;
    loaded.refuse_conflicts()
}

fn write_text(automata: Vec<Description>, out: &mut Out) -> io::Result<()> {
    for Description { name, summary, .. } in &automata {
        writeln!(out, "{name}: {summary}")?;
    }
    for Description { name, states, .. } in automata {
        for State { number, lines, edges } in states {
            writeln!(out, "\n{name} state {number}")?;
            for line in lines {
                writeln!(out, "    {line}")?;
            }
            for Edge { label, verb, target } in edges {
                writeln!(out, "    on {label}: {verb} state {target}")?;
            }
        }
    }
    Ok(())
}

fn write_dot(automata: Vec<Description>, out: &mut Out) -> io::Result<()> {
    writeln!(out, "digraph lox {{\n  rankdir=LR")?;
    writeln!(out, "  node [shape=box, fontname=monospace]\n  edge [fontname=monospace]")?;
    for Description { name, states, .. } in automata {
        writeln!(out, "  subgraph cluster_{name} {{\n    label=\"{name}\"")?;
        for State { number, lines, edges } in states {
            let lines: String = lines.iter().map(|line| escape(line) + r"\l").collect();
            writeln!(out, r#"    {name}{number} [label="state {number}\n{lines}"]"#)?;
            for Edge { label, target, .. } in edges {
                let label = escape(&label);
                writeln!(out, r#"    {name}{number} -> {name}{target} [label="{label}"]"#)?;
            }
        }
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}

/// Graphviz reads escapes and HTML entities in a label.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
}
