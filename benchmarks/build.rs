//! Writes the SQL parser's actions, and the `script` example's parser less its error recovery.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(output.join("sql.rs"), sql::lox_actions())?;

    // The example's one `@error` is the rule `mistake`.
    let grammar = lines_of("script.lox", |line| !line.contains("mistake"))?;
    if grammar.lines().any(|line| line.contains("@error") && !line.starts_with("//")) {
        return Err("script.lox has an @error outside the rule `mistake`".into());
    }
    let mut actions = lines_of("parser.rs", |line| !line.starts_with("//!"))?;
    // Both parsers build one tree, which can implement `Discard` only once.
    for item in ["    fn on_statement__mistake", "    fn on_mistake", "impl lox::Discard"] {
        remove_item(&mut actions, item).ok_or(format!("parser.rs has no `{}`", item.trim()))?;
    }
    fs::write(output.join("script.lox"), grammar)?;
    fs::write(output.join("script.rs"), actions)?;
    Ok(())
}

fn lines_of(file: &str, keep: impl Fn(&str) -> bool) -> Result<String> {
    let path = Path::new("../examples/script").join(file);
    println!("cargo::rerun-if-changed={}", path.display());
    let text = fs::read_to_string(path)?;
    Ok(text.lines().filter(|line| keep(line)).flat_map(|line| [line, "\n"]).collect())
}

/// Relies on rustfmt's layout, in which an item ends at the first brace indented as it is.
fn remove_item(source: &mut String, opening: &str) -> Option<()> {
    let indentation = opening.strip_suffix(opening.trim_start())?;
    let (start, end) = (source.find(opening)?, format!("\n{indentation}}}\n"));
    let length = source[start..].find(&end)? + end.len();
    source.replace_range(start..start + length, "");
    Some(())
}
