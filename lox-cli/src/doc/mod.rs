//! `lox doc`: one HTML page of railroad diagrams, which needs no other file and runs no script.
//!
//! Every rule and token has its name as an anchor. All text from the grammar is escaped.

mod diagram;

use std::io::{self, Write};
use std::path::PathBuf;

use lox::simplelexer::Escaped;
use lox_core::grammar::{
    Effect, Grammar, LexerRule, Mode, Pattern, Rule, RuleId, Term, TermKind, TokenId,
};
use lox_core::id::IdVec;
use lox_core::lr::Names;
use lox_core::source::Sources;

use crate::console::{Failure, Out};
use crate::grammar;

/// How far the productions of a rule with a long name are indented.
const MAX_INDENT: usize = 32;

pub fn run(paths: &[PathBuf], out: &mut Out) -> Result<(), Failure> {
    let loaded = grammar::load(paths)?;
    let files: Vec<_> =
        paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    let grammar = without_closing_literals(loaded.compiled.grammar.clone());
    let mut page = Page { grammar: &grammar, sources: &loaded.sources, out };
    Ok(page.write(&escape(&files.join(", ")))?)
}

/// A token that ends accumulated text is more than its literal, so it is drawn by its name.
fn without_closing_literals(mut grammar: Grammar) -> Grammar {
    let gathers =
        |rule: &LexerRule| rule.effect == Effect::Accumulate && rule.mode_changes.is_empty();
    let modes = grammar.modes.iter().filter(|mode| mode.rules.iter().any(gathers));
    for rule in modes.flat_map(|mode| &mode.rules) {
        if let Effect::Emit(token) = rule.effect {
            grammar.tokens[token].literal = None;
        }
    }
    grammar
}

struct Page<'a> {
    grammar: &'a Grammar,
    sources: &'a Sources,
    out: &'a mut Out,
}

impl Page<'_> {
    fn write(&mut self, title: &str) -> io::Result<()> {
        let (grammar, users) = (self.grammar, Users::find(self.grammar));
        let (diagram_style, page_style) = (railroad::DEFAULT_CSS, include_str!("page.css"));
        writeln!(
            self.out,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{diagram_style}
{page_style}</style>
</head>
<body>
<nav>"#
        )?;
        self.contents("Rules", grammar.rules.iter().map(|rule| link(&rule.name.text)).collect())?;
        self.contents(
            "Tokens",
            grammar.tokens.iter().map(|token| link(&token.name.text)).collect(),
        )?;
        writeln!(self.out, "</nav>\n<main>\n<h1>{title}</h1>")?;
        self.heading("Rules", grammar.rules.len())?;
        for (id, rule) in grammar.rules.entries() {
            self.open_section(&rule.name.text)?;
            self.figure(&diagram::of_rule(grammar, rule), &spell_rule(grammar, id, rule))?;
            self.close_section(&users.of_rule[id])?;
        }
        self.lexer(&users)?;
        writeln!(self.out, "</main>\n</body>\n</html>")
    }

    fn lexer(&mut self, users: &Users) -> io::Result<()> {
        let grammar = self.grammar;
        let (mut emitters, mut fragments) = (grammar.tokens.map(|_| Vec::new()), Vec::new());
        for mode in grammar.modes.iter() {
            for rule in &mode.rules {
                match rule.effect {
                    Effect::Emit(token) => emitters[token].push((mode, rule)),
                    Effect::Accumulate | Effect::Discard => fragments.push((mode, rule)),
                }
            }
        }
        self.heading("Tokens", grammar.tokens.len())?;
        for (id, token) in grammar.tokens.entries() {
            self.open_section(&token.name.text)?;
            if emitters[id].is_empty() {
                self.figure("", &format!("@external {}", token.name.text))?;
            }
            emitters[id].iter().try_for_each(|(mode, rule)| self.lexer_rule(mode, rule))?;
            self.close_section(&users.of_token[id])?;
        }
        self.heading("Fragments", fragments.len())?;
        fragments.iter().try_for_each(|(mode, rule)| self.lexer_rule(mode, rule))
    }

    fn lexer_rule(&mut self, mode: &Mode, rule: &LexerRule) -> io::Result<()> {
        if let Some(name) = &mode.name {
            writeln!(self.out, "<p>In mode <code>{}</code>:</p>", escape(&name.text))?;
        }
        let is_literal = matches!(rule.pattern, Pattern::Literal(_))
            || matches!(rule.effect, Effect::Emit(id) if self.grammar.tokens[id].literal.is_some());
        let diagram = if is_literal { String::new() } else { diagram::of_pattern(&rule.pattern) };
        self.figure(&diagram, self.sources.text(rule.location))
    }

    fn contents(&mut self, title: &str, links: Vec<String>) -> io::Result<()> {
        self.heading(title, links.len())?;
        links.iter().try_for_each(|link| writeln!(self.out, "{link}"))
    }

    /// Writes the heading of so many entries, if there are any.
    fn heading(&mut self, title: &str, entries: usize) -> io::Result<()> {
        if entries == 0 { Ok(()) } else { writeln!(self.out, "<h2>{title}</h2>") }
    }

    fn open_section(&mut self, name: &str) -> io::Result<()> {
        writeln!(self.out, "<section id=\"{0}\">\n<h3>{0}</h3>", escape(name))
    }

    fn figure(&mut self, diagram: &str, declaration: &str) -> io::Result<()> {
        let lines: Vec<_> = declaration.replace('\t', "    ").lines().map(escape).collect();
        writeln!(self.out, "<figure>{diagram}<pre>{}</pre></figure>", lines.join("\n"))
    }

    fn close_section(&mut self, users: &[RuleId]) -> io::Result<()> {
        if !users.is_empty() {
            let links: Vec<_> =
                users.iter().map(|&user| link(&self.grammar.rules[user].name.text)).collect();
            writeln!(self.out, "<p>Used by {}.</p>", links.join(", "))?;
        }
        writeln!(self.out, "</section>")
    }
}

