//! The command line. The doc comments here are its help.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

const EXIT_CODES: &str =
    "Exit code: 0 if all is well, 1 for a fault in the grammar or the input, 2 for misuse.";

/// Check, run, inspect and document a Lox grammar
#[derive(Parser)]
#[command(name = "lox", version, after_help = EXIT_CODES)]
pub enum Command {
    /// Report a grammar's errors and warnings
    Check {
        #[command(flatten)]
        files: Files,
        /// Text goes to standard error, JSON to standard output
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// List the tokens of an input
    Tokens(Run),
    /// Print the parse tree of an input
    Parse {
        #[command(flatten)]
        run: Run,
        /// Which @start rule to parse [default: the first]
        #[arg(long, value_name = "RULE")]
        start: Option<String>,
    },
    /// Print the automata, and how each conflict was settled
    Report {
        #[command(flatten)]
        files: Files,
        /// Print a graph for Graphviz
        #[arg(long)]
        dot: bool,
        /// Print just one automaton
        #[arg(long, value_enum, value_name = "AUTOMATON")]
        only: Option<Part>,
    },
    /// Print Rust code with an action for every production, to be filled in
    Actions(Files),
    /// Print an HTML page of railroad diagrams
    Doc(Files),
}

#[derive(Args)]
pub struct Files {
    /// The grammar's files, which are read as one, in order
    #[arg(required = true)]
    pub grammar: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    /// The grammar's file
    grammar: PathBuf,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// A further file of the grammar; may be repeated
    #[arg(long, value_name = "GRAMMAR")]
    with: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    Parser,
    Lexer,
}

impl Run {
    pub fn grammar_files(&self) -> Vec<PathBuf> {
        [&self.grammar].into_iter().chain(&self.with).cloned().collect()
    }
}
