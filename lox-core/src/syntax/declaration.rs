//! Reads a file a declaration at a time. After an error, it goes on with the next one.

use super::ast::{Declarations, LevelLine, LexerDeclaration, Macro, Rule};
use super::cursor::{Cursor, Parsed};
use super::habits::{self, Context};
use super::keywords::{ACTIONS, DECLARATIONS};
use super::scanner::{Kind, Word};
use super::{expression, production};
use crate::diagnostic::Diagnostic;
use crate::source::Location;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Lexer,
    Parser,
}

/// What is known between declarations. A section goes on into the next file; a mode does not.
#[derive(Default)]
pub(super) struct Reader {
    pub(super) declarations: Declarations,
    section: Option<Section>,
    /// The index of the open `@mode`.
    mode: Option<usize>,
    /// Whether a `@mode` had an error, after which its braces are not held to match.
    has_broken_mode: bool,
    /// Whether a `:` for `=` was reported, and so a `;` need not be.
    has_foreign_signs: bool,
}

impl Reader {
    pub(super) fn read_file(&mut self, cursor: &mut Cursor) {
        loop {
            while !cursor.at_end() {
                let start = cursor.peek().location;
                cursor.context = Context::Declaration;
                if self.declaration(cursor).is_err() {
                    self.recover(cursor, start);
                }
            }
            if !cursor.next_declaration() {
                return self.require_closed_mode(cursor);
            }
        }
    }

    fn declaration(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let first = cursor.peek();
        match first.text {
            "@lexer" | "@parser" => {
                self.require_closed_mode(cursor);
                let is_lexer = cursor.take().text == "@lexer";
                self.section = Some(if is_lexer { Section::Lexer } else { Section::Parser });
                Ok(())
            }
            "}" if self.mode.is_some() || self.has_broken_mode => {
                cursor.take();
                self.mode = None;
                Ok(())
            }
            "@mode" => self.open_mode(cursor).inspect_err(|_| self.has_broken_mode = true),
            "@frag" => self.lexer_rule(cursor),
            "@macro" => self.macro_declaration(cursor),
            "@external" => self.external(cursor),
            "@start" | "@inline" => self.rule(cursor),
            "@left" | "@right" | "@nonassoc" => self.level_line(cursor),
            _ if !starts_definition(cursor.rest()) => self.unknown_declaration(cursor),
            _ => match self.section_of_definition(cursor.rest_of_declaration()) {
                Section::Lexer => self.lexer_rule(cursor),
                Section::Parser => self.rule(cursor),
            },
        }
    }

    /// The section that `name = …` belongs in: the current one, unless it clearly cannot be.
    fn section_of_definition(&self, words: &[Word]) -> Section {
        let upper_case = !words[0].text.bytes().any(|byte| byte.is_ascii_lowercase());
        let lexical = || {
            let is_lexical =
                |word: &Word| matches!(word.kind, Kind::Class) || ACTIONS.contains(&word.text);
            words.iter().any(is_lexical)
        };
        let uses_names =
            || words[1..].iter().any(|word| matches!(word.kind, Kind::Name) && word.text != "i");
        match self.section {
            Some(Section::Parser) if upper_case && lexical() => Section::Lexer,
            Some(Section::Parser) => Section::Parser,
            _ if upper_case || lexical() => Section::Lexer,
            _ if uses_names() || !self.declarations.rules.is_empty() => Section::Parser,
            _ => Section::Lexer,
        }
    }

    /// Checks that `what`, which is next, stands in its section.
    fn require_section(&mut self, cursor: &mut Cursor, section: Section, what: &str) {
        if self.section == Some(section) {
            return;
        }
        let header = if section == Section::Lexer { "@lexer" } else { "@parser" };
        let location = cursor.peek().location;
        cursor.report.add_once(header, location, &|| {
            Diagnostic::error("wrong-section", format!("{what} must be in a `{header}` section"))
                .label(location, "")
                .help(format!("move it there, or add a line `{header}` above it"))
        });
    }