/// The rules that name each rule and each token, in order.
struct Users {
    of_rule: IdVec<RuleId, Vec<RuleId>>,
    of_token: IdVec<TokenId, Vec<RuleId>>,
}

impl Users {
    fn find(grammar: &Grammar) -> Self {
        let (of_rule, of_token) =
            (grammar.rules.map(|_| Vec::new()), grammar.tokens.map(|_| Vec::new()));
        let mut users = Self { of_rule, of_token };
        for (id, rule) in grammar.rules.entries() {
            let terms = rule.productions.iter().flat_map(|production| &production.terms);
            terms.for_each(|term| users.add(id, term));
        }
        users.of_rule.iter_mut().chain(users.of_token.iter_mut()).for_each(Vec::dedup);
        users
    }

    fn add(&mut self, user: RuleId, term: &Term) {
        match &term.kind {
            TermKind::Token(token) => self.of_token[*token].push(user),
            TermKind::Rule(rule) => self.of_rule[*rule].push(user),
            _ => term.parts().for_each(|part| self.add(user, part)),
        }
    }
}

fn spell_rule(grammar: &Grammar, id: RuleId, rule: &Rule) -> String {
    let start = if grammar.starts.contains(&id) { "@start " } else { "" };
    let head = format!("{start}{}{} ", if rule.inline { "@inline " } else { "" }, rule.name.text);
    let productions = rule.productions.iter().map(|production| {
        let qualifier = production.precedence.map(|level| format!(" {}", Names::precedence(level)));
        grammar.spell_all(&production.terms) + &qualifier.unwrap_or_default()
    });
    let separator = format!("\n{}| ", " ".repeat(head.len().min(MAX_INDENT)));
    format!("{head}= {}", productions.collect::<Vec<_>>().join(&separator))
}

fn link(name: &str) -> String {
    format!("<a href=\"#{0}\">{0}</a>", escape(name))
}

fn escape(text: &str) -> String {
    railroad::svg::encode_minimal(&Escaped(text).to_string()).into_owned()
}
