//! The actions of `indent.lox`, and the adapter between its lexer and its parser.

use std::num::ParseIntError;

use bumpalo::Bump;
use lox::indent::Layout;

use crate::ast::{Block, Branch, Expression, Function, Statement};

const LAYOUT: Layout<TokenKind> = Layout {
    newline: TokenKind::NEWLINE,
    indent: TokenKind::INDENT,
    dedent: TokenKind::DEDENT,
    brackets: &[(TokenKind::OPEN, TokenKind::CLOSE)],
};

/// Parses a program, or gives all its errors in order.
pub fn parse<'a>(text: &'a str, arena: &'a Bump) -> Result<Block<'a>, Vec<lox::Error>> {
    let mut parser = Parser { arena, errors: Vec::new() };
    match parser.parse_tokens(LAYOUT.apply(text, Parser::tokens(text))) {
        Ok(program) if parser.errors.is_empty() => return Ok(program),
        Ok(_) => {}
        Err(error) => parser.errors.push(error),
    }
    parser.errors.sort_by_key(lox::Error::span);
    Err(parser.errors)
}

/// Whether `text` is free of errors so far, but ends inside a block, a bracket or a statement.
pub fn is_incomplete(text: &str, closes_blocks: bool) -> bool {
    let mut parser = Parser { arena: &Bump::new(), errors: Vec::new() };
    let tokens = LAYOUT.apply(text, Parser::tokens(text));
    let tokens = if closes_blocks { tokens } else { tokens.leave_blocks_open() };
    parser.parse_tokens(tokens).is_err_and(|error| error.is_incomplete())
        && parser.errors.is_empty()
}

struct Parser<'a> {
    arena: &'a Bump,
    errors: Vec<lox::Error>,
}

type Node<'a> = &'a Expression<'a>;

#[lox::parser(grammar = "indent.lox")]
impl<'a> Parser<'a> {
    fn on_statements(&self, statements: Vec<Statement<'a>>) -> Block<'a> {
        self.arena.alloc_slice_copy(&statements)
    }

    fn on_statement__simple(statement: Statement<'a>, _: Token<'a>) -> Statement<'a> {
        statement
    }

    fn on_statement__if(
        &self,
        _: Token,
        branches: Vec<Branch<'a>>,
        otherwise: Option<(Token, Block<'a>)>,
    ) -> Statement<'a> {
        let otherwise = otherwise.map(|(_, block)| block).unwrap_or_default();
        Statement::If(self.arena.alloc_slice_copy(&branches), otherwise)
    }

    fn on_statement__while(_: Token, branch: Branch<'a>) -> Statement<'a> {
        Statement::While(branch)
    }

    fn on_statement__def(
        &self,
        _: Token,
        name: Token<'a>,
        _: Token,
        parameters: Vec<Token<'a>>,
        _: Token,
        body: Block<'a>,
    ) -> Statement<'a> {
        let parameters = self.arena.alloc_slice_copy(&parameters);
        Statement::Define(self.arena.alloc(Function { name: name.text(), parameters, body }))
    }

    fn on_statement__bad_line(
        &mut self,
        error: lox::Error,
        _: Token,
        _: Option<Block<'a>>,
    ) -> Statement<'a> {
        self.errors.push(error);
        Statement::Pass
    }

    fn on_statement__bad_indent(&mut self, error: lox::Error, _: Block<'a>) -> Statement<'a> {
        self.errors.push(error);
        Statement::Pass
    }

    fn on_simple__assign(name: Token<'a>, _: Token, value: Node<'a>) -> Statement<'a> {
        Statement::Assign(name.text(), value)
    }

    fn on_simple__return(keyword: Token, value: Option<Node<'a>>) -> Statement<'a> {
        Statement::Return(value, keyword.span())
    }

    fn on_simple__pass(_: Token) -> Statement<'a> {
        Statement::Pass
    }

    fn on_simple__evaluate(expression: Node<'a>) -> Statement<'a> {
        Statement::Evaluate(expression)
    }

    fn on_branch(condition: Node<'a>, body: Block<'a>) -> Branch<'a> {
        Branch { condition, body }
    }

    fn on_block(_: Token, _: Token, block: Block<'a>) -> Block<'a> {
        block
    }

    fn on_indented(&self, _: Token, statements: Vec<Statement<'a>>, _: Token) -> Block<'a> {
        self.arena.alloc_slice_copy(&statements)
    }

    fn on_expression__logical(
        &self,
        left: Node<'a>,
        operator: Token<'a>,
        right: Node<'a>,
    ) -> Node<'a> {
        self.arena.alloc(Expression::Logical(left, operator, right))
    }

    fn on_expression__binary(
        &self,
        left: Node<'a>,
        operator: Token<'a>,
        right: Node<'a>,
    ) -> Node<'a> {
        self.arena.alloc(Expression::Binary(left, operator, right))
    }

    fn on_expression__not(&self, _: Token, operand: Node<'a>) -> Node<'a> {
        self.arena.alloc(Expression::Not(operand))
    }

    fn on_expression__negate(&self, minus: Token<'a>, operand: Node<'a>) -> Node<'a> {
        self.arena.alloc(Expression::Binary(&Expression::Integer(0), minus, operand))
    }

    fn on_expression__call(
        &self,
        name: Token<'a>,
        _: Token,
        arguments: Vec<Node<'a>>,
        _: Token,
    ) -> Node<'a> {
        self.arena.alloc(Expression::Call(name, self.arena.alloc_slice_copy(&arguments)))
    }

    fn on_expression__group(_: Token, inner: Node<'a>, _: Token) -> Node<'a> {
        inner
    }

    fn on_expression__name(&self, name: Token<'a>) -> Node<'a> {
        self.arena.alloc(Expression::Name(name))
    }

    fn on_expression__integer(&self, digits: Token) -> Result<Node<'a>, ParseIntError> {
        Ok(self.arena.alloc(Expression::Integer(digits.text().parse()?)))
    }

    fn on_expression__string(&self, quoted: Token<'a>) -> Node<'a> {
        self.arena.alloc(Expression::String(&quoted.text()[1..quoted.text().len() - 1]))
    }

    fn on_expression__boolean(&self, token: Token) -> Node<'a> {
        self.arena.alloc(Expression::Boolean(token.kind() == TokenKind::TRUE))
    }

    fn on_expression__none(_: Token) -> Node<'a> {
        &Expression::None
    }
}
