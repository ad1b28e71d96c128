//! The actions that build the tree. An error is noted and parsing goes on, so one run finds them all.

use lox::{Error, Span};

use super::ast::{Block, Expr, ExprKind, Function, Operator, Statement, StatementKind, Step};

/// Gives the statements of a script, or else all its errors, in order.
pub fn parse(source: &str) -> Result<Block<'_>, Vec<Error>> {
    let mut parser = Parser::default();
    match parser.parse(source) {
        Ok(program) if parser.errors.is_empty() => return Ok(program),
        Ok(_) => {}
        Err(error) => parser.errors.push(error),
    }
    Err(parser.errors)
}

#[derive(Default)]
pub struct Parser {
    errors: Vec<Error>,
}

#[lox::parser(grammar = "script.lox")]
impl Parser {
    fn _on_bounds__expr(&mut self, expr: &mut Expr, first: Token, last: Token) {
        expr.span = first.span().to(last.span());
    }

    fn _on_bounds__statement(&mut self, statement: &mut Statement, first: Token, last: Token) {
        // A `line` passes its statement on, and the line end before it is no part of that.
        if first.kind() != TokenKind::NEWLINE {
            statement.span = first.span().to(last.span());
        }
    }

    fn on_body<'s>(first: Option<Statement<'s>>, others: Vec<Statement<'s>>) -> Block<'s> {
        first.into_iter().chain(others).collect()
    }

