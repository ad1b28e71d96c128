//! The attribute's arguments. A wrong one is reported and left at its default.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{LitInt, LitStr, Token};

use super::Mistake;
use crate::diagnostic::{Diagnostic, nearest};

const DEFAULT_MAX_DEPTH: u64 = 4096;
/// Each argument, with an example.
const KNOWN: [(&str, &str); 4] = [
    ("grammar", r#"`grammar = "calc.lox"` or `grammar = ["lexer.lox", "parser.lox"]`"#),
    ("token", "`token = MyToken`"),
    ("max_depth", "`max_depth = 10_000`"),
    ("crate", "`crate = my_crate::lox`"),
];

pub(crate) struct Arguments {
    pub(crate) grammars: Vec<LitStr>,
    pub(crate) token: Option<syn::Type>,
    pub(crate) max_depth: u64,
    /// The path of the `lox` crate.
    pub(crate) lox: TokenStream,
}

impl Arguments {
    pub(super) fn parse(tokens: TokenStream, mistakes: &mut Vec<Mistake>) -> Self {
        let mut arguments = Self {
            grammars: Vec::new(),
            token: None,
            max_depth: DEFAULT_MAX_DEPTH,
            lox: quote!(::lox),
        };
        let mut seen = Vec::new();
        let parse_all = |input: ParseStream| {
            while !input.is_empty() {
                if let Err(mistake) = arguments.parse_one(input, &mut seen) {
                    mistakes.push(*mistake);
                    while !input.is_empty() && !input.peek(Token![,]) {
                        input.parse::<proc_macro2::TokenTree>()?;
                    }
                }
                input.parse::<Option<Token![,]>>()?;
            }
            Ok(())
        };
        let is_read = parse_all.parse2(tokens.clone()).is_ok();
        if mistakes.is_empty() && (arguments.grammars.is_empty() || !is_read) {
            mistakes.push(*bad_argument(
                &tokens,
                "the attribute names no grammar file",
                KNOWN[0].1,
            ));
        }
        arguments
    }

    fn parse_one(&mut self, input: ParseStream, seen: &mut Vec<Ident>) -> Result<(), Box<Mistake>> {
        let first = input.cursor().token_tree().map(|(token, _)| token);
        let name = Ident::parse_any(input)
            .map_err(|_| bad_argument(&first, "an argument needs a name", KNOWN[0].1))?;
        let Some(&(known, example)) = KNOWN.iter().find(|(known, _)| name == known) else {
            let near = nearest(&name.to_string(), KNOWN.map(|(known, _)| known));
            let example = KNOWN.iter().find(|(known, _)| Some(*known) == near);
            let choices = example
                .map_or("`grammar`, `token`, `max_depth` or `crate`", |(_, example)| example);
            return Err(bad_argument(&name, &format!("unknown argument `{name}`"), choices));
        };
        if seen.contains(&name) {
            return Err(bad_argument(
                &name,
                &format!("`{name}` is given twice"),
                &format!("it once, as in {example}"),
            ));
        }
        seen.push(name.clone());
        self.parse_value(known, input)
            .map_err(|_| bad_argument(&name, &format!("`{name}` has a wrong value"), example))?;
        if input.is_empty() || input.peek(Token![,]) {
            return Ok(());
        }
        let next = input.cursor().token_tree().map(|(token, _)| token);
        let message = format!("the value of `{name}` ends before this");
        Err(bad_argument(&next, &message, "a comma between arguments"))
    }

    fn parse_value(&mut self, name: &str, input: ParseStream) -> syn::Result<()> {
        input.parse::<Token![=]>()?;
        match name {
            "grammar" if input.peek(syn::token::Bracket) => {
                let list;
                syn::bracketed!(list in input);
                let files = list.parse_terminated(|input| input.parse::<LitStr>(), Token![,]);
                // Tokens left in a group would be reported once more, by `parse2`.
                list.parse::<TokenStream>()?;
                self.grammars = files?.into_iter().collect();
            }
            "grammar" => self.grammars = vec![input.parse()?],
            "token" => self.token = Some(input.parse()?),
            "max_depth" => {
                self.max_depth =
                    input.parse::<LitInt>()?.base10_parse::<std::num::NonZeroU64>()?.get()
            }
            _ if input.peek(LitStr) => {
                self.lox = input.parse::<LitStr>()?.parse::<syn::Path>()?.to_token_stream()
            }
            _ => self.lox = input.parse::<syn::Path>()?.to_token_stream(),
        }
        Ok(())
    }
}

fn bad_argument(at: &dyn ToTokens, message: &str, example: &str) -> Box<Mistake> {
    Box::new(Mistake::new(
        at,
        Diagnostic::error("bad-argument", message).help(format!("write {example}")),
    ))
}
