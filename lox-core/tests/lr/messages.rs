//! Pins the wording of every message, and holds each fix that is spelled out to be one.
//!
//! After a case's rules may come a line `+++`, and the rules with the helps followed.

use crate::Outcome;
use crate::support::check_recorded;

#[test]
fn messages_are_as_recorded() {
    check_recorded("tests/lr/messages", |input| {
        let (rules, fixed) = input.split_once("\n+++\n").unwrap_or((input, ""));
        let outcome = Outcome::of(rules);
        if !fixed.is_empty() {
            Outcome::of(fixed).valid();
        }
        let helps = outcome.diagnostics.iter().flat_map(|found| &found.helps);
        for line in helps.flat_map(|help| help.lines().skip(1)) {
            let line = line.trim().trim_end_matches('…');
            if let Some(removed) = line.strip_prefix("- ") {
                assert!(rules.contains(removed), "`{removed}` is not in:\n{rules}");
                continue;
            }
            let line = line.trim_start_matches("+ ");
            assert!(fixed.contains(line), "`{line}` is not in the fix of:\n{rules}");
        }
        (outcome.codes(), outcome.rendered())
    });
}