    fn open_mode(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.require_section(cursor, Section::Lexer, "a mode");
        self.require_closed_mode(cursor);
        cursor.take();
        self.declarations.modes.push(cursor.name("the mode's name")?);
        self.mode = Some(self.declarations.modes.len() - 1);
        if cursor.at_end() && cursor.rest().get(1).is_some_and(|word| word.text == "{") {
            cursor.next_declaration();
        }
        cursor.expect("{")
    }

    fn require_closed_mode(&mut self, cursor: &mut Cursor) {
        let Some(mode) = self.mode.take() else { return };
        if std::mem::replace(&mut self.has_broken_mode, true) {
            return;
        }
        let name = &self.declarations.modes[mode];
        let error = Diagnostic::error("unclosed", format!("mode `{}` is not closed", name.text))
            .label(name.location, "")
            .label(cursor.peek().location, "expected `}` by here");
        cursor.report.add(match cursor.at("@mode") {
            true => error.note("modes do not nest; one enters another with `@push_mode`"),
            false => error,
        });
    }

    fn lexer_rule(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let is_fragment = cursor.at("@frag");
        let what = if is_fragment { "a fragment" } else { "a token" };
        self.require_section(cursor, Section::Lexer, what);
        let first = cursor.take();
        let mut declaration = LexerDeclaration {
            name: (!is_fragment).then(|| first.to_name()),
            mode: self.mode,
            expression: None,
            actions: Vec::new(),
            location: first.location,
        };
        let mut read_body = || {
            if !is_fragment {
                self.equals_sign(cursor)?;
            } else if starts_definition(cursor.rest()) {
                let name = cursor.peek().to_name();
                let error = habits::named_fragment(&name);
                self.declarations.doubtful.push(name);
                return cursor.fail(error);
            }
            let expression = expression::expression(cursor)?;
            declaration.actions = expression::actions(cursor)?;
            self.end(cursor)?;
            declaration.expression = Some(expression);
            Ok(())
        };
        let outcome = read_body();
        declaration.location = cursor.since(first.location);
        self.declarations.lexer.push(declaration);
        outcome
    }

    fn macro_declaration(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.require_section(cursor, Section::Lexer, "a macro");
        cursor.take();
        let name = cursor.name("the macro's name")?;
        let mut declaration = Macro { name, expression: None };
        let body = self.body(cursor, expression::expression);
        let outcome = body.map(|body| declaration.expression = Some(body));
        self.declarations.macros.push(declaration);
        outcome
    }

    fn external(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.require_section(cursor, Section::Lexer, "`@external`");
        cursor.take();
        loop {
            let name = cursor.name("a token's name")?;
            self.declarations.lexer.push(LexerDeclaration {
                location: name.location,
                name: Some(name),
                mode: self.mode,
                expression: None,
                actions: Vec::new(),
            });
            if cursor.at(",") {
                cursor.unexpected("a token's name");
                cursor.take();
            }
            if !matches!(cursor.peek().kind, Kind::Name) {
                return self.end(cursor);
            }
        }
    }

    fn rule(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.require_section(cursor, Section::Parser, "a parser rule");
        let (mut start, mut inline) = (None, None);
        loop {
            let mark = match cursor.peek().text {
                "@start" if start.is_none() => &mut start,
                "@inline" if inline.is_none() => &mut inline,
                _ => break,
            };
            *mark = Some(cursor.take().location);
        }
        let name = cursor.name("the rule's name")?;
        if let (Some(start), true) = (start, cursor.at_end()) {
            let error = habits::start_without_rule(start, &name);
            self.declarations.doubtful.push(name);
            return cursor.fail(error);
        }
        let mut rule = Rule { name, start, inline, productions: None };
        let body = self.body(cursor, production::productions);
        let outcome = body.map(|body| rule.productions = Some(body));
        self.declarations.rules.push(rule);
        outcome
    }

    fn level_line(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.require_section(cursor, Section::Parser, "a level line");
        let precedence = production::qualifier(cursor)?;
        cursor.context = Context::LevelLine;
        let mut tokens = Vec::new();
        while tokens.is_empty() || !(cursor.at_end() || cursor.at(";")) {
            tokens.push(production::symbol(cursor, "a token")?);
        }
        self.declarations.levels.push(LevelLine { precedence, tokens });
        self.end(cursor)
    }

