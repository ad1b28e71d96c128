//! Reads and compiles the files of a grammar.

use std::path::PathBuf;

use lox_core::Compiled;
use lox_core::diagnostic::Diagnostic;
use lox_core::source::{self, Sources};

use crate::console::{self, Failure};

/// A grammar with its automata. It lasts as long as the process, because a [`lox::Error`] names
/// tokens by `&'static str`.
pub struct Loaded {
    pub sources: Sources,
    pub compiled: &'static Compiled,
}

impl Loaded {
    pub fn refuse_conflicts(&self) -> Result<(), Failure> {
        if self.compiled.automaton.has_conflicts { Err(Failure::Fault) } else { Ok(()) }
    }
}

/// Compiles a grammar and shows its diagnostics.
pub fn load(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    let loaded = load_with_conflicts(paths)?;
    loaded.refuse_conflicts()?;
    Ok(loaded)
}

/// As [`load`], for automata that will only be read.
pub fn load_with_conflicts(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let compiled = compile(paths, &mut sources, &mut diagnostics);
    console::show(&diagnostics, &sources);
    Ok(Loaded { sources, compiled: compiled.ok_or(Failure::Fault)? })
}

/// Returns `None` only after adding an error to `diagnostics`.
pub fn compile(
    paths: &[PathBuf],
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<&'static Compiled> {
    for path in paths {
        let name = path.to_string_lossy();
        match source::read(path, &name) {
            Ok(text) => _ = sources.add(&name, &text),
            Err(error) => diagnostics.push(*error),
        }
    }
    if sources.files.len() < paths.len() {
        return None;
    }
    let grammar = lox_core::read(sources, diagnostics)?;
    Some(Box::leak(Box::new(lox_core::compile_with_conflicts(grammar, diagnostics)?)))
}
