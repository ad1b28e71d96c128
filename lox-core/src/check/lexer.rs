//! Lexer declarations into tokens, modes and lexer rules.

use std::collections::HashMap;

use regex_syntax::hir::ClassUnicode;

use super::class;
use super::names::{Meaning, Names, Wanted, bad_name};
use super::pattern::Expander;
use crate::diagnostic::{Diagnostic, escape_invisible};
use crate::grammar::{
    Effect, Grammar, LexerRule, Lookahead, Mode, ModeChange, ModeId, Name, Pattern, ScannerId,
    Token, TokenId, quote,
};
use crate::id::Id;
use crate::limits;
use crate::report::Report;
use crate::syntax::ast::{Action, ActionKind, Declarations, Expression, LexerDeclaration};

pub(super) fn resolve(
    declarations: &Declarations,
    names: &Names,
    grammar: &mut Grammar,
    report: &mut Report,
) {
    let mode_names = declarations.modes.iter().cloned().map(Some);
    grammar.modes =
        [None].into_iter().chain(mode_names).map(|name| Mode { name, rules: Vec::new() }).collect();
    let expander = Expander::new(&declarations.macros, names, report);
    let mut resolver = Resolver { names, expander, scanners: HashMap::new(), grammar, report };
    for declaration in &declarations.lexer {
        let name = declaration.name.as_ref();
        let token = name.map(|name| resolver.grammar.tokens.push(token(name, declaration)));
        check_actions(declaration, resolver.report);
        if let Some(rule) = resolver.rule(declaration, token) {
            let mode = ModeId::new(declaration.mode.map_or(0, |index| index + 1));
            resolver.grammar.modes[mode].rules.push(rule);
        }
    }
    let extra_token = grammar.tokens.get(limits::TOKENS).map(|token| &token.name);
    let extra_mode = declarations.modes.get(limits::MODES);
    for (extra, limit, unit) in
        [(extra_token, limits::TOKENS, "tokens"), (extra_mode, limits::MODES, "modes")]
    {
        if let Some(name) = extra {
            let error = limits::exceeded(format!("the grammar has too many {unit}"), limit, unit);
            report.add(error.label(name.location, "one too many"));
        }
    }
}

fn token(name: &Name, declaration: &LexerDeclaration) -> Token {
    let mut literal = match &declaration.expression {
        Some(Expression::Literal { text, .. }) => Some(text.clone()),
        _ => None,
    };
    let mut display = None;
    for action in &declaration.actions {
        match &action.kind {
            ActionKind::Name(text) => display = Some(escape_invisible(text)),
            ActionKind::Scan(_) => literal = None,
            _ => {}
        }
    }
    let display = display.or_else(|| literal.as_deref().map(quote));
    let display = display.unwrap_or_else(|| name.text.clone());
    Token { name: name.clone(), display, literal, level: None }
}

/// Reports actions that this sort of declaration does not take, or takes only once.
fn check_actions(declaration: &LexerDeclaration, report: &mut Report) {
    let mut seen: Vec<(&str, &Action)> = Vec::new();
    for action in &declaration.actions {
        let refuse = |message| Diagnostic::error("bad-action", message).label(action.location, "");
        let sort = match (&action.kind, &declaration.name) {
            (ActionKind::PushMode(_) | ActionKind::PopMode, _) => continue,
            (ActionKind::Discard | ActionKind::Emit(_), Some(name)) => {
                report.add(
                    refuse("only a fragment can have `@discard` or `@emit`".to_owned())
                        .note("a token always emits itself")
                        .help(format!("write `@frag` in place of `{} =`", name.text)),
                );
                continue;
            }
            (ActionKind::Name(_), None) => {
                let error = refuse("only a token can have `@name`".to_owned());
                report.add(error.help("put it on the declaration of the token"));
                continue;
            }
            (ActionKind::Discard | ActionKind::Emit(_), None) => "`@emit` or `@discard`",
            (ActionKind::Lookahead { .. }, _) => "`@followed_by` or `@not_followed_by`",
            (ActionKind::Scan(_), _) => "`@scan`",
            (ActionKind::Name(_), _) => "`@name`",
        };
        match seen.iter().find(|(earlier, _)| *earlier == sort) {
            Some((_, earlier)) => {
                let error = refuse(format!("a lexer rule takes only one {sort}"));
                report.add(error.label(earlier.location, "it already has this one"));
            }
            None => seen.push((sort, action)),
        }
    }
}

