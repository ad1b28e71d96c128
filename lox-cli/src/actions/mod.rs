//! `lox actions`: Rust code that compiles as it is, with an action for every production.
//!
//! Each rule returns a placeholder of its own, so that the matching of actions by type keeps
//! working as the user replaces them.

mod types;

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use lox_core::actions::{action_name, parameter_names, signature};
use lox_core::grammar::{Grammar, Production, RuleId};

use crate::console::{self, Failure, Out};
use crate::grammar;
use types::{LIFETIME, Types};

pub fn run(paths: &[PathBuf], out: &mut Out) -> Result<(), Failure> {
    let loaded = grammar::load(paths)?;
    let grammar = &loaded.compiled.grammar;
    let types = Types::infer(grammar).map_err(|error| {
        console::show(&[*error], &loaded.sources);
        Failure::Fault
    })?;
    write_placeholders(grammar, &types, out)?;

    let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let files = if let [only] = &files[..] { format!("{only:?}") } else { format!("{files:?}") };
    let actions = grammar.rules.ids().flat_map(|rule| actions(grammar, rule, &types));
    let methods: Vec<String> =
        actions.chain(grammar.scanners.iter().map(|name| scanner(&name.text))).collect();
    writeln!(out, "pub struct Parser;\n\n#[lox::parser(grammar = {files})]")?;
    Ok(writeln!(out, "#[allow(unused_variables)]\nimpl Parser {{\n{}}}", methods.join("\n"))?)
}

fn write_placeholders(grammar: &Grammar, types: &Types, out: &mut Out) -> io::Result<()> {
    for rule in grammar.rules.ids().filter(|&rule| types.has_placeholder(rule)) {
        let name = types.of_rule(rule);
        writeln!(out, "#[derive(Debug)]\npub struct {name};\n")?;
        if types.is_filtered(rule) {
            writeln!(out, "impl lox::Discard for {name} {{")?;
            writeln!(out, "    fn discard(&self) -> bool {{\n        false\n    }}\n}}\n")?;
        }
    }
    Ok(())
}

/// A method for each `@as` of a rule, and for each list of types among its other productions.
fn actions(grammar: &Grammar, id: RuleId, types: &Types) -> Vec<String> {
    let rule = &grammar.rules[id];
    let mut served: Vec<Vec<&Production>> = Vec::new();
    let mut known = HashMap::new();
    for production in &rule.productions {
        let label = production.label.as_ref().map(|label| &label.text);
        let index =
            *known.entry((label, types.of_terms(&production.terms))).or_insert(served.len());
        served.resize(served.len().max(index + 1), Vec::new());
        served[index].push(production);
    }

    let name = |production: &Production, taken: &HashSet<String>| {
        action_name(grammar, rule, production, served.len() > 1, &|name| taken.contains(name))
    };
    let labelled = rule.productions.iter().filter(|production| production.label.is_some());
    let mut taken: HashSet<_> =
        labelled.map(|production| name(production, &HashSet::new())).collect();
    let (output, body) = (types.of_rule(id), types.value_of(id));
    let method = |productions: &Vec<&Production>| {
        let first = productions[0];
        let name =
            if first.label.is_some() { name(first, &HashSet::new()) } else { name(first, &taken) };
        taken.insert(name.clone());
        let comment = |production: &&Production| {
            format!("    // {} = {}\n", rule.name.text, grammar.spell_all(&production.terms))
        };
        let (names, types) = (parameter_names(grammar, first), types.of_terms(&first.terms));
        let signature = signature(&name, names, types, Some(&output), Some(LIFETIME));
        let comments: String = productions.iter().map(comment).collect();
        format!("{comments}    {signature} {{\n        {body}\n    }}\n")
    };
    served.iter().map(method).collect()
}

fn scanner(name: &str) -> String {
    format!(
        "    // How many bytes of `rest` belong to the match too, or `None` for a lexical error.
    fn {name}(matched: &str, rest: &str) -> Option<usize> {{
        Some(0)
    }}
"
    )
}
