//! Random lexer grammars and inputs, over so few characters that rules overlap all the time.

use std::fmt::Write;

use fastrand::Rng;

const CHARACTERS: [&str; 9] = ["a", "a", "b", "b", "k", "A", " ", "é", "😀"];
const CLASSES: [&str; 8] =
    ["[ab]", "[a-z]", "[a-zA-Z]", "~[a]", "~[ b]", "[bé]", r"[\p{Alphabetic}]", "."];

pub fn grammar(rng: &mut Rng) -> String {
    let modes = [1, 1, 2, 3][rng.usize(..4)];
    let mut text = String::from("@lexer\n@external SHARED\n");
    for mode in 0..modes {
        if mode > 0 {
            writeln!(text, "@mode M{mode} {{").unwrap();
        }
        // Like the mode of a string: every way out of it ends the token.
        let is_closed = mode > 0 && rng.bool();
        for index in 0..rng.usize(1..6) {
            let name = format!("T{mode}_{index}");
            let mut rule = expression(rng);
            if rng.usize(..6) == 0 {
                let looked_at = if rng.bool() { literal(rng) } else { pick(rng, &CLASSES[..7]) };
                let negation = pick(rng, &["", "not_"]);
                write!(rule, " @{negation}followed_by({looked_at})").unwrap();
            }
            if rng.usize(..15) == 0 {
                rule += " @scan(scan)";
            }
            let mut changes = String::new();
            while !is_closed && modes > 1 && rng.usize(..3) == 0 {
                changes += &match rng.usize(..=modes) {
                    0 => " @push_mode()".to_owned(),
                    mode if mode == modes => " @pop_mode".to_owned(),
                    mode => format!(" @push_mode(M{mode})"),
                };
            }
            let ending = if is_closed { " @pop_mode" } else { &changes };
            match rng.usize(..if is_closed { 5 } else { 8 }) {
                0 | 1 => writeln!(text, "@frag {rule}{changes}"),
                2 => writeln!(text, "@frag {rule}{ending} @discard"),
                3 => writeln!(text, "@frag {rule}{ending} @emit(SHARED)"),
                _ => writeln!(text, "{name} = {rule}{ending}"),
            }
            .unwrap();
        }
        if mode > 0 {
            text += "}\n";
            continue;
        }
        for (likely, rule) in [
            (modes > 1, "@frag 'A' @push_mode(M1)\n"),
            (true, "@frag ' '+ @discard\n"),
            (true, "NAME = [a-zA-Z]+\n"),
        ] {
            if likely && rng.bool() {
                text += rule;
            }
        }
    }
    text
}

fn expression(rng: &mut Rng) -> String {
    match rng.usize(..8) {
        0 | 1 => literal(rng),
        2 => literal(rng) + "i",
        _ => solid(rng, 3),
    }
}

/// An expression that cannot match the empty text. Engines differ on repeats of those that can.
fn solid(rng: &mut Rng, depth: usize) -> String {
    let mut inner = || solid(&mut rng.fork(), depth.saturating_sub(1));
    if depth == 0 {
        return if rng.bool() { literal(rng) } else { pick(rng, &CLASSES) };
    }
    let (a, b) = (inner(), inner());
    let optional = pick(rng, &["?", "*", "*", "*?", "{0,2}"]);
    match rng.usize(..8) {
        0 => format!("({a} | {b})"),
        1 => format!("{a} {b}"),
        2 => format!("({a}){optional} {b}"),
        3 => format!("{a} ({b}){optional}"),
        4 => format!("({a}){}", pick(rng, &["+", "+", "+?", "{2}", "{2,}", "{1,3}"])),
        _ => solid(rng, 0),
    }
}

fn literal(rng: &mut Rng) -> String {
    let text: String = (0..[1, 1, 2, 3][rng.usize(..4)]).map(|_| pick(rng, &CHARACTERS)).collect();
    format!("'{text}'")
}

/// Has long runs, so that fall-backs are long too.
pub fn input(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..rng.usize(..14) {
        let mut piece = pick(rng, &CHARACTERS);
        match rng.usize(..16) {
            0 => piece = piece.repeat(rng.usize(10..40)),
            1 => piece = (piece + &pick(rng, &CHARACTERS)).repeat(rng.usize(5..15)),
            2 => piece = pick(rng, &["?", "K", "\u{212a}", "\0", "世", "É"]),
            _ => {}
        }
        text += &piece;
    }
    text
}

/// Gives every kind of answer: none, no bytes, and lengths that may be wrong.
pub fn scan(_: usize, matched: &str, rest: &str) -> Option<usize> {
    (!rest.starts_with('b')).then_some(matched.len() % 3)
}

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}
