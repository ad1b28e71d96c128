//! Prints a tree on one line, without recursion. Indentation would grow with the square of its depth.

use std::io::{self, Write};

use lox::simplelexer::{Locator, Position};
use lox_core::grammar::Grammar;

use super::tree::{Node, Tree};
use crate::arguments::Format;
use crate::console::Out;
use crate::json;

pub fn print(
    tree: &Tree,
    root: &Node,
    grammar: &Grammar,
    text: &str,
    format: Format,
    out: &mut Out,
) -> io::Result<()> {
    let mut printer = Printer { grammar, text, locator: Locator::default(), out };
    let separator = if format == Format::Text { b' ' } else { b',' };
    // For each open node, the children that are left and what closes it.
    let mut open = vec![(std::slice::from_ref(root).iter(), "\n")];
    let mut needs_separator = false;
    while let Some((children, closing)) = open.last_mut() {
        let Some(node) = children.next() else {
            printer.out.write_all(closing.as_bytes())?;
            open.pop();
            needs_separator = true;
            continue;
        };
        if needs_separator {
            printer.out.write_all(&[separator])?;
        }
        let closing = match format {
            Format::Text => printer.open_text(node)?,
            Format::Json => printer.open_json(node)?,
        };
        let children = match node {
            Node::Rule(_, children) | Node::Group(children) => Some(tree.children(children)),
            Node::List(items) => Some(items.as_slice()),
            Node::Token(_) | Node::Error(_) | Node::Absent => None,
        };
        let follows_name = format == Format::Text && matches!(node, Node::Rule(..));
        needs_separator = children.is_none() || follows_name;
        open.extend(children.map(|children| (children.iter(), closing)));
    }
    Ok(())
}

struct Printer<'a> {
    grammar: &'a Grammar,
    text: &'a str,
    locator: Locator,
    out: &'a mut Out,
}

impl Printer<'_> {
    /// Writes what comes before a node's children, and returns what comes after them.
    fn open_text(&mut self, node: &Node) -> io::Result<&'static str> {
        match node {
            Node::Token(token) => {
                json::write(&self.text[token.span.range()], self.out).map(|()| "")
            }
            Node::Rule(rule, _) => self.open(["(", &self.grammar.rules[*rule].name.text], ")"),
            Node::Group(_) => self.open(["("], ")"),
            Node::List(_) => self.open(["["], "]"),
            Node::Error(_) => self.open(["!"], ""),
            Node::Absent => self.open(["_"], ""),
        }
    }

    /// The same in JSON.
    fn open_json(&mut self, node: &Node) -> io::Result<&'static str> {
        match node {
            Node::Token(token) => {
                let kind = &self.grammar.tokens[token.kind].name.text;
                let position = self.locator.locate(self.text, token.span.start);
                let text = &self.text[token.span.range()];
                json::token(kind, text, token.span, position, self.out).map(|()| "")
            }
            Node::Rule(rule, _) => {
                let name = &self.grammar.rules[*rule].name.text;
                self.open([r#"{"rule":""#, name, r#"","children":["#], "]}")
            }
            Node::Group(_) => self.open([r#"{"group":["#], "]}"),
            Node::List(_) => self.open(["["], "]"),
            Node::Error(error) => {
                self.out.write_all(br#"{"error":"#)?;
                json::write(error.message(), self.out)?;
                let position = error.position().unwrap_or(Position::START);
                json::end_with_place(error.span(), position, self.out).map(|()| "")
            }
            Node::Absent => self.open(["null"], ""),
        }
    }

    fn open<const N: usize>(
        &mut self,
        pieces: [&str; N],
        closing: &'static str,
    ) -> io::Result<&'static str> {
        pieces.iter().try_for_each(|piece| self.out.write_all(piece.as_bytes()))?;
        Ok(closing)
    }
}
