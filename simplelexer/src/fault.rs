//! Words a lexical error. The lexer only notes a [`Fault`], since most errors are never shown.

use alloc::format;
use alloc::string::String;

use crate::cursor::Window;
use crate::error::{Error, Escaped, Kind};
use crate::machine::Machine;
use crate::modes::MAX_MODE_DEPTH;
use crate::scan::{MAX_FULL_REFUSALS, PREVIEW_BYTES};
use crate::table::NONE;
use crate::token::Span;

/// Text that is not a token and starts like this is called a comment.
const COMMENT_OPENERS: [&str; 11] =
    ["/*", "(*", "{-", "<!--", "--", "//", "#|", "#=", "#[", "{#", "/+"];

/// The most characters of the input that a message quotes.
const QUOTED_CHARACTERS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) span: Span,
    /// The mode at the start of the span.
    pub(crate) mode: u16,
    /// The state in which the last match stopped.
    pub(crate) state: u16,
    /// How many `@scan` calls have failed, up to and including this fault.
    pub(crate) refusals: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// No rule starts with the span's one character.
    NoRule,
    /// No rule goes on with this character, which follows the span.
    Stuck(char),
    EndInside,
    StrayPop,
    TooDeep,
    NoScanner,
    ScanRefused,
    PreviewRefused,
    ScanLength(usize),
}

impl Fault {
    pub(crate) fn explain(&self, machine: &Machine, window: &Window) -> Error {
        let text = window.slice(self.span);
        let subject = || self.subject(machine, text);
        // The `&` of `&&` is a wrong character, whereas a lone quote has opened something.
        let is_stray = text.chars().nth(1).is_none() && !matches!(text, "\"" | "'" | "`");
        let message = match self.cause {
            Cause::NoRule => format!("unexpected character {}", quote(text)),
            Cause::Stuck(_) | Cause::EndInside if is_stray => {
                format!("unexpected character {}", quote(text))
            }
            Cause::Stuck('\n' | '\r') | Cause::EndInside | Cause::ScanRefused => {
                format!("unterminated {}", subject())
            }
            Cause::PreviewRefused => format!(
                "unterminated {}: after {MAX_FULL_REFUSALS} such errors, only the next \
                 {PREVIEW_BYTES} bytes are searched",
                subject()
            ),
            Cause::Stuck(next) => {
                let next = quote(next.encode_utf8(&mut [0; 4]));
                format!("unexpected character {next} in {}", subject())
            }
            Cause::StrayPop => format!("unmatched {}: there is nothing to close", quote(text)),
            Cause::TooDeep => {
                format!("nested too deeply: the limit is {MAX_MODE_DEPTH} pushed lexer modes")
            }
            Cause::NoScanner => {
                format!("{} needs its `@scan` function, which this lexer does not have", subject())
            }
            Cause::ScanLength(len) => format!(
                "the `@scan` function of {} returned {len}, which is past the end of the input \
                 or inside a character",
                subject()
            ),
        };
        let kind = match self.cause {
            // A scanner mostly refuses because the closing delimiter is still to come.
            Cause::EndInside | Cause::ScanRefused => Kind::Incomplete,
            Cause::TooDeep => Kind::TooDeep,
            _ => Kind::Invalid,
        };
        Error::new(kind, self.span, message)
    }

    /// What the text was to become.
    fn subject(&self, machine: &Machine, text: &str) -> String {
        match machine.goal(self.state) {
            NONE if COMMENT_OPENERS.iter().any(|opener| text.starts_with(opener)) => {
                "comment".into()
            }
            NONE => format!("text that starts with {}", quote(self.opening(machine, text))),
            token => machine.noun(token.into()).into(),
        }
    }

    /// The start of the text, up to where its first rule begins to repeat.
    fn opening<'a>(&self, machine: &Machine, text: &'a str) -> &'a str {
        let start = machine.look_ahead(machine.start(self.mode), text.as_bytes(), 0, true);
        let mut len = 0;
        if let Some(mut state) = start {
            for _ in 0..QUOTED_CHARACTERS {
                let Some(step) = machine.step(state, text.as_bytes(), len) else { break };
                (state, len) = step;
                if machine.successors(state).any(|next| next == state) {
                    break;
                }
            }
        }
        if len == 0 { text } else { &text[..len] }
    }
}

fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("'{}...'", Escaped(&text[..cut])),
        None if text == "'" => r"'\''".into(),
        None => format!("'{}'", Escaped(text)),
    }
}
