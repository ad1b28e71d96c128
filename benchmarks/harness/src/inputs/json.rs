//! Lays JSON out anew. Only white space changes: numbers, escapes and order stay as written.

/// The text minified and indented, each with its name.
pub fn layouts(name: &str, text: &str) -> [(String, String); 2] {
    [("minified", false), ("indented", true)]
        .map(|(layout, indented)| (format!("{name}-{layout}"), lay_out(text, indented)))
}

fn lay_out(text: &str, indented: bool) -> String {
    let mut output = String::new();
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    let mut previous = ' ';
    for character in text.chars() {
        if in_string {
            in_string = escaped || character != '"';
            escaped = !escaped && character == '\\';
        } else if character.is_ascii_whitespace() {
            continue;
        } else {
            let (opened, closes) = (matches!(previous, '[' | '{'), matches!(character, ']' | '}'));
            depth = (depth + usize::from(opened)).saturating_sub(usize::from(closes));
            if indented && (opened != closes || previous == ',') {
                output.push('\n');
                output.push_str(&"  ".repeat(depth));
            } else if indented && previous == ':' {
                output.push(' ');
            }
            in_string = character == '"';
            previous = character;
        }
        output.push(character);
    }
    output
}