struct Resolver<'a> {
    names: &'a Names<'a>,
    expander: Expander<'a>,
    scanners: HashMap<&'a str, ScannerId>,
    grammar: &'a mut Grammar,
    report: &'a mut Report,
}

impl<'a> Resolver<'a> {
    fn rule(
        &mut self,
        declaration: &'a LexerDeclaration,
        token: Option<TokenId>,
    ) -> Option<LexerRule> {
        let location = declaration.location;
        let pattern = self.expander.expand(declaration.expression.as_ref()?, location, self.report);
        let mut rule = LexerRule {
            pattern: pattern.unwrap_or(Pattern::Sequence(Vec::new())),
            lookahead: None,
            scanner: None,
            effect: token.map_or(Effect::Accumulate, Effect::Emit),
            mode_changes: Vec::new(),
            is_fragment: token.is_none(),
            location,
        };
        for action in &declaration.actions {
            self.apply(action, &mut rule);
        }
        Some(rule)
    }

    fn apply(&mut self, action: &'a Action, rule: &mut LexerRule) {
        let mut resolve = |name: &Name, wanted| {
            self.names.resolve(&name.text, name.location, wanted, self.report)
        };
        match &action.kind {
            ActionKind::PushMode(None) => rule.mode_changes.push(ModeChange::Push(ModeId::new(0))),
            ActionKind::PushMode(Some(name)) => {
                if let Some(Meaning::Mode(mode)) = resolve(name, Wanted::Mode) {
                    rule.mode_changes.push(ModeChange::Push(mode));
                }
            }
            ActionKind::PopMode => rule.mode_changes.push(ModeChange::Pop),
            ActionKind::Emit(name) => {
                if let Some(Meaning::Token(token)) = resolve(name, Wanted::Token) {
                    rule.effect = Effect::Emit(token);
                }
            }
            ActionKind::Discard => rule.effect = Effect::Discard,
            ActionKind::Lookahead { expression, negated } => {
                let characters = self.lookahead(expression, action);
                rule.lookahead =
                    characters.map(|characters| Lookahead { characters, negated: *negated });
            }
            ActionKind::Scan(name) => rule.scanner = Some(self.scanner(name)),
            ActionKind::Name(_) => {}
        }
    }

    fn lookahead(&mut self, expression: &Expression, action: &Action) -> Option<Vec<ClassUnicode>> {
        let parts = match self.expander.expand(expression, action.location, self.report)? {
            Pattern::Sequence(parts) => parts,
            pattern => vec![pattern],
        };
        let mut characters = Vec::new();
        for part in parts {
            match part {
                Pattern::Literal(text) => characters.extend(text.chars().map(class::single)),
                Pattern::Class(class) => characters.push(class),
                _ => {
                    self.report.add(
                        Diagnostic::error("bad-action", "a lookahead must be a literal or a class")
                            .label(action.location, "this holds a choice or a repeat")
                            .help("for one of several characters, write a class such as `[a-z_]`"),
                    );
                    return None;
                }
            }
        }
        Some(characters)
    }

    fn scanner(&mut self, name: &'a Name) -> ScannerId {
        *self.scanners.entry(&name.text).or_insert_with(|| {
            let text = name.text.as_str();
            let rule = if matches!(text, "parse" | "parse_tokens" | "tokens") {
                Some("a method of that name is generated")
            } else if text.starts_with("on_") {
                Some("a method whose name starts with `on_` is an action")
            } else if text.starts_with('_') {
                Some("names that start with `_` are kept for generated code")
            } else if !text.is_ascii() || syn::parse_str::<syn::Ident>(text).is_err() {
                Some("it must be an ASCII identifier, and not a keyword of Rust")
            } else {
                None
            };
            if let Some(rule) = rule {
                self.report.add(bad_name(name, "`@scan` function", rule));
            }
            self.grammar.scanners.push(name.clone())
        })
    }
}
