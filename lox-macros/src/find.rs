//! Finds a grammar file beside the source file that names it, or in the package's root.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use lox_core::attribute::GrammarFile;
use lox_core::diagnostic::Diagnostic;

pub(crate) fn open(written: &str, source: Option<&Path>) -> Result<GrammarFile, Box<Diagnostic>> {
    let path = find(Path::new(written), source)?;
    let name = shown(&path);
    let text = lox_core::source::read(&path, &name)?;
    Ok(GrammarFile { path, name, text })
}

fn find(written: &Path, source: Option<&Path>) -> Result<PathBuf, Box<Diagnostic>> {
    let absolute = |path: &Path| std::path::absolute(path).ok();
    let folder = source.and_then(absolute).and_then(|source| Some(source.parent()?.to_owned()));
    let root = env::var_os("CARGO_MANIFEST_DIR").and_then(|root| absolute(Path::new(&root)));
    let places = [(&folder, "beside the source file"), (&root, "in the package's root")];
    let tried: Vec<(PathBuf, &str)> = places
        .iter()
        .filter_map(|(place, what)| Some((place.as_ref()?.join(written), *what)))
        .collect();

    let mut found: Vec<PathBuf> =
        tried.iter().map(|(path, _)| path.clone()).filter(|path| path.is_file()).collect();
    // An editor may not say where the source is, and rustdoc compiles a temporary copy of it.
    if let Some(root) = &root
        && found.is_empty()
        && folder.as_ref().is_none_or(|folder| !folder.starts_with(root))
    {
        let tail: PathBuf =
            written.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        search(root, &tail, &mut found);
        found.sort();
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

/// The path as rustc would show it: from the working directory, if it is below that.
fn shown(path: &Path) -> String {
    let relative = env::current_dir().ok().and_then(|current| path.strip_prefix(current).ok());
    relative.unwrap_or(path).display().to_string()
}
