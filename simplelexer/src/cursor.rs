//! The table lexer: turns matches into tokens and errors, over input that may arrive in pieces.
//!
//! What it finds never depends on where the input was cut.

use crate::attempt::Attempt;
use crate::error::Error;
use crate::fault::{Cause, Fault};
use crate::machine::{Machine, Rule, read};
use crate::memo::{Memo, STRIDE};
use crate::modes::Modes;
use crate::scan::{Scanner, scan};
use crate::table::{ACCUMULATE, DEAD, DISCARD, NONE, POP};
use crate::token::Span;

/// The part of the input that is at hand.
#[derive(Clone, Copy, Debug)]
pub struct Window<'w> {
    /// The input from `offset` on, as far as it has been read.
    pub text: &'w str,
    /// Where `text` starts in the input. It may not be past [`Cursor::keep_from`].
    pub offset: usize,
    /// Whether the input ends with `text`.
    pub is_last: bool,
}

impl<'w> Window<'w> {
    /// The text from an offset in the input on.
    pub(crate) fn rest(&self, offset: usize) -> &'w str {
        &self.text[offset - self.offset..]
    }

    /// The text of a span of the input.
    ///
    /// # Panics
    /// If the span is not in this window.
    pub fn slice(&self, span: Span) -> &'w str {
        &self.rest(span.start)[..span.len()]
    }
}

/// All that a lexer knows between two tokens, or in the middle of one. It borrows nothing.
///
/// To drive it, call [`advance`](Self::advance) with the input at hand. When that returns `None`,
/// drop the text before [`keep_from`](Self::keep_from) if you like, read more, and call it again.
#[derive(Clone, Debug)]
// Side by side, `start` and `end` would be loaded as one vector, which stalls after separate stores.
#[repr(C)]
pub struct Cursor {
    /// Where what was last found starts. While `suspended`, it is the accumulated text.
    pub(crate) start: usize,
    pub(crate) memo: Memo,
    /// Where it ends, and lexing goes on.
    pub(crate) end: usize,
    pub(crate) modes: Modes,
    suspended: Option<Attempt>,
    fault: Option<Fault>,
}

impl Cursor {
    /// A cursor at the start of the input, in the default mode.
    #[inline]
    pub const fn new() -> Self {
        Self {
            start: 0,
            end: 0,
            modes: Modes::new(),
            memo: Memo::new(),
            suspended: None,
            fault: None,
        }
    }

    /// Finds the next token, and returns what [`Lexer::advance`] would, or `None` if that takes
    /// more input. A `@scan` waits for the last window.
    ///
    /// # Panics
    /// May panic if the window starts after [`keep_from`](Self::keep_from) or ends before an
    /// earlier one did, or if the machine or the input is not that of the earlier calls.
    ///
    /// [`Lexer::advance`]: crate::Lexer::advance
    pub fn advance(
        &mut self,
        machine: &Machine,
        window: Window,
        scanner: Option<Scanner>,
    ) -> Option<usize> {
        let mut attempt = match self.suspended.take() {
            Some(attempt) => attempt,
            None => {
                self.start = self.end;
                self.attempt(machine)
            }
        };
        loop {
            if !attempt.run(machine, &window, &self.memo) {
                break;
            }
            if attempt.accepted == DEAD {
                if let Some(found) = self.no_match(machine, &window, &attempt) {
                    return Some(found);
                }
            } else {
                let rule = machine.rule(machine.accept(attempt.accepted));
                if rule.scanner != NONE && scanner.is_some() && !window.is_last {
                    break;
                }
                if attempt.reached - attempt.end > STRIDE {
                    self.memo.record(machine, &window, &attempt);
                }
                self.end = attempt.end;
                if (rule.scanner != NONE || !rule.mode_changes.is_empty())
                    && let Err(cause) = self.act(&rule, attempt.start, &window, scanner)
                {
                    return Some(self.fail(machine, cause, attempt.accepted));
                }
                match rule.effect {
                    ACCUMULATE => {}
                    DISCARD => self.start = self.end,
                    token => return Some(token as usize),
                }
            }
            attempt = self.attempt(machine);
        }
        self.suspended = Some(attempt);
        None
    }

    /// The place of what [`advance`](Self::advance) has just found.
    #[inline]
    pub const fn span(&self) -> Span {
        Span::new(self.start, self.end)
    }

    /// The offset of the first byte that the next call of [`advance`](Self::advance) needs.
    pub const fn keep_from(&self) -> usize {
        if self.suspended.is_some() { self.start } else { self.end }
    }

    /// The last lexical error, given the window in which it was found.
    ///
    /// # Panics
    /// If there has been none, or if the window does not hold it.
    pub fn error(&self, machine: &Machine, window: Window) -> Error {
        self.fault.as_ref().expect("no lexical error has been found").explain(machine, &window)
    }

    /// How many `@scan` calls have failed.
    pub(crate) fn refusals(&self) -> u8 {
        self.fault.as_ref().map_or(0, |fault| fault.refusals)
    }

    #[inline(always)]
    fn attempt(&self, machine: &Machine) -> Attempt {
        Attempt::new(self.end, machine.start(self.modes.current()))
    }

    /// Runs a rule's `@scan` and mode changes.
    fn act(
        &mut self,
        rule: &Rule,
        start: usize,
        window: &Window,
        scanner: Option<Scanner>,
    ) -> Result<(), Cause> {
        if rule.scanner != NONE {
            let matched = Span::new(start, self.end);
            self.end = scan(scanner, rule.scanner as usize, window, matched, self.refusals())?;
        }
        for &change in rule.mode_changes {
            match read(change) {
                POP if self.modes.pop(self.start) => {}
                POP => return Err(Cause::StrayPop),
                mode if self.modes.push(self.start, mode) => {}
                _ => return Err(Cause::TooDeep),
            }
        }
        Ok(())
    }

    /// The end of the input or an error, or `None` after skipping a byte order mark.
    fn no_match(&mut self, machine: &Machine, window: &Window, attempt: &Attempt) -> Option<usize> {
        self.end = attempt.reached;
        let next = window.rest(attempt.reached).chars().next();
        if self.start < self.end {
            let cause = next.map_or(Cause::EndInside, Cause::Stuck);
            return Some(self.fail(machine, cause, attempt.state));
        }
        let Some(next) = next else { return Some(machine.token_count()) };
        self.end += next.len_utf8();
        if next == '\u{feff}' && self.start == 0 {
            self.start = self.end;
            return None;
        }
        Some(self.fail(machine, Cause::NoRule, attempt.state))
    }

    fn fail(&mut self, machine: &Machine, cause: Cause, state: u16) -> usize {
        self.modes.restore(self.start);
        let is_refusal = matches!(cause, Cause::ScanRefused | Cause::ScanLength(_));
        let refusals = self.refusals().saturating_add(is_refusal.into());
        let mode = self.modes.current();
        self.fault = Some(Fault { cause, span: self.span(), mode, state, refusals });
        machine.token_count() + 1
    }
}

impl Default for Cursor {
    fn default() -> Self {
        Self::new()
    }
}
