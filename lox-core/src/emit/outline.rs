//! The names that a grammar gives to generated items.

use crate::attribute::Arguments;
use crate::grammar::{Grammar, RuleId};
use crate::source::Sources;
use crate::{report, syntax};

pub(crate) struct Outline {
    /// Each token's name, and what messages call it.
    pub(super) tokens: Vec<(String, String)>,
    /// Each start rule's name, and its id if the grammar is valid.
    pub(super) starts: Vec<(String, Option<RuleId>)>,
    /// Whether the grammar could not be read, so that nothing is known of its tokens.
    pub(super) is_blank: bool,
}

/// A generated method that runs the parser.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) start: usize,
    pub(super) takes_tokens: bool,
}

impl Outline {
    pub(crate) fn of(grammar: &Grammar) -> Self {
        Self {
            tokens: grammar
                .tokens
                .iter()
                .map(|token| (token.name.text.clone(), token.display.clone()))
                .collect(),
            starts: grammar
                .starts
                .iter()
                .map(|&rule| (grammar.rules[rule].name.text.clone(), Some(rule)))
                .collect(),
            is_blank: false,
        }
    }

    /// The names that a grammar with errors means to declare.
    pub(crate) fn guess(sources: &Sources) -> Self {
        let declared = syntax::parse(sources, &mut report::Report::default()).unwrap_or_default();
        let tokens = declared.lexer.iter().filter_map(|declaration| declaration.name.as_ref());
        let doubtful =
            declared.doubtful.iter().filter(|name| !name.text.contains(char::is_lowercase));
        let tokens = identifiers(tokens.chain(doubtful).map(|name| &name.text));
        let starts = identifiers(
            declared.rules.iter().filter(|rule| rule.start.is_some()).map(|rule| &rule.name.text),
        );
        let starts = if starts.is_empty() { vec!["start".to_owned()] } else { starts };
        Self {
            is_blank: tokens.is_empty(),
            tokens: tokens.into_iter().map(|name| (name.clone(), name)).collect(),
            starts: starts.into_iter().map(|name| (name, None)).collect(),
        }
    }

    pub(crate) fn method_names(&self, arguments: &Arguments) -> Vec<String> {
        self.entries(arguments)
            .into_iter()
            .map(|entry| entry.name)
            .chain(["tokens".to_owned()])
            .collect()
    }

    pub(super) fn entries(&self, arguments: &Arguments) -> Vec<Entry> {
        let named = self.starts.iter().enumerate().filter(|_| self.starts.len() > 1);
        let named = named.map(|(start, (rule, _))| (format!("parse_{rule}"), start));
        let mut entries: Vec<Entry> = Vec::new();
        for (name, start) in
            self.starts.first().map(|_| ("parse".to_owned(), 0)).into_iter().chain(named)
        {
            for (name, takes_tokens) in [(name.clone(), false), (name + "_tokens", true)] {
                if (takes_tokens || arguments.token.is_none())
                    && entries.iter().all(|entry| entry.name != name)
                {
                    entries.push(Entry { name, start, takes_tokens });
                }
            }
        }
        entries
    }
}

/// The distinct names that Rust accepts.
fn identifiers<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    names
        .filter(|name| {
            is_plain(name) && syn::parse_str::<syn::Ident>(name).is_ok() && seen.insert(*name)
        })
        .cloned()
        .collect()
}
