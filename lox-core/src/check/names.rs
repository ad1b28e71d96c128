//! The one namespace of tokens, macros and rules, and that of modes.
//!
//! A name that is badly spelled is still defined, and a name defined twice keeps its first meaning.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, nearest};
use crate::grammar::{ModeId, Name, RuleId, TokenId};
use crate::id::Id;
use crate::report::Report;
use crate::source::{Location, Sources};
use crate::syntax::ast::Declarations;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Token(TokenId),
    /// An index in [`Declarations::macros`].
    Macro(usize),
    Rule(RuleId),
    Mode(ModeId),
}

/// What a name must mean where it is used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Token,
    TokenOrRule,
    Macro,
    Mode,
}

pub(super) struct Names<'d> {
    /// In written order, so that suggestions do not depend on hashing.
    definitions: Vec<(&'d Name, Meaning)>,
    symbols: HashMap<&'d str, usize>,
    modes: HashMap<&'d str, usize>,
    doubtful: HashSet<&'d str>,
    pub(super) sources: &'d Sources,
}

pub(super) fn declare<'d>(
    declarations: &'d Declarations,
    sources: &'d Sources,
    report: &mut Report,
) -> Names<'d> {
    let Declarations { lexer, macros, rules, modes, doubtful, .. } = declarations;
    let mut definitions = Vec::new();
    for name in lexer.iter().filter_map(|declaration| declaration.name.as_ref()) {
        definitions.push((name, Meaning::Token(TokenId::new(definitions.len()))));
    }
    for (index, declaration) in macros.iter().enumerate() {
        definitions.push((&declaration.name, Meaning::Macro(index)));
    }
    for (index, rule) in rules.iter().enumerate() {
        definitions.push((&rule.name, Meaning::Rule(RuleId::new(index))));
    }
    for (index, name) in modes.iter().enumerate() {
        definitions.push((name, Meaning::Mode(ModeId::new(index + 1))));
    }
    definitions.sort_by_key(|(name, _)| name.location);

    let (mut symbols, mut modes) = (HashMap::new(), HashMap::new());
    for (index, &(name, meaning)) in definitions.iter().enumerate() {
        let table = if matches!(meaning, Meaning::Mode(_)) { &mut modes } else { &mut symbols };
        let first = *table.entry(name.text.as_str()).or_insert(index);
        if first != index {
            report.add(duplicate((name, meaning), definitions[first]));
        } else if let Some(error) = misspelled(name, meaning) {
            report.add(error);
        }
    }
    let doubtful = doubtful.iter().map(|name| name.text.as_str()).collect();
    Names { definitions, symbols, modes, doubtful, sources }
}

impl Names<'_> {
    /// The token, macro or rule of this name.
    pub(super) fn get(&self, name: &str) -> Option<Meaning> {
        self.symbols.get(name).map(|&index| self.definitions[index].1)
    }

    /// What a name means, if that is what is `wanted`. If not, an error has been reported.
    pub(super) fn resolve(
        &self,
        name: &str,
        location: Location,
        wanted: Wanted,
        report: &mut Report,
    ) -> Option<Meaning> {
        let table = if wanted == Wanted::Mode { &self.modes } else { &self.symbols };
        let found = table.get(name).map(|&index| self.definitions[index]);
        match found {
            Some((_, meaning)) if wanted.accepts(meaning) => return Some(meaning),
            None if self.doubtful.contains(name) => return None,
            _ => {}
        }
        report.add_once(&format!("{} {name}", wanted.noun()), location, &|| match found {
            Some(definition) => wrong_kind(definition, location, wanted),
            None => self.undefined(name, location, wanted),
        });
        None
    }

    fn undefined(&self, name: &str, location: Location, wanted: Wanted) -> Diagnostic {
        let message = format!("there is no {} named `{name}`", wanted.noun());
        let error = Diagnostic::error("undefined-name", message).label(location, "");
        let after_quote = self.sources.files[location.file].text[..location.start].ends_with('\'');
        let fitting = self.definitions.iter().filter(|(_, meaning)| wanted.accepts(*meaning));
        let near = || nearest(name, fitting.map(|(name, _)| name.text.as_str()));
        error.help(match (wanted, name) {
            (Wanted::TokenOrRule | Wanted::Token, "i") if after_quote => {
                "only the token's declaration takes the `i`; here, write the literal alone".into()
            }
            (Wanted::TokenOrRule, "EOF" | "EOI" | "SOI") => {
                "remove it: a `@start` rule always covers the whole input".into()
            }
            (Wanted::TokenOrRule, "error" | "ERROR") => "to recover here, write `@error`".into(),
            (Wanted::TokenOrRule, "empty" | "epsilon" | "ε") => "write `@empty`".into(),
            (Wanted::Mode, "default" | "Default" | "DEFAULT" | "DEFAULT_MODE" | "INITIAL") => {
                "for the default mode, write `@push_mode()`".into()
            }
            (Wanted::Macro, "EOF" | "EOI") => {
                "for the end of the input, end the rule in `@not_followed_by(.)`".into()
            }
            (Wanted::Macro, "ANY") => "any character is `.`".into(),
            (Wanted::Macro, "ASCII_DIGIT") => "write `[0-9]`".into(),
            (Wanted::Macro, "ASCII_ALPHA") => "write `[A-Za-z]`".into(),
            (Wanted::Macro, "ASCII_ALPHANUMERIC") => "write `[A-Za-z0-9]`".into(),
            _ => match near() {
                Some(near) => format!("did you mean `{near}`?"),
                None => wanted.how_to_declare(name),
            },
        })
    }
}

