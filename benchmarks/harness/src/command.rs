//! Times the `lox` command as a user runs it: start-up, the grammar and reading the file included.

use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::Result;

/// The least CPU time, in seconds, that `lox parse` takes to accept `text`.
pub fn seconds(program: &Path, grammar: &[&str], text: &str, rounds: u32) -> Result<f64> {
    let file = env::temp_dir().join(format!("lox-benchmark-{}", process::id()));
    fs::write(&file, text)?;
    let mut command = Command::new(program);
    command.arg("parse").args(grammar).arg(&file).stdout(Stdio::null());
    let best = (0..rounds).try_fold(Duration::MAX, |best, _| Ok(best.min(time(&mut command)?)));
    fs::remove_file(&file)?;
    best.map(|best| best.as_secs_f64())
}

fn time(command: &mut Command) -> Result<Duration> {
    let before = time_of_children()?;
    if !command.status()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(time_of_children()? - before)
}

fn time_of_children() -> Result<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let total = usage.user_time() + usage.system_time();
    Ok(Duration::from_micros(total.num_microseconds().try_into()?))
}
