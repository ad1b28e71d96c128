//! One contender's work on one input, ready to be repeated.
//!
//! The loop is compiled with the work, in the contender's crate, so no indirect call is timed. The
//! work has a single call site: the code that is checked is the code that is timed.

use std::hint::black_box;

/// What a run made of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Rejected,
    /// Accepted by a contender that runs no actions.
    Accepted,
    Checksum(u64),
}

#[derive(Clone, Copy)]
enum Order {
    Check,
    Repeat(u64),
}

pub struct Job<'s>(Box<dyn Fn(Order) -> Outcome + 's>);

impl<'s> Job<'s> {
    /// Work that builds a value, or `None` on bad input. Dropping it is timed; `checksum` is not.
    pub fn new<T>(work: impl Fn() -> Option<T> + 's, checksum: impl Fn(&T) -> u64 + 's) -> Self {
        Job::judged_by(work, move |value| Outcome::Checksum(checksum(value)))
    }

    /// Work whose result is its own checksum.
    pub fn number(work: impl Fn() -> Option<u64> + 's) -> Self {
        Job::new(work, |&number| number)
    }

    /// Work that only says whether the input is valid.
    pub fn validating(work: impl Fn() -> bool + 's) -> Self {
        Job::judged_by(move || work().then_some(()), |()| Outcome::Accepted)
    }

    fn judged_by<T>(work: impl Fn() -> Option<T> + 's, judge: impl Fn(&T) -> Outcome + 's) -> Self {
        Job(Box::new(move |order| {
            let times = if let Order::Repeat(times) = order { times } else { 1 };
            for _ in 0..times {
                // Hiding the closure hides the input that it holds.
                let result = black_box(&work)();
                match (black_box(&result), order) {
                    (None, _) => return Outcome::Rejected,
                    (Some(value), Order::Check) => return judge(value),
                    (Some(_), Order::Repeat(_)) => {}
                }
            }
            Outcome::Accepted
        }))
    }

    pub fn check(&self) -> Outcome {
        self.0(Order::Check)
    }

    pub fn repeat(&self, times: u64) {
        self.0(Order::Repeat(times));
    }
}
