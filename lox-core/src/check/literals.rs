//! Finds the token that a literal in a rule stands for.

use std::collections::HashMap;

use super::names::{Names, is_token_name};
use crate::diagnostic::{Diagnostic, nearest};
use crate::grammar::{Token, TokenId, quote};
use crate::id::IdVec;
use crate::report::Report;
use crate::source::Location;
use crate::syntax::ast::{Declarations, Expression, LexerDeclaration, Rule, Term, TermKind};

pub(super) struct Literals<'a> {
    by_text: HashMap<&'a str, Vec<TokenId>>,
    tokens: &'a IdVec<TokenId, Token>,
    declarations: &'a Declarations,
    names: &'a Names<'a>,
    /// Lines that may have been meant to declare a literal.
    broken: Vec<&'a str>,
}

impl<'a> Literals<'a> {
    pub(super) fn new(
        tokens: &'a IdVec<TokenId, Token>,
        declarations: &'a Declarations,
        names: &'a Names<'a>,
    ) -> Self {
        let mut by_text: HashMap<_, Vec<_>> = HashMap::new();
        for (id, token) in tokens.entries() {
            if let Some(text) = &token.literal {
                by_text.entry(text.as_str()).or_default().push(id);
            }
        }
        let is_unquoted_word = |declaration: &&LexerDeclaration| match &declaration.expression {
            Some(Expression::Macro(name)) => names.get(&name.text).is_none(),
            _ => false,
        };
        let unquoted =
            declarations.lexer.iter().filter(is_unquoted_word).map(|each| &each.location);
        let broken = declarations.broken.iter().chain(unquoted).map(|&at| names.sources.text(at));
        // Each unknown literal searches these, so only a few short ones are kept.
        let broken = broken.filter(|line| line.len() <= 120).take(20).collect();
        Self { by_text, tokens, declarations, names, broken }
    }

    /// The one token that is declared as just `text`. If there is none, an error has been reported.
    pub(super) fn resolve(
        &self,
        text: &str,
        location: Location,
        report: &mut Report,
    ) -> Option<TokenId> {
        let found = self.by_text.get(text).map_or(&[][..], Vec::as_slice);
        if let [token] = found {
            return Some(*token);
        }
        if found.is_empty() && self.may_be_declared(text, location) {
            return None;
        }
        report.add_once(&quote(text), location, &|| match found {
            [] => self.unknown(text, location),
            _ => self.ambiguous(text, location, found),
        });
        None
    }

    /// Whether a declaration with an error seems meant for this literal, in any quotes or in none.
    fn may_be_declared(&self, text: &str, location: Location) -> bool {
        let written = self.names.sources.text(location);
        let opened = written.strip_suffix('\'').unwrap_or(written);
        let (double_quoted, bare) = (format!("\"{text}"), format!("= {text}"));
        let holds = |line: &&str| {
            line.contains(opened) || line.contains(&double_quoted) || line.ends_with(&bare)
        };
        self.broken.iter().any(holds)
    }

    fn unknown(&self, text: &str, location: Location) -> Diagnostic {
        let quoted = quote(text);
        let message = format!("no token is declared as just {quoted}");
        let error = Diagnostic::error("unknown-literal", message).label(location, "");
        if let Some(rule) =
            self.declarations.rules.iter().find(|rule| is_token_in_disguise(rule, text))
        {
            return error
                .label(rule.name.location, "in `@parser`, this declares a rule")
                .help("to make it a token, move the declaration to `@lexer`");
        }
        for declaration in &self.declarations.lexer {
            let alternatives = match &declaration.expression {
                Some(Expression::Choice(alternatives)) => alternatives,
                other => other.as_slice(),
            };
            let is_it = |part: &Expression| match part {
                Expression::Literal { text: other, .. } => other == text,
                _ => false,
            };
            if let (Some(name), true) = (&declaration.name, alternatives.iter().any(is_it)) {
                return error
                    .label(declaration.location, "this token matches other text too")
                    .help(format!("write `{}`, or give {quoted} a token of its own", name.text));
            }
        }
        let mut name = name_for(text);
        if self.names.get(&name).is_some() || matches!(name.as_str(), "EOF" | "ERROR") {
            name.push_str("_TOKEN");
        }
        let is_word = text.starts_with(char::is_alphabetic);
        let place = if is_word { ", above any token for names" } else { "" };
        let words = self.tokens.iter().filter_map(|token| token.literal.as_deref());
        let error = match nearest(text, words).filter(|_| is_word && text.len() > 2) {
            Some(near) => error.help(format!("did you mean {}?", quote(near))),
            None => error,
        };
        error.help(format!("declare it in `@lexer`{place}: `{name} = {quoted}`"))
    }

    fn ambiguous(&self, text: &str, location: Location, found: &[TokenId]) -> Diagnostic {
        let message = format!("{} tokens are declared as {}", found.len(), quote(text));
        let mut error = Diagnostic::error("ambiguous-literal", message).label(location, "");
        let mut choices = Vec::new();
        for &token in found.iter().take(4) {
            let name = &self.tokens[token].name;
            error = error.label(name.location, "it could be this one");
            choices.push(format!("`{}`", name.text));
        }
        error.help(format!("write the name of the one you mean: {}", choices.join(" or ")))
    }
}

/// Whether the rule is `NAME = 'text'`.
fn is_token_in_disguise(rule: &Rule, text: &str) -> bool {
    let Some([only]) = rule.productions.as_deref() else { return false };
    matches!(only.terms.as_slice(), [Term { kind: TermKind::Literal(other), .. }] if other == text)
        && is_token_name(&rule.name.text)
}

/// A name to suggest for the token of a literal.
fn name_for(text: &str) -> String {
    const MARKS: &str = "+-*/%=<>!&|^~?:;,.()[]{}#@$\\'\"`_\n";
    const NAMES: &str = "PLUS MINUS STAR SLASH PERCENT EQ LT GT BANG AMP PIPE CARET TILDE QUESTION \
        COLON SEMI COMMA DOT LPAREN RPAREN LBRACKET RBRACKET LBRACE RBRACE HASH AT DOLLAR \
        BACKSLASH APOSTROPHE QUOTE BACKTICK UNDERSCORE NEWLINE";
    let name_of = |mark| NAMES.split(' ').nth(MARKS.find(mark)?);
    let name = match text.chars().map(name_of).collect::<Option<Vec<_>>>() {
        Some(parts) => parts.join("_"),
        None => text.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"),
    };
    if is_token_name(&name) { name } else { "NAME".to_owned() }
}