    fn unknown_declaration(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let words = cursor.rest_of_declaration();
        let head = words.iter().take_while(|word| !matches!(word.text, "=" | ":"));
        let names = head.filter(|word| matches!(word.kind, Kind::Name));
        self.declarations.doubtful.extend(names.map(|word| word.to_name()));
        if matches!(words[0].kind, Kind::Name) && habits::declaration_hint(words).is_none() {
            cursor.take();
            cursor.context =
                Context::AfterName { indented: cursor.indentation(words[0].location) > 0 };
            return Err(cursor.unexpected("`=`"));
        }
        if matches!(words[0].kind, Kind::Literal) && self.section == Some(Section::Parser) {
            cursor.context = Context::StrayTerm;
        }
        Err(cursor.unexpected("a declaration"))
    }

    /// Reads `=`, then what `read` reads, and then the end of the declaration.
    fn body<T>(&mut self, cursor: &mut Cursor, read: fn(&mut Cursor) -> Parsed<T>) -> Parsed<T> {
        self.equals_sign(cursor)?;
        let body = read(cursor)?;
        self.end(cursor).map(|()| body)
    }

    fn equals_sign(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let length = sign_length(cursor.rest());
        if length == 0 || cursor.at("=") {
            return cursor.expect("=");
        }
        let first = cursor.peek().location;
        let sign: String = (0..length).map(|_| cursor.take().text).collect();
        let location = cursor.since(first);
        cursor.report.add_once(&sign, location, &|| habits::foreign_sign(location, &sign));
        self.has_foreign_signs = true;
        Ok(())
    }

    /// Checks that the declaration is over.
    fn end(&self, cursor: &mut Cursor) -> Parsed<()> {
        if cursor.eat(";") {
            let location = cursor.previous();
            if !self.has_foreign_signs {
                cursor.report.add_once("semicolon", location, &|| habits::semicolon(location));
            }
        } else if !(cursor.at_end() || self.mode.is_some() && cursor.at("}")) {
            return Err(cursor.surplus());
        }
        Ok(())
    }

    /// Skips a broken declaration, with the lines that were meant to continue it.
    fn recover(&mut self, cursor: &mut Cursor, start: Location) {
        let indentation = cursor.indentation(start);
        let mut braces = 0_usize;
        loop {
            while !cursor.at_end() {
                match cursor.peek().text {
                    "{" => braces += 1,
                    "}" if braces == 0 && self.mode.is_some() => self.mode = None,
                    "}" => braces = braces.saturating_sub(1),
                    "=" => self.declarations.doubtful.extend(cursor.previous_name()),
                    _ => {}
                }
                cursor.take();
            }
            let next = &cursor.rest()[1..];
            let continues = next.first().is_some_and(|first| {
                let is_inside = cursor.indentation(first.location) > indentation
                    || matches!(first.text, ")" | "=")
                    || braces > 0 && first.text == "}";
                is_inside && !starts_definition(next) && !DECLARATIONS.contains(&first.text)
            });
            if !continues {
                break;
            }
            cursor.next_declaration();
        }
        if !matches!(cursor.context, Context::Production) {
            self.declarations.broken.push(cursor.since(start));
        }
    }
}

/// Whether the words start with `name =`, in our spelling or another tool's.
fn starts_definition(words: &[Word]) -> bool {
    matches!(words[0].kind, Kind::Name) && sign_length(&words[1..]) > 0
}

/// How many words make up `=`, or what other notations have in its place.
fn sign_length(words: &[Word]) -> usize {
    let text = |index: usize| words.get(index).map_or("", |word| word.text);
    match (text(0), text(1), text(2)) {
        (":", ":", "=") => 3,
        (":", "=", _) | ("-", ">", _) | ("<", "-", _) => 2,
        ("=" | ":" | "→" | "←", ..) => 1,
        _ => 0,
    }
}
