//! The line index.

use lox::simplelexer::{LineIndex, Locator, Position};

use crate::random_text;

#[test]
fn columns_count_characters_or_utf16_units() {
    let text = "\u{feff}a\r\n🦀é\tb\n";
    let index = LineIndex::new(text);
    let cases =
        [(0, 1, 1, 1), (3, 1, 1, 1), (4, 1, 2, 2), (6, 2, 1, 1), (8, 2, 1, 1), (13, 2, 4, 5)];
    for (offset, line, column, utf16) in cases.into_iter().chain([(usize::MAX, 3, 1, 1)]) {
        assert_eq!(index.position(offset), Position { line, column });
        assert_eq!(index.utf16_position(offset), Position { line, column: utf16 });
    }
    assert_eq!(LineIndex::new("").position(0), Position::START);
}

#[test]
fn it_agrees_with_a_locator_at_every_offset() {
    let long = "🦀".repeat(70);
    for seed in 0..20 {
        let pieces = ["a", "é", "🦀", "\n", "\r\n", "\r", "\u{feff}", &long];
        let text = random_text(&mut fastrand::Rng::with_seed(seed), &pieces, 40);
        let (index, mut locator) = (LineIndex::new(&text), Locator::default());
        for offset in 0..text.len() + 2 {
            assert_eq!(index.position(offset), locator.locate(&text, offset), "seed {seed}");
            if let Some(before) = text.get(..offset) {
                let before = before.strip_prefix('\u{feff}').unwrap_or(before);
                let units = before.rsplit('\n').next().unwrap().encode_utf16().count();
                assert_eq!(index.utf16_position(offset).column, units + 1, "seed {seed}");
            }
        }
    }
}

/// Counting from the start of the line would take minutes.
#[test]
fn a_long_line_is_not_counted_through() {
    let text = "🦀".repeat(1_000_000);
    let index = LineIndex::new(&text);
    for crabs in (0..1_000_000).rev().step_by(97) {
        assert_eq!(index.utf16_position(4 * crabs).column, 2 * crabs + 1);
    }
}
