//! Writes lox's actions, a LALRPOP grammar and a logos lexer from `sql.lox`, for the build scripts.
//! So both parsers have the same productions and the same actions, which fold to a checksum.

use std::collections::BTreeSet;

const GRAMMAR: &str = include_str!("../sql.lox");

/// The impl block that goes with `sql.lox`. One action serves all productions of one shape.
pub fn lox_actions() -> String {
    let mut methods = String::new();
    for (rule, productions) in rules() {
        let shapes: BTreeSet<_> = productions.iter().map(|terms| shape(terms)).collect();
        for (index, shape) in shapes.iter().enumerate() {
            let parameter = |(place, &term)| match (term, shape.len()) {
                (Term::Rule, _) => format!("term{place}: u64, "),
                (Term::Token, 1) => "token: Token".to_owned(),
                (Term::Token, _) => "_: Token, ".to_owned(),
            };
            let parameters: String = shape.iter().enumerate().map(parameter).collect();
            let body = action(shape, "token.text()");
            methods += &format!("fn on_{rule}__shape{index}({parameters}) -> u64 {{ {body} }}\n");
        }
    }
    format!("#[lox::parser(grammar = \"sql/sql.lox\")]\nimpl Parser {{\n{methods}}}\n")
}

pub fn lalrpop_grammar() -> String {
    let mut text = "use crate::lexing::Token;\nuse crate::sql::Kind;\ngrammar<'s>;\n".to_owned();
    text += "pub Program = r_statements;\n";
    for (rule, productions) in rules() {
        text += &format!("r_{rule}: u64 = {{\n");
        for terms in productions {
            let symbol = |(place, name): (usize, &&str)| match Term::of(name) {
                Term::Rule => format!("<term{place}:r_{name}> "),
                Term::Token => format!("{name:?} "),
            };
            let symbols: String = terms.iter().enumerate().map(symbol).collect();
            text += &format!("    {symbols}=> {},\n", action(&shape(&terms), "<>"));
        }
        text += "};\n";
    }
    text += "extern {\n    type Error = ();\n    enum Token<'s, Kind> {\n";
    let named = ["NAME", "NUMBER", "STRING"].map(|name| (name, name));
    for (name, written) in literals().map(|(name, quoted, _)| (name, quoted)).chain(named) {
        text += &format!("        {written:?} => Token(Kind::{name}, <&'s str>),\n");
    }
    text + "    }\n}\n"
}

pub fn logos_lexer() -> String {
    let variant = |(name, quoted, caseless): (&str, &str, bool)| {
        let case = if caseless { ", ignore(case)" } else { "" };
        format!("#[token(b{:?}{case})] {name},\n", quoted.trim_matches('\''))
    };
    let variants: String = literals().map(variant).collect();
    format!(
        r#"#[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug, logos::Logos)]
        #[logos(utf8 = false, skip br"[ \t\r\n]+", skip(br"--[^\r\n]*", allow_greedy = true))]
        pub enum Kind {{
            {variants}
            #[regex(b"[a-zA-Z_][a-zA-Z0-9_]*")] NAME,
            #[regex(br"[0-9]+(\.[0-9]+)?")] NUMBER,
            #[regex(b"'([^']|'')*'")] STRING,
        }}"#
    )
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Token,
    Rule,
}

impl Term {
    fn of(written: &str) -> Term {
        if written.starts_with(char::is_lowercase) { Term::Rule } else { Term::Token }
    }
}

fn shape(terms: &[&str]) -> Vec<Term> {
    terms.iter().copied().map(Term::of).collect()
}

/// A lone token gives its length, a lone rule its value, and anything else a mix of its rules.
fn action(shape: &[Term], token_text: &str) -> String {
    match shape {
        [Term::Token] => format!("{token_text}.len() as u64"),
        [Term::Rule] => "term0".to_owned(),
        _ => {
            let rules = (0..shape.len()).filter(|&place| shape[place] == Term::Rule);
            let length = shape.len().to_string();
            rules.fold(length, |before, place| format!("contest::mix({before}, term{place})"))
        }
    }
}

/// Each token that is one literal: its name, the literal in its quotes, and whether it is caseless.
fn literals() -> impl Iterator<Item = (&'static str, &'static str, bool)> {
    GRAMMAR.lines().filter_map(|line| match *line.split(' ').collect::<Vec<_>>() {
        [name, "=", literal] if Term::of(name) == Term::Token => {
            Some((name, literal.trim_end_matches('i'), literal.ends_with('i')))
        }
        _ => None,
    })
}

/// Each rule's name, and the terms of each of its productions.
fn rules() -> Vec<(&'static str, Vec<Vec<&'static str>>)> {
    let (_, section) = GRAMMAR.split_once("@start").expect("sql.lox has a start rule");
    let words: Vec<_> = section.split_whitespace().filter(|&word| word != "@empty").collect();
    let mut starts: Vec<_> = (1..words.len()).filter(|&at| words[at] == "=").collect();
    starts.push(words.len() + 1);
    let rule = |bounds: &[usize]| {
        let productions = words[bounds[0] + 1..bounds[1] - 1].split(|&word| word == "|");
        (words[bounds[0] - 1], productions.map(<[_]>::to_vec).collect())
    };
    starts.windows(2).map(rule).collect()
}
