//! Finds a grammar file beside the source file that names it, or in the package's root.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use lox_core::attribute::GrammarFile;
use lox_core::diagnostic::Diagnostic;

/// What is known about where an attribute is.
pub(crate) struct Site<'a> {
    /// Its source file. An editor may not tell, and rustdoc compiles a temporary copy.
    pub(crate) source: Option<PathBuf>,
    /// The root of its package.
    pub(crate) root: Option<PathBuf>,
    /// The impl block.
    pub(crate) item: &'a dyn Display,
}

pub(crate) fn open(written: &str, site: &Site) -> Result<GrammarFile, Box<Diagnostic>> {
    let path = find(Path::new(written), site)?;
    let name = shown(&path);
    let text = lox_core::source::read(&path, &name)?;
    Ok(GrammarFile { path, name, text })
}

fn find(written: &Path, site: &Site) -> Result<PathBuf, Box<Diagnostic>> {
    let absolute = |path: &Path| std::path::absolute(path).ok();
    let source = site.source.as_deref().and_then(absolute);
    let folder = source.and_then(|source| Some(source.parent()?.to_owned()));
    let root = site.root.as_deref().and_then(absolute);
    let places = [(&folder, "beside the source file"), (&root, "in the package's root")];
    let tried: Vec<(PathBuf, &str)> = places
        .iter()
        .filter_map(|(place, what)| Some((place.as_ref()?.join(written), *what)))
        .collect();

    let mut found: Vec<PathBuf> =
        tried.iter().map(|(path, _)| path.clone()).filter(|path| path.is_file()).collect();
    if let Some(root) = &root
        && found.is_empty()
        && folder.as_ref().is_none_or(|folder| !folder.starts_with(root))
    {
        let tail: PathBuf =
            written.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        search(root, &tail, &mut found);
        found.sort();
        if found.len() > 1 {
            keep_likeliest(&mut found, &tail, &site.item.to_string());
        }
    }
    found.dedup_by_key(|path| path.canonicalize().ok());

    let written = written.display();
    match found.len() {
        1 => Ok(found.remove(0)),
        0 => {
            let missing = Diagnostic::error(
                "missing-grammar",
                format!("cannot find the grammar file `{written}`"),
            );
            Err(tried
                .iter()
                .fold(missing, |error, (path, what)| {
                    error.note(format!("tried `{}`, {what}", shown(path)))
                })
                .into())
        }
        _ => {
            let ambiguous = Diagnostic::error(
                "ambiguous-grammar",
                format!("`{written}` names more than one grammar file"),
            );
            let listed = found
                .iter()
                .fold(ambiguous, |error, path| error.note(format!("found `{}`", shown(path))));
            Err(listed
                .help("rename one of them, or write the whole path from the package's root")
                .into())
        }
    }
}

/// Collects the files below `folder` whose paths end in `tail`.
fn search(folder: &Path, tail: &Path, found: &mut Vec<PathBuf>) {
    found.extend(Some(folder.join(tail)).filter(|path| path.is_file()));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_foreign = || {
            name.as_encoded_bytes().starts_with(b".")
                || name == "target"
                || name == "node_modules"
                || path.join("Cargo.toml").exists()
        };
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_foreign() {
            search(&path, tail, found);
        }
    }
}

/// Keeps the grammars that are beside the source file that shares the most words with `item`.
fn keep_likeliest(found: &mut Vec<PathBuf>, tail: &Path, item: &str) {
    fn words(code: &str) -> BTreeSet<&str> {
        code.split(|character: char| !character.is_alphanumeric() && character != '_').collect()
    }
    let wanted = words(item);
    let likeness = |grammar: &PathBuf| {
        let folder = grammar.ancestors().nth(tail.components().count())?;
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let sources = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
        let texts = sources.filter_map(|path| fs::read_to_string(path).ok());
        texts.map(|text| words(&text).intersection(&wanted).count()).max()
    };
    let best = found.iter().filter_map(likeness).max();
    found.retain(|grammar| likeness(grammar) == best);
}

/// The path as rustc would show it: from the working directory, if it is below that.
fn shown(path: &Path) -> String {
    let relative = env::current_dir().ok().and_then(|current| path.strip_prefix(current).ok());
    relative.unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks for a grammar in the package `tests/places`, and gives its path or the error's code.
    fn look(written: &str, source: Option<&str>, item: &str) -> String {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/places");
        let source = source.map(|source| root.join(source));
        match find(Path::new(written), &Site { source, root: Some(root.clone()), item: &item }) {
            Ok(path) => path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/"),
            Err(diagnostic) => diagnostic.code.to_owned(),
        }
    }

    #[test]
    fn a_grammar_is_beside_the_source_or_in_the_root_but_not_both() {
        for (written, source, found) in [
            ("twin.lox", "left/source.rs", "left/twin.lox"),
            ("right/twin.lox", "left/source.rs", "right/twin.lox"),
            ("root.lox", "right/source.rs", "root.lox"),
            ("root.lox", "source.rs", "root.lox"),
            ("root.lox", "left/source.rs", "ambiguous-grammar"),
            ("twin.lox", "source.rs", "missing-grammar"),
        ] {
            assert_eq!(look(written, Some(source), ""), found, "{written} from {source}");
        }
    }

    #[test]
    fn without_the_sources_path_the_impl_block_tells_twins_apart() {
        assert_eq!(look("twin.lox", None, "impl Left { fn half_typed }"), "left/twin.lox");
        assert_eq!(
            look("./twin.lox", Some("/elsewhere/copy.rs"), "impl Right {}"),
            "right/twin.lox"
        );
        assert_eq!(look("twin.lox", None, "impl Neither {}"), "ambiguous-grammar");
    }
}
