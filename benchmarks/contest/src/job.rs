//! One contender's work on one input, ready to be repeated.
//!
//! The loop is compiled with the work, in the contender's crate, so no indirect call is timed. The
//! work has a single call site: the code that is checked is the code that is timed.

use std::hint::black_box;

pub struct Job<'s>(Box<dyn Fn(Judge, u64) -> Option<Outcome> + 's>);

/// What a run made of an input that it accepted.
#[derive(Clone, Copy)]
pub enum Outcome {
    Unchecked,
    Checksum(u64),
}

/// Takes the value that a run has built, and sums it up unless the run is being timed.
#[derive(Clone, Copy)]
pub struct Judge {
    checks: bool,
}

impl Judge {
    pub fn value<T>(self, value: &T, checksum: impl FnOnce(&T) -> u64) -> Outcome {
        let value = black_box(value);
        if self.checks { Outcome::Checksum(checksum(value)) } else { Outcome::Unchecked }
    }
}

impl<'s> Job<'s> {
    /// Work that builds a value, or `None` on bad input. Dropping it is timed; `checksum` is not.
    pub fn new<T>(work: impl Fn() -> Option<T> + 's, checksum: impl Fn(&T) -> u64 + 's) -> Self {
        Job::lending(move |judge| Some(judge.value(&work()?, &checksum)))
    }

    /// Work whose result is its own checksum.
    pub fn number(work: impl Fn() -> Option<u64> + 's) -> Self {
        Job::new(work, |&number| number)
    }

    /// Work that only says whether the input is valid.
    pub fn validating(work: impl Fn() -> bool + 's) -> Self {
        Job::lending(move |_| work().then_some(Outcome::Unchecked))
    }

    /// Work whose value cannot be returned, since it lives in an arena that the work owns.
    pub fn lending(work: impl Fn(Judge) -> Option<Outcome> + 's) -> Self {
        Job(Box::new(move |judge, times| {
            // Hiding the closure hides the input that it holds.
            (0..times).try_fold(Outcome::Unchecked, |_, _| black_box(&work)(judge))
        }))
    }

    /// `None` if the input is rejected.
    pub fn check(&self) -> Option<Outcome> {
        self.0(Judge { checks: true }, 1)
    }

    pub fn repeat(&self, times: u64) {
        self.0(Judge { checks: false }, times);
    }
}
