//! Small questions about Rust tokens.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;

pub(crate) fn is_ident(token: &TokenTree, name: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == name)
}

pub(crate) fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// The tokens, with the invisible groups opened that `macro_rules!` puts around an item, a body or
/// an attribute. Those around types and expressions stay, since they hold them together.
pub(super) fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match &token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let inner = flatten(group.stream());
                let starts_item = tokens
                    .last()
                    .is_none_or(|last| is_punct(last, ';') || matches!(last, TokenTree::Group(_)));
                let is_one_token = inner.len() <= 1;
                if starts_item || is_one_token { tokens.extend(inner) } else { tokens.push(token) }
            }
            _ => tokens.push(token),
        }
    }
    tokens
}

/// Every token at any depth, without the groups themselves.
pub(crate) fn leaves(code: &dyn ToTokens) -> Vec<TokenTree> {
    let expand = |token| match token {
        TokenTree::Group(group) => leaves(&group.stream()),
        leaf => vec![leaf],
    };
    code.to_token_stream().into_iter().flat_map(expand).collect()
}

/// Replaces identifiers at any depth. `replace` is told whether one names a lifetime.
pub(crate) fn replace_idents(
    stream: TokenStream,
    replace: &dyn Fn(&Ident, bool) -> Option<TokenStream>,
) -> TokenStream {
    let mut tokens: Vec<TokenTree> = Vec::new();
    for token in stream {
        let follows_tick = tokens.last().is_some_and(|last| is_punct(last, '\''));
        match &token {
            TokenTree::Group(group) => {
                let mut replaced =
                    Group::new(group.delimiter(), replace_idents(group.stream(), replace));
                replaced.set_span(group.span());
                tokens.push(replaced.into());
            }
            TokenTree::Ident(ident) => {
                tokens.extend(replace(ident, follows_tick).unwrap_or_else(|| token.into()))
            }
            _ => tokens.push(token),
        }
    }
    tokens.into_iter().collect()
}

/// A type or a pattern as a person would write it.
pub(crate) fn display(code: &dyn ToTokens) -> String {
    let mut text = String::new();
    for token in code.to_token_stream() {
        let piece = match &token {
            TokenTree::Group(group) => match (group.delimiter(), display(&group.stream())) {
                (Delimiter::Parenthesis, inner) => format!("({inner})"),
                (Delimiter::Bracket, inner) => format!("[{inner}]"),
                (Delimiter::Brace, inner) => format!("{{ {inner} }}"),
                (Delimiter::None, inner) => inner,
            },
            _ => token.to_string(),
        };
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        let joins_words =
            text.ends_with(is_word) && piece.starts_with(|next| is_word(next) || next == '[');
        if joins_words
            || text.ends_with([',', ';', '+', '='])
            || text.ends_with("->")
            || ["+", "=", "-"].contains(&&*piece)
        {
            text.push(' ');
        }
        text += &piece;
    }
    text
}

/// Counts `<` and `>`, which tokens do not pair up.
#[derive(Default)]
pub(super) struct Angles {
    depth: usize,
    follows_dash: bool,
}

impl Angles {
    pub(super) fn read(&mut self, token: &TokenTree) {
        let character = if let TokenTree::Punct(punct) = token { punct.as_char() } else { ' ' };
        match character {
            '<' => self.depth += 1,
            '>' if !self.follows_dash => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.follows_dash = character == '-';
    }

    pub(super) fn are_open(&self) -> bool {
        self.depth > 0
    }
}
