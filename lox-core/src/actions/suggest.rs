//! Names and signatures for actions that the user has yet to write.

use crate::grammar::{Grammar, Production, Rule, Term, TermKind};

/// A distinct, valid Rust name for each of a production's terms.
pub fn parameter_names(grammar: &Grammar, production: &Production) -> Vec<String> {
    let plain: Vec<String> = production.terms.iter().map(|term| term_name(grammar, term)).collect();
    let mut names: Vec<String> = Vec::new();
    for (index, name) in plain.iter().enumerate() {
        let count = |names: &[String]| names.iter().filter(|other| *other == name).count();
        let mut name = if count(&plain) > 1 {
            format!("{name}{}", count(&plain[..=index]))
        } else {
            name.clone()
        };
        while names.contains(&name) || !is_identifier(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}

/// Whether a name is valid in Rust, and no keyword.
fn is_identifier(name: &str) -> bool {
    // `gen` is a keyword that syn does not refuse.
    name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok()
}

/// A name that is not taken for the action of a production, whose rule may need several.
pub fn action_name(
    grammar: &Grammar,
    rule: &Rule,
    production: &Production,
    is_one_of_several: bool,
    is_taken: &dyn Fn(&str) -> bool,
) -> String {
    let mut plain = format!("on_{}", rule.name.text);
    if production.label.is_some() || is_one_of_several {
        plain = format!("{plain}__{}", suffix(grammar, production));
    }
    let (mut name, mut number) = (plain.clone(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{plain}{number}");
    }
    name
}

/// What to call the action of a production, after `on_<rule>__`.
fn suffix(grammar: &Grammar, production: &Production) -> String {
    let is_token = |term: &&Term| matches!(term.kind, TermKind::Token(_) | TermKind::Error);
    let telling = production.terms.iter().find(is_token).or(production.terms.first());
    match (&production.label, telling) {
        (Some(label), _) => label.text.clone(),
        (None, Some(term)) => term_name(grammar, term),
        (None, None) => "empty".to_owned(),
    }
}

/// An action's signature. `lifetime` is the input's, if the method must declare it to use it.
pub fn signature(
    name: &str,
    names: Vec<String>,
    types: Vec<String>,
    output: Option<&str>,
    lifetime: Option<&str>,
) -> String {
    let mentions = |text: &str, lifetime: &str| {
        text.split(['<', '>', '&', ',', ' ', ')']).any(|word| word == lifetime)
    };
    let lifetime = lifetime.filter(|lifetime| {
        types.iter().map(String::as_str).chain(output).any(|text| mentions(text, lifetime))
    });
    let mut parameters = String::new();
    for (name, mut written) in names.into_iter().zip(types) {
        if let Some(lifetime) = lifetime {
            let borrow = |piece: &str| match piece
                .strip_suffix([',', '>', ')'])
                .unwrap_or(piece)
                .trim_start()
            {
                "Token" => piece.replace("Token", &format!("Token<{lifetime}>")),
                _ => piece.to_owned(),
            };
            written = written.split_inclusive(['<', '>', '(', ')', ',']).map(borrow).collect();
        }
        parameters += &format!(", {name}: {written}");
    }
    let generics = lifetime.map(|lifetime| format!("<{lifetime}>")).unwrap_or_default();
    let output = output.map(|output| format!(" -> {output}")).unwrap_or_default();
    format!("fn {name}{generics}(&mut self{parameters}){output}")
}

fn term_name(grammar: &Grammar, term: &Term) -> String {
    match &term.kind {
        TermKind::Token(token) => grammar.tokens[*token].name.text.to_ascii_lowercase(),
        TermKind::Rule(rule) => grammar.rules[*rule].name.text.to_lowercase(),
        TermKind::Error => "error".to_owned(),
        TermKind::Optional(item) => term_name(grammar, item),
        TermKind::List { item, .. } => match term_name(grammar, item) {
            name if name.ends_with(['s', 'x', 'y']) => name + "_list",
            name => name + "s",
        },
        TermKind::Group(alternatives) => match &alternatives[..] {
            [only] => {
                only.last().map_or_else(|| "group".to_owned(), |last| term_name(grammar, last))
            }
            _ => "choice".to_owned(),
        },
    }
}
