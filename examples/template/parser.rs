//! Renders a template as it parses, from the tokens of any lexer.

use std::collections::HashMap;
use std::iter;

use lox::{Error, Span};

pub struct Renderer {
    pub variables: HashMap<String, String>,
}

#[lox::parser(grammar = "template.lox")]
impl Renderer {
    fn on_template(pieces: Vec<String>) -> String {
        pieces.concat()
    }

    fn on_piece__text(text: Token) -> String {
        text.text().to_owned()
    }

    fn on_piece__action(_open: Token, value: String, _close: Token) -> String {
        value
    }

    fn on_pipeline__variable(&self, name: Token) -> Result<String, String> {
        let name = name.text();
        let value = self.variables.get(name).cloned();
        value.ok_or_else(|| format!("`{name}` has no value: pass the argument `{name}=VALUE`"))
    }

    fn on_pipeline__filter(
        value: String,
        _pipe: Token,
        filter: Token,
        width: Option<usize>,
    ) -> Result<String, Error> {
        let problem = match (filter.text(), width) {
            ("upper", None) => return Ok(value.to_uppercase()),
            ("lower", None) => return Ok(value.to_lowercase()),
            ("trim", None) => return Ok(value.trim().to_owned()),
            ("pad", Some(width)) => return Ok(format!("{value:width$}")),
            ("truncate", Some(width)) => return Ok(value.chars().take(width).collect()),
            ("upper" | "lower" | "trim", Some(_)) => "takes no width",
            ("pad" | "truncate", None) => "needs a width",
            _ => "is not a filter, expected upper, lower, trim, pad or truncate",
        };
        Err(Error::new(filter.span(), format!("`{}` {problem}", filter.text())))
    }

    fn on_width(digits: Token) -> Result<usize, String> {
        let width = digits.text().parse::<u16>();
        width.map(usize::from).map_err(|_| format!("a width is at most {}", u16::MAX))
    }
}

/// Passes tokens on, and adds an error if they end inside an action. Input may end in any mode, so
/// the lexer has no objection, and the parser would point at the end and not at the `{{`.
pub fn require_closed<'s>(
    mut tokens: impl Iterator<Item = Result<Token<'s>, Error>>,
) -> impl Iterator<Item = Result<Token<'s>, Error>> {
    let mut open: Option<Span> = None;
    iter::from_fn(move || {
        let token = tokens.next();
        match &token {
            Some(Ok(token)) if token.kind() == TokenKind::LEFT_META => open = Some(token.span()),
            Some(Ok(token)) if token.kind() == TokenKind::RIGHT_META => open = None,
            Some(_) => {}
            None => return Some(Err(Error::new(open.take()?, "unclosed action, expected '}}'"))),
        }
        token
    })
}
