//! Times the `lox` command as a user runs it: start-up, the grammar, reading and printing included.

use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use contest::Task;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::Result;

/// The command that prints the tokens or the tree, less its input. `None` if it has no such job.
pub fn for_task(program: &Path, task: Task, grammar: &[&str]) -> Option<Command> {
    let subcommand = match task {
        Task::Lex => "tokens",
        Task::Fold | Task::Tree => "parse",
        Task::Prelexed => return None,
    };
    let path = |file| Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file);
    let (first, others) = grammar.split_first()?;
    let mut command = Command::new(program);
    command.arg(subcommand).arg(path(first)).stdout(Stdio::null());
    for other in others {
        command.arg("--with").arg(path(other));
    }
    Some(command)
}

/// The least CPU time, in seconds, that `command` takes to accept `text`.
pub fn seconds(mut command: Command, text: &str, rounds: u32) -> Result<f64> {
    let file = env::temp_dir().join(format!("lox-benchmark-{}", process::id()));
    fs::write(&file, text)?;
    command.arg(&file);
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
