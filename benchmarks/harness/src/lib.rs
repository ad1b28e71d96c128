//! Runs every entry on every input of its language, and reports. It knows no parser.

mod allocations;
mod chart;
mod command;
mod inputs;
mod measure;
mod options;
mod summary;
mod table;

use std::error::Error;
use std::fs;
use std::process::ExitCode;

use clap::Parser;
use contest::{Entry, Language, Task};

use crate::measure::Case;
use crate::options::Options;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A language, and all who compete in it.
pub struct Contest {
    pub language: Language,
    /// The files that the `lox` command reads for this language, from the benchmarks' folder.
    /// With none, the command takes no part.
    pub grammar: &'static [&'static str],
    pub entries: Vec<Entry>,
}

/// Fails if contenders disagree or an input is rejected; a missed target is only reported.
pub fn main(contests: &[Contest]) -> ExitCode {
    match run(contests, &Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(contests: &[Contest], options: &Options) -> Result<()> {
    let baseline = options.against.as_deref().map(summary::Baseline::read).transpose()?;
    let mut cases = Vec::new();
    for contest in contests {
        cases.extend(run_contest(contest, options)?);
    }
    if cases.is_empty() {
        return Err("no case matches; a case is named like json/fold/generated-minified".into());
    }
    summary::print(&cases, baseline.as_ref());
    if let Some(path) = &options.save {
        fs::write(path, summary::Baseline::text(&cases))?;
    }
    if let Some(path) = &options.chart {
        fs::write(path, chart::draw(&cases))?;
    }
    Ok(())
}

fn run_contest(contest: &Contest, options: &Options) -> Result<Vec<Case>> {
    let inputs = inputs::of(contest.language, options)?;
    let mut cases = Vec::new();
    for task in Task::ALL {
        for input in &inputs {
            if let Some(case) = measure::case(contest, task, input, options)? {
                table::print(&case);
                cases.push(case);
            }
        }
    }
    Ok(cases)
}
