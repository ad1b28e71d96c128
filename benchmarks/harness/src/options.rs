//! The command line.

use std::path::PathBuf;

/// Measures lox against its peers. Each case is named LANGUAGE/TASK/INPUT.
#[derive(clap::Parser)]
pub struct Options {
    /// Run only the cases whose name holds one of these, such as `json/tree` or `tiny`
    pub filters: Vec<String>,
    /// Run only lox and the contenders whose name holds one of these, such as `LALRPOP,logos`
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    pub only: Vec<String>,
    /// Take fewer and shorter rounds, and leave out the inputs of 100 MB
    #[arg(long)]
    pub quick: bool,
    /// The seed of the generated inputs
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Also measure each .json file under this folder, minified and indented
    #[arg(long, value_name = "FOLDER")]
    pub json: Option<PathBuf>,
    /// Also measure the .lua files under this folder, joined into one input
    #[arg(long, value_name = "FOLDER")]
    pub lua: Option<PathBuf>,
    /// Also measure this build of the `lox` command
    #[arg(long, value_name = "PROGRAM")]
    pub command: Option<PathBuf>,
    /// Write the ratios to this file, for --against
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Compare the ratios with those that another build saved
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Draw an SVG chart in this file
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
}

/// Whether `name` holds one of `filters`, or there are none.
pub fn passes(filters: &[String], name: &str) -> bool {
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}
