//! Reads the user's files, in an order that does not depend on the file system.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::Result;

/// The stem and text of each file under `folder` with this extension, less any copies.
pub fn read(folder: &Path, extension: &str) -> Result<Vec<(String, String)>> {
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|found| found == extension) {
            let text = fs::read_to_string(&path)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if seen.insert(text.clone()) {
                let text = text.trim_start_matches('\u{feff}').to_owned();
                files.push((stem.escape_debug().to_string(), text));
            }
        }
    }
    if files.is_empty() {
        return Err(format!("no .{extension} file under {}", folder.display()).into());
    }
    Ok(files)
}
