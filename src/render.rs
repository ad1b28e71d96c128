//! Draws an error under its source.
//!
//! Any span and any source may be given. The output is bounded in size and holds no control
//! characters but line ends.

use alloc::string::String;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use simplelexer::{Locator, Span};

/// How many characters of a line are shown on each side of the span.
const CONTEXT: usize = 60;
/// Of a longer span, only the start is shown.
const MAX_SPAN_LINES: usize = 4;
const MAX_SPAN_CHARACTERS: usize = 240;
const ELLIPSIS: &str = "...";

pub(crate) fn render(message: &str, span: Span, name: &str, source: &str) -> String {
    let first = source.len() - source.strip_prefix('\u{feff}').unwrap_or(source).len();
    let start = boundary(source, span.start).max(first);
    let end = boundary(source, span.end).max(start);
    let position = Locator::default().locate(source, start);

    let mut window = String::new();
    let mut before = &source[first..start];
    // The end of the input is often on an empty line, which alone would show nothing.
    if start == source.len()
        && let Some(last_line) = before.strip_suffix('\n')
    {
        window = lead_in(last_line.strip_suffix('\r').unwrap_or(last_line)) + "\n";
        before = "";
    }
    let first_line_number = position.line - usize::from(!window.is_empty());
    window += &lead_in(before);
    let underline_start = window.len();
    let underlined = underlined(&source[start..end]);
    window += &printable(underlined);
    let underline = underline_start..window.len();
    window += &lead_out(&source[start + underlined.len()..]);
    window.push('\n');

    let snippet = Snippet::source(window).line_start(first_line_number).fold(false);
    let group = Group::with_title(Level::ERROR.primary_title(printable(message)))
        .element(Origin::path(printable(name)).line(position.line).char_column(position.column))
        .element(snippet.annotation(AnnotationKind::Primary.span(underline)));
    // The window is already cut to size.
    let rendered = Renderer::plain().term_width(usize::MAX / 2).render(&[group]);
    // A snippet after an origin is announced as a second file, by a line of just `:::`.
    rendered.split_inclusive('\n').filter(|line| line.trim() != ":::").collect()
}

/// The text with a visible stand-in for each control character but tabs and line ends, and for each
/// character that would reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    const PICTURE_OF_NUL: u32 = 0x2400;
    let visible = |character| match character {
        '\t' | '\n' => character,
        '\0'..='\x1f' => char::from_u32(PICTURE_OF_NUL + u32::from(character)).unwrap_or_default(),
        '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(visible).collect()
}

/// The nearest place at or before `offset` that splits neither a character nor a CRLF.
fn boundary(source: &str, offset: usize) -> usize {
    let splits_crlf = |at: usize| source[..at].ends_with('\r') && source[at..].starts_with('\n');
    (0..=offset.min(source.len()))
        .rfind(|&at| source.is_char_boundary(at) && !splits_crlf(at))
        .unwrap_or(0)
}

fn lead_in(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    match line.char_indices().nth_back(CONTEXT - 1) {
        Some((cut, _)) if cut > 0 => String::from(ELLIPSIS) + &printable(&line[cut..]),
        _ => printable(line),
    }
}

fn underlined(text: &str) -> &str {
    let text = text.trim_end_matches(['\r', '\n']);
    let is_long =
        text.chars().nth(MAX_SPAN_CHARACTERS).is_some() || text.lines().count() > MAX_SPAN_LINES;
    if is_long { first_line(text).0 } else { text }
}

fn lead_out(after: &str) -> String {
    let (line, is_cut) = first_line(after);
    printable(line) + if is_cut { ELLIPSIS } else { "" }
}

/// The start of the first line, and whether the line goes on.
fn first_line(text: &str) -> (&str, bool) {
    let line = text.lines().next().unwrap_or_default();
    line.char_indices().nth(CONTEXT).map_or((line, false), |(cut, _)| (&line[..cut], true))
}
