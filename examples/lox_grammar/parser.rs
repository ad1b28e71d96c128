//! Notes what a grammar declares, and keeps nothing of the rest.
//!
//! A type parameter accepts any term, so one empty action serves all of a rule's productions that
//! have its number of terms.

use std::num::NonZeroU32;

use lox::{Error, Span};

pub struct Declaration {
    pub kind: &'static str,
    /// Its name, or else the words that open it.
    pub span: Span,
}

/// The declarations of a grammar, in order.
pub fn parse(source: &str) -> Result<Vec<Declaration>, Error> {
    let mut outline = Outline { declarations: Vec::new() };
    outline.parse(source)?;
    // A mode is complete only after all that is in it.
    outline.declarations.sort_by_key(|declaration| declaration.span);
    Ok(outline.declarations)
}

struct Outline {
    declarations: Vec<Declaration>,
}

#[lox::parser(grammar = "lox_grammar.lox")]
impl Outline {
    fn on_mode<N, L>(&mut self, _: Token, name: Span, _: N, _: Token, _: L, _: Token) {
        self.declare("mode", name);
    }

    fn on_lexer_declaration__token(&mut self, name: Span, _: Token, (): (), _: Vec<()>) {
        self.declare("token", name);
    }

    fn on_lexer_declaration__fragment(&mut self, keyword: Token, (): (), _: Vec<()>) {
        self.declare("fragment", keyword.span());
    }

    fn on_lexer_declaration__macro(&mut self, _: Token, name: Span, _: Token, (): ()) {
        self.declare("macro", name);
    }

    fn on_lexer_declaration__external(&mut self, _: Token, names: Vec<Span>) {
        for name in names {
            self.declare("external", name);
        }
    }

    fn on_parser_declaration__rule(&mut self, _: Option<Token>, name: Span, _: Token, _: Vec<()>) {
        self.declare("rule", name);
    }

    fn on_parser_declaration__level(&mut self, qualifier: Span, _: Vec<Token>) {
        self.declare("level", qualifier);
    }

    fn on_qualifier(keyword: Token, _: Token, level: Token, close: Token) -> Result<Span, Error> {
        match level.text().parse::<NonZeroU32>() {
            Ok(_) => Ok(keyword.span().to(close.span())),
            Err(_) => Err(Error::new(level.span(), format!("a level is from 1 to {}", u32::MAX))),
        }
    }

    fn on_token_name(name: Token) -> Result<Span, String> {
        match name.text() {
            reserved @ ("EOF" | "ERROR") => Err(format!("the name `{reserved}` is reserved")),
            _ => Ok(name.span()),
        }
    }

    fn on_rule_name(name: Token) -> Span {
        name.span()
    }

    fn on_name(name: Token) -> Span {
        name.span()
    }

    fn on_file<A>(_: A) {}
    fn on_file__2<A, B>(_: A, _: B) {}
    fn on_sections<A>(_: A) {}
    fn on_in_lexer__2<A, B>(_: A, _: B) {}
    fn on_in_lexer__3<A, B, C>(_: A, _: B, _: C) {}
    fn on_in_parser__2<A, B>(_: A, _: B) {}
    fn on_in_parser__3<A, B, C>(_: A, _: B, _: C) {}

    fn on_expression<A>(_: A) {}
    fn on_factor<A, B, C>(_: A, _: B, _: C) {}
    fn on_atom<A>(_: A) {}
    fn on_atom__group(_: Token, (): (), _: Token) {}
    fn on_repeat(_: Token) {}
    fn on_repeat__counted<A>(_: Token, _: Token, _: A, _: Token) {}
    fn on_token_action<A>(_: A) {}
    fn on_token_action__name(_: Token, _: Token, _: Token, _: Token) {}
    fn on_fragment_action<A>(_: A) {}
    fn on_fragment_action__emit(_: Token, _: Token, _: Token, _: Token) {}
    fn on_action(_: Token) {}
    fn on_action__call<A>(_: Token, _: Token, _: A, _: Token) {}

    fn on_production<A>(_: A) {}
    fn on_production__marked<A, B, C>(_: A, _: B, _: C) {}
    fn on_terms<A>(_: A) {}
    fn on_term<A, B>(_: A, _: B) {}
    fn on_primary<A>(_: A) {}
    fn on_primary__group<A>(_: Token, _: A, _: Token) {}
    fn on_primary__list(_: Token, _: Token, (): (), _: Token, (): (), _: Token) {}
    fn on_cardinality(_: Token) {}
    fn on_cardinality__filtered(_: Token, _: Token) {}
    fn on_label(_: Token, _: Token, _: Span, _: Token) {}

    fn declare(&mut self, kind: &'static str, span: Span) {
        self.declarations.push(Declaration { kind, span });
    }
}
