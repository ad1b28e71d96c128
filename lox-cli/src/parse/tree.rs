//! A parse tree, with a node for each value that an action would get or return.
//!
//! A rule's children lie in one flat list, so a node owns others only as deep as the grammar's
//! text nests. Nothing here recurses with the depth of the input.

use std::mem;
use std::ops::Range;

use lox::runtime::Value;
use lox_core::bnf::Build;
use lox_core::grammar::RuleId;

use crate::input::Token;

#[derive(Default)]
pub struct Tree {
    children: Vec<Node>,
    /// The children of the nodes that are being built.
    pending: Vec<Node>,
    /// What each `@error` got, even if a later recovery has cut it from the tree.
    pub errors: Vec<lox::Error>,
}

#[derive(Default)]
pub enum Node {
    Token(Token),
    Rule(RuleId, Children),
    Group(Children),
    List(Vec<Node>),
    Error(lox::Error),
    #[default]
    Absent,
}

pub struct Children(Range<usize>);

impl Tree {
    /// The node of a production, which takes those of its symbols.
    pub fn reduce(&mut self, build: &Build, symbols: &mut [Node]) -> Node {
        for symbol in &*symbols {
            if let Node::Error(error) = symbol {
                self.errors.push(error.clone());
            }
        }
        self.build(build, symbols)
    }

    pub fn children(&self, children: &Children) -> &[Node] {
        &self.children[children.0.clone()]
    }

    fn build(&mut self, build: &Build, symbols: &mut [Node]) -> Node {
        match build {
            Build::Symbol(position) => mem::take(&mut symbols[*position]),
            Build::Action { rule, arguments, .. } => {
                Node::Rule(*rule, self.build_children(arguments, symbols))
            }
            Build::Tuple(parts) => Node::Group(self.build_children(parts, symbols)),
            Build::None => Node::Absent,
            Build::Some(inner) => self.build(inner, symbols),
            Build::EmptyList => Node::List(Vec::new()),
            Build::Push { list, item, filtered } => {
                let (mut list, item) = (self.build(list, symbols), self.build(item, symbols));
                if let Node::List(items) = &mut list
                    && !(*filtered && self.is_only_tokens(&item))
                {
                    items.push(item);
                }
                list
            }
        }
    }

    fn build_children(&mut self, parts: &[Build], symbols: &mut [Node]) -> Children {
        let first = self.pending.len();
        for part in parts {
            let node = self.build(part, symbols);
            self.pending.push(node);
        }
        let start = self.children.len();
        self.children.extend(self.pending.drain(first..));
        Children(start..self.children.len())
    }

    /// What `x*!` leaves out. Only Rust code could say so of a rule's value.
    fn is_only_tokens(&self, node: &Node) -> bool {
        let parts = match node {
            Node::Token(_) | Node::Absent => return true,
            Node::Rule(..) | Node::Error(_) => return false,
            Node::Group(children) => self.children(children),
            Node::List(items) => items,
        };
        parts.iter().all(|part| self.is_only_tokens(part))
    }
}

impl Value<Token> for Node {
    fn from_token(token: Token) -> Self {
        Self::Token(token)
    }

    fn from_error(error: lox::Error) -> Self {
        Self::Error(error)
    }
}
