//! Times one case. Contenders take turns in short rounds and each keeps its best, so that a busy
//! spell on the machine falls on all alike. Nothing is timed until their checksums agree.

use std::time::Duration;

use contest::{Contender, Job, Language, Outcome, Task};
use nix::time::ClockId;

use crate::inputs::{Input, Size};
use crate::options::{Options, passes};
use crate::{Contest, Result, allocations, command};

/// One task on one input, measured.
pub struct Case {
    pub name: String,
    pub language: Language,
    pub task: Task,
    pub size: Size,
    pub bytes: usize,
    /// In the order of `Contender`, so lox is first.
    pub scores: Vec<Score>,
}

pub struct Score {
    pub contender: Contender,
    /// CPU time for one run.
    pub seconds: f64,
    /// In one run; unknown for another process.
    pub allocations: Option<u64>,
}

impl Case {
    pub fn score(&self, contender: Contender) -> Option<&Score> {
        self.scores.iter().find(|score| score.contender == contender)
    }

    /// How many times as fast as `other` the `contender` is.
    pub fn ratio(&self, contender: Contender, other: Contender) -> Option<f64> {
        Some(self.score(other)?.seconds / self.score(contender)?.seconds)
    }

    /// The peer that ratios are quoted against.
    pub fn reference(&self) -> Contender {
        if self.task == Task::Lex { Contender::Logos } else { Contender::LalrpopTable }
    }
}

/// `None` if the case is filtered out or has no contenders.
pub fn case(
    contest: &Contest,
    task: Task,
    input: &Input,
    options: &Options,
) -> Result<Option<Case>> {
    let name = format!("{}/{}/{}", contest.language.name(), task.name(), input.name);
    let mut entries = contest.entries.clone();
    entries.retain(|entry| entry.task == task && takes_part(entry.contender, input.size, options));
    entries.sort_by_key(|entry| entry.contender);
    // The tokens of a huge input would fill gigabytes.
    let too_big = task == Task::Prelexed && input.size == Size::Huge;
    if entries.is_empty() || too_big || !passes(&options.filters, &name) {
        return Ok(None);
    }

    let text = input.text();
    let jobs: Vec<_> =
        entries.iter().map(|entry| (entry.contender, (entry.prepare)(&text))).collect();
    check(&jobs).map_err(|fault| format!("{name}: {fault}"))?;
    let (rounds, round_length) = pace(input.size, options);
    let mut scores = race(&jobs, rounds, round_length)?;
    if let Some(program) = &options.command
        && let Some(command) = command::for_task(program, task, contest.grammar)
        && takes_part(Contender::LoxCommand, input.size, options)
    {
        let seconds = command::seconds(command, &text, rounds.min(3))?;
        scores.push(Score { contender: Contender::LoxCommand, seconds, allocations: None });
    }
    let (language, size, bytes) = (contest.language, input.size, text.len());
    Ok(Some(Case { name, language, task, size, bytes, scores }))
}

/// A huge input takes seconds a run, so it is kept for those that its targets need.
fn takes_part(contender: Contender, size: Size, options: &Options) -> bool {
    use Contender::{LalrpopTable, Logos, Lox, LoxRecovering, LoxStream, Winnow};
    let needed = matches!(contender, LoxRecovering | LoxStream | LalrpopTable | Logos | Winnow);
    contender == Lox || passes(&options.only, contender.name()) && (needed || size != Size::Huge)
}

/// How many rounds there are, and how long each contender's turn should last.
fn pace(size: Size, options: &Options) -> (u32, Duration) {
    match size {
        Size::Huge => (2, Duration::ZERO),
        _ if options.quick => (5, Duration::from_millis(2)),
        _ => (12, Duration::from_millis(8)),
    }
}

fn check(jobs: &[(Contender, Job)]) -> Result<()> {
    let mut first = None;
    for (contender, job) in jobs {
        let name = contender.name();
        let outcome = job.check().ok_or_else(|| format!("{name} rejects the input"))?;
        if let Outcome::Checksum(sum) = outcome {
            let (other, expected) = *first.get_or_insert((name, sum));
            if sum != expected {
                return Err(format!("{name} gets checksum {sum:x}, {other} {expected:x}").into());
            }
        }
    }
    Ok(())
}

fn race(jobs: &[(Contender, Job)], rounds: u32, round_length: Duration) -> Result<Vec<Score>> {
    let mut scores: Vec<_> = jobs
        .iter()
        .map(|&(contender, _)| Score { contender, seconds: f64::INFINITY, allocations: None })
        .collect();
    let repeats =
        jobs.iter().map(|(_, job)| repeats(job, round_length)).collect::<Result<Vec<_>>>()?;
    for _ in 0..rounds {
        for (((_, job), &times), score) in jobs.iter().zip(&repeats).zip(&mut scores) {
            let start = thread_time()?;
            score.allocations = Some(allocations::during(|| job.repeat(times)) / times);
            let seconds = (thread_time()? - start).as_secs_f64() / times as f64;
            score.seconds = score.seconds.min(seconds);
        }
    }
    Ok(scores)
}

/// How many runs last between half of `round_length` and all of it, or one if it takes longer.
fn repeats(job: &Job, round_length: Duration) -> Result<u64> {
    let mut times = 1;
    while !round_length.is_zero() {
        let start = thread_time()?;
        job.repeat(times);
        if (thread_time()? - start) * 2 >= round_length {
            break;
        }
        times *= 2;
    }
    Ok(times)
}

fn thread_time() -> Result<Duration> {
    Ok(ClockId::CLOCK_THREAD_CPUTIME_ID.now()?.into())
}
