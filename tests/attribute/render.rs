//! `Error::render` on awkward sources and spans.

use std::ops::Range;

use lox::Error;

/// Checks the place in the header, and the lines below it without their margin.
#[track_caller]
fn check(source: &str, span: Range<usize>, place: &str, lines: &[&str]) {
    let rendered = Error::new(span.into(), "oops").render("in.txt", source);
    let mut shown = rendered.lines();
    assert_eq!(shown.next(), Some("error: oops"));
    assert_eq!(shown.next().unwrap().trim_start(), format!("--> in.txt:{place}"));
    let snippet = shown.skip(1).map(|line| line.split_once('|').unwrap().1);
    let snippet: Vec<_> = snippet.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    assert_eq!(snippet, lines, "in\n{rendered}");
}

#[test]
fn the_underline_is_below_the_span_whatever_comes_before() {
    check("\ta\tbc", 3..5, "1:4", &["    a    bc", "         ^^"]);
    check("日本 語 x", 7..10, "1:4", &["日本 語 x", "     ^^"]);
    check("e\u{301} x", 4..5, "1:4", &["e\u{301} x", "  ^"]);
    check("a\r\nb c\r\nd", 5..6, "2:3", &["b c", "  ^"]);
}

#[test]
fn a_byte_order_mark_is_not_shown_or_counted() {
    check("\u{feff}a b", 5..6, "1:3", &["a b", "  ^"]);
    check("\u{feff}a b", 0..0, "1:1", &["a b", "^"]);
    check("\u{feff}a b", 0..4, "1:1", &["a b", "^"]);
}

#[test]
fn the_ends_of_lines_and_of_the_input_have_a_place() {
    check("ab", 2..2, "1:3", &["ab", "  ^"]);
    check("ab\n", 3..3, "2:1", &["ab", "", "^"]);
    check("ab\r\n", 4..4, "2:1", &["ab", "", "^"]);
    check("ab\ncd", 2..3, "1:3", &["ab", "  ^"]);
    check("ab\r\ncd", 2..4, "1:3", &["ab", "  ^"]);
    check("ab\r\ncd", 3..4, "1:3", &["ab", "  ^"]);
    check("", 0..0, "1:1", &["", "^"]);
}

#[test]
fn a_span_of_several_lines_is_drawn_whole_or_by_its_start() {
    check("a (b\r\nc) d", 2..8, "1:3", &["  a (b", " ___^", "| c) d", "|__^"]);
    check("a (b\n\n\n\n\nc) d", 2..11, "1:3", &["a (b", "  ^^"]);
}

#[test]
fn any_span_is_brought_into_the_source() {
    check("ab", 7..usize::MAX, "1:3", &["ab", "  ^"]);
    check("ab", Range { start: 1, end: 0 }, "1:2", &["ab", " ^"]);
    check("aéb", 2..3, "1:2", &["aéb", " ^"]);
}

#[test]
fn a_huge_line_is_shown_through_a_window() {
    let half = "x".repeat(5_000_000);
    let (source, context) = (format!("{half}!{half}"), &half[..60]);
    let underline = format!("{:>64}", "^");
    let window = format!("...{context}!{context}...");
    check(&source, 5_000_000..5_000_001, "1:5000001", &[&window, &underline]);
    check(&source, 0..source.len(), "1:1", &[&format!("{context}{context}..."), &"^".repeat(60)]);
}

#[test]
fn control_and_bidi_characters_never_come_out_raw() {
    check("\x1b[1m\0\r x", 7..8, "1:8", &["␛[1m␀␍ x", "       ^"]);
    check("\u{9b}\u{202e}\u{200f} x", 9..10, "1:5", &["��� x", "    ^"]);

    let nasty = "a\x1b\u{9b}\u{202e}b";
    let error = Error::new((0..1).into(), nasty);
    assert_eq!(error.to_string(), "byte 0: a␛��b");
    assert!(error.render(nasty, "x").starts_with("error: a␛��b\n --> a␛��b:1:1\n"));
}

#[test]
fn every_span_of_a_mixed_source_renders() {
    let source = "\u{feff}é\t\r\n\n\r日\u{200d}\x07\n";
    for start in 0..source.len() + 2 {
        for end in 0..source.len() + 2 {
            let rendered = Error::new((start..end).into(), "oops").render("in.txt", source);
            assert!(rendered.contains('^'), "{start}..{end} gave\n{rendered}");
            assert!(
                !rendered.contains(|character: char| character.is_control() && character != '\n')
            );
        }
    }
}
