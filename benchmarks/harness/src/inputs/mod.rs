//! The inputs of each language. The same seed and the same folders always give the same text.

mod folder;
mod generate;
mod json;
mod templates;

use std::borrow::Cow;

use contest::Language;

use crate::Result;
use crate::options::Options;

/// Ends the name of a huge input, after the name of the input that it repeats.
pub const HUGE_SUFFIX: &str = "-x100";
const HUGE_COPIES: usize = 100;
const GENERATED_BYTES: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// About 10 bytes, where the cost of starting shows.
    Tiny,
    /// About 1 MB, or a file as it was given.
    Ordinary,
    /// About 100 MB.
    Huge,
}

pub struct Input {
    pub name: String,
    pub size: Size,
    language: Language,
    /// The whole text, or for a huge input what it repeats.
    unit: String,
}

impl Input {
    pub fn text(&self) -> Cow<'_, str> {
        match (self.size, self.language) {
            (Size::Huge, Language::Json) => {
                format!("[{}]", [&*self.unit; HUGE_COPIES].join(",")).into()
            }
            (Size::Huge, _) => self.unit.repeat(HUGE_COPIES).into(),
            _ => Cow::Borrowed(&self.unit),
        }
    }
}

pub fn of(language: Language, options: &Options) -> Result<Vec<Input>> {
    let template = templates::of(language);
    let generated = generate::text(template.rules, options.seed, GENERATED_BYTES);
    let mut texts = Vec::new();
    if language == Language::Json {
        texts.extend(json::layouts("generated", &format!("[{generated}null]")));
        if let Some(folder) = &options.json {
            for (name, text) in folder::read(folder, "json")? {
                texts.extend(json::layouts(&name, &text));
            }
        }
    } else {
        texts.push(("generated".to_owned(), generated));
    }
    if let (Language::Lua, Some(folder)) = (language, &options.lua) {
        let files = folder::read(folder, "lua")?;
        texts.push(("files".to_owned(), files.iter().map(|(_, text)| lua_block(text)).collect()));
    }

    let input = |size, (name, unit)| Input { name, size, language, unit };
    let huge = (format!("{}{HUGE_SUFFIX}", texts[0].0), texts[0].1.clone());
    let mut inputs = vec![input(Size::Tiny, ("tiny".to_owned(), template.tiny.to_owned()))];
    inputs.extend(texts.into_iter().map(|text| input(Size::Ordinary, text)));
    inputs.extend((!options.quick).then(|| input(Size::Huge, huge)));
    Ok(inputs)
}

/// A Lua file as a statement, so that files can be joined. A `#` first line becomes a comment.
fn lua_block(file: &str) -> String {
    let comment = if file.starts_with('#') { "--" } else { "" };
    format!("do\n{comment}{file}\nend\n")
}
