//! Orders a unit's handlers so that Rust's labelled blocks and loops can jump between them.
//!
//! Handlers that reach each other form a loop, which is entered at its headers. Without the jumps
//! back to those, the rest of the loop is ordered in the same way.

use super::{Mask, bit, bits};

/// A piece of code that jumps only to later pieces, or to the headers of the loops around it.
pub(super) struct Piece {
    /// The handlers at which it can be entered.
    pub(super) headers: Vec<usize>,
    /// What comes after the headers, if the piece is a loop.
    pub(super) inside: Option<Vec<Piece>>,
}

/// Orders the handlers of `among` that `entries` lead to. `next` gives each one's successors.
pub(super) fn order(next: &[Mask], entries: Mask, among: Mask) -> Vec<Piece> {
    let successors = |handlers: Mask| bits(handlers).fold(0, |mask, handler| mask | next[handler]);
    let closure = |start: Mask| {
        let mut reached = start & among;
        while successors(reached) & among & !reached != 0 {
            reached |= successors(reached) & among;
        }
        reached
    };
    let reaches: Vec<Mask> = next.iter().map(|&successors| closure(successors)).collect();
    let live = closure(entries);

    // A handler reaches more than any in a later loop does.
    let mut handlers: Vec<usize> = bits(live).collect();
    handlers.sort_by_key(|&handler| (!(reaches[handler] | bit(handler))).count_ones());
    let (mut pieces, mut placed) = (Vec::new(), 0);
    for handler in handlers {
        if placed & bit(handler) != 0 {
            continue;
        }
        let members = bits(reaches[handler])
            .filter(|&other| reaches[other] & bit(handler) != 0)
            .fold(0, |mask, other| mask | bit(other));
        placed |= members;
        pieces.push(if members == 0 {
            Piece { headers: vec![handler], inside: None }
        } else {
            let headers = members & (entries | successors(live & !members));
            Piece {
                headers: bits(headers).collect(),
                inside: Some(order(next, successors(headers), members & !headers)),
            }
        });
    }
    pieces
}