    fn on_block<'s>(_open: Token, body: Block<'s>, _close: Token) -> Block<'s> {
        body
    }

    fn on_line<'s>(_newline: Token, statement: Statement<'s>) -> Statement<'s> {
        statement
    }

    fn on_line__blank<'s>(_newline: Token) -> Statement<'s> {
        StatementKind::Blank.into()
    }

    fn on_statement__let<'s>(
        _: Token,
        name: Token<'s>,
        _: Token,
        value: Expr<'s>,
    ) -> Statement<'s> {
        StatementKind::Let(name.text(), value).into()
    }

    fn on_statement__assign<'s>(name: Token<'s>, _: Token, value: Expr<'s>) -> Statement<'s> {
        StatementKind::Assign(name.text(), value).into()
    }

    fn on_statement__function<'s>(
        _fn: Token,
        name: Token<'s>,
        _open: Token,
        parameters: Vec<Token<'s>>,
        _close: Token,
        body: Block<'s>,
    ) -> Statement<'s> {
        let parameters = parameters.iter().map(Token::text).collect();
        StatementKind::Function(Function { name: name.text(), parameters, body }).into()
    }

    fn on_statement__return<'s>(_return: Token, value: Option<Expr<'s>>) -> Statement<'s> {
        StatementKind::Return(value).into()
    }

    fn on_statement__while<'s>(_: Token, condition: Expr<'s>, body: Block<'s>) -> Statement<'s> {
        StatementKind::While(condition, body).into()
    }

    fn on_statement__conditional<'s>(conditional: Statement<'s>) -> Statement<'s> {
        conditional
    }

    fn on_statement__expr<'s>(expr: Expr<'s>) -> Statement<'s> {
        StatementKind::Expr(expr).into()
    }

    fn on_statement__mistake<'s>(
        _mistake: (),
        _blocks: Option<(Block<'s>, Option<Block<'s>>)>,
    ) -> Statement<'s> {
        StatementKind::Blank.into()
    }

    fn on_mistake(&mut self, error: Error) {
        self.errors.push(error);
    }

    fn on_conditional<'s>(
        _if: Token,
        condition: Expr<'s>,
        then: Block<'s>,
        otherwise: Option<Block<'s>>,
    ) -> Statement<'s> {
        StatementKind::If { condition, then, otherwise: otherwise.unwrap_or_default() }.into()
    }

    fn on_otherwise<'s>(_else: Token, block: Block<'s>) -> Block<'s> {
        block
    }

    fn on_otherwise__if<'s>(_else: Token, conditional: Statement<'s>) -> Block<'s> {
        vec![conditional]
    }

    fn on_expr__binary<'s>(mut left: Expr<'s>, op: Token, right: Expr<'s>) -> Expr<'s> {
        let step = Step { operator: operator(op.kind()), span: left.span.to(right.span), right };
        if let ExprKind::Chain(_, steps) = &mut left.node {
            steps.push(step);
            left
        } else {
            ExprKind::Chain(Box::new(left), vec![step]).into()
        }
    }

    fn on_expr__negate<'s>(_minus: Token, operand: Expr<'s>) -> Expr<'s> {
        ExprKind::Negate(Box::new(operand)).into()
    }

    fn on_expr__not<'s>(_not: Token, operand: Expr<'s>) -> Expr<'s> {
        ExprKind::Not(Box::new(operand)).into()
    }

    fn on_expr__group<'s>(_open: Token, inner: Expr<'s>, _close: Token) -> Expr<'s> {
        inner
    }

    fn on_expr__call<'s>(
        name: Token<'s>,
        _: Token,
        arguments: Vec<Expr<'s>>,
        _: Token,
    ) -> Expr<'s> {
        ExprKind::Call(name.text(), arguments).into()
    }

    fn on_expr__string<'s>(_open: Token, parts: Vec<Expr<'s>>, _close: Token) -> Expr<'s> {
        ExprKind::String(parts).into()
    }

    fn on_expr__variable<'s>(name: Token<'s>) -> Expr<'s> {
        ExprKind::Variable(name.text()).into()
    }

    fn on_expr__number<'s>(&mut self, number: Token) -> Expr<'s> {
        match number.text().parse() {
            Ok(value) => ExprKind::Number(value).into(),
            Err(_) => self.invalid(number.span(), "this number does not fit in 64 bits"),
        }
    }

    fn on_expr__boolean<'s>(word: Token) -> Expr<'s> {
        ExprKind::Boolean(word.kind() == TokenKind::TRUE).into()
    }

    fn on_expr__nil<'s>(_nil: Token) -> Expr<'s> {
        ExprKind::Nil.into()
    }

    fn on_part__text<'s>(text: Token<'s>) -> Expr<'s> {
        ExprKind::Text(text.text()).into()
    }

    fn on_part__escape<'s>(&mut self, escape: Token<'s>) -> Expr<'s> {
        match &escape.text()[1..] {
            "n" => ExprKind::Text("\n").into(),
            "t" => ExprKind::Text("\t").into(),
            itself @ ("\"" | "\\") => ExprKind::Text(itself).into(),
            _ => self.invalid(escape.span(), r#"unknown escape, expected \n, \t, \", \\ or \("#),
        }
    }

    fn on_part__expr<'s>(_open: Token, inner: Expr<'s>, _close: Token) -> Expr<'s> {
        inner
    }

    /// Notes an error, and gives a stand-in. To return the error would end the parse.
    fn invalid<'s>(&mut self, span: Span, message: &str) -> Expr<'s> {
        self.errors.push(Error::new(span, message));
        ExprKind::Nil.into()
    }
}

impl lox::Discard for Statement<'_> {
    fn discard(&self) -> bool {
        matches!(self.node, StatementKind::Blank)
    }
}

fn operator(kind: TokenKind) -> Operator {
    match kind {
        TokenKind::OR => Operator::Or,
        TokenKind::AND => Operator::And,
        TokenKind::EQ => Operator::Equal,
        TokenKind::NE => Operator::NotEqual,
        TokenKind::LT => Operator::Less,
        TokenKind::LE => Operator::LessOrEqual,
        TokenKind::GT => Operator::Greater,
        TokenKind::GE => Operator::GreaterOrEqual,
        TokenKind::ADD => Operator::Add,
        TokenKind::SUB => Operator::Subtract,
        TokenKind::MUL => Operator::Multiply,
        TokenKind::DIV => Operator::Divide,
        TokenKind::REM => Operator::Remainder,
        _ => unreachable!("{kind} is not an operator"),
    }
}