impl Meaning {
    fn noun(self) -> &'static str {
        match self {
            Self::Token(_) => "token",
            Self::Macro(_) => "macro",
            Self::Rule(_) => "rule",
            Self::Mode(_) => "mode",
        }
    }
}

impl Wanted {
    fn accepts(self, meaning: Meaning) -> bool {
        matches!(
            (self, meaning),
            (Self::Token | Self::TokenOrRule, Meaning::Token(_))
                | (Self::TokenOrRule, Meaning::Rule(_))
                | (Self::Macro, Meaning::Macro(_))
                | (Self::Mode, Meaning::Mode(_))
        )
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::TokenOrRule => "token or rule",
            Self::Macro => "macro",
            Self::Mode => "mode",
        }
    }

    fn how_to_declare(self, name: &str) -> String {
        match (self, is_token_name(name)) {
            (Self::Mode, _) => format!("declare it in `@lexer`: `@mode {name} {{ … }}`"),
            (Self::Macro, true) => format!("declare it: `@macro {name} = …`"),
            (Self::Macro, false) => format!("to match this text, quote it: `'{name}'`"),
            (Self::TokenOrRule, false) => format!("declare it in `@parser`: `{name} = …`"),
            _ => format!("declare it in `@lexer`: `{name} = …`, or `@external {name}`"),
        }
    }
}

fn wrong_kind((name, meaning): (&Name, Meaning), location: Location, wanted: Wanted) -> Diagnostic {
    let message = format!("`{}` is a {}, not a {}", name.text, meaning.noun(), wanted.noun());
    let error = Diagnostic::error("wrong-kind", message)
        .label(location, "")
        .label(name.location, "declared here");
    match (wanted, meaning) {
        (Wanted::Macro, Meaning::Token(_)) => {
            error.help("move its expression into a `@macro`, and use that in both places")
        }
        (Wanted::Macro, _) => error.help("to use rules, move this declaration to `@parser`"),
        (_, Meaning::Macro(_)) => {
            error.help("a macro is only a part of other tokens; without `@macro`, it is a token")
        }
        _ => error,
    }
}

fn duplicate(second: (&Name, Meaning), first: (&Name, Meaning)) -> Diagnostic {
    let name = &first.0.text;
    let error = Diagnostic::error("duplicate-name", format!("`{name}` is declared twice"))
        .label(second.0.location, "declared again here")
        .label(first.0.location, format!("first declared here, as a {}", first.1.noun()));
    error.help(match (first.1, second.1) {
        (Meaning::Rule(_), Meaning::Rule(_)) => "join the productions in one rule, with `|`".into(),
        (Meaning::Token(_), Meaning::Token(_)) => {
            format!("for a second way to make this token, write `@frag … @emit({name})`")
        }
        (Meaning::Mode(_), _) => "join the two blocks".to_owned(),
        _ => "rename one: tokens, macros and rules share one namespace".to_owned(),
    })
}

fn misspelled(name: &Name, meaning: Meaning) -> Option<Diagnostic> {
    let text = name.text.as_str();
    let (rule, fixed) = match meaning {
        Meaning::Token(_) | Meaning::Macro(_) if matches!(text, "EOF" | "ERROR") => {
            ("`EOF` and `ERROR` are reserved", format!("{text}_TOKEN"))
        }
        Meaning::Token(_) | Meaning::Macro(_) if !is_token_name(text) => (
            "it must start with a letter, and hold only `A-Z`, digits and single inner underscores",
            tidy(text).to_ascii_uppercase(),
        ),
        Meaning::Rule(_) if !is_identifier(text) || text.contains("__") => (
            "it must start with a letter, and hold only ASCII letters, digits and single underscores",
            tidy(text),
        ),
        Meaning::Mode(_) if !is_identifier(text) => (IDENTIFIER, tidy(text)),
        _ => return None,
    };
    let error = bad_name(name, meaning.noun(), rule);
    let can_fix = text.is_ascii() && is_identifier(&fixed);
    Some(if can_fix { error.help(format!("call it `{fixed}`")) } else { error })
}

pub(super) const IDENTIFIER: &str =
    "it must start with a letter, and hold only ASCII letters, digits and underscores";

pub(super) fn bad_name(name: &Name, noun: &str, rule: &str) -> Diagnostic {
    Diagnostic::error("bad-name", format!("`{}` cannot be the name of a {noun}", name.text))
        .label(name.location, "")
        .note(rule)
}

/// The name without dashes, and without leading, trailing or doubled underscores.
fn tidy(name: &str) -> String {
    name.split(['_', '-']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.is_ascii()
        && !name.contains('-')
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
}

pub(super) fn is_token_name(name: &str) -> bool {
    is_identifier(name)
        && !name.bytes().any(|byte| byte.is_ascii_lowercase())
        && !name.ends_with('_')
        && !name.contains("__")
}
