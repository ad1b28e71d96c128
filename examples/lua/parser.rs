//! The actions of `lua.lox`, which build the tree of [`ast`](super::ast) in an arena.

use bumpalo::Bump;
use lox::Span;

use super::ast::{
    Attribute, BinaryOperator, Block, Branch, Expression, ExpressionKind, Field, Function, Local,
    Name, Parameters, Range, Spanned, Statement, StatementKind, UnaryOperator,
};

/// A list that is still growing.
type Expressions<'a> = bumpalo::collections::Vec<'a, Expression<'a>>;

pub struct Parser<'a> {
    pub arena: &'a Bump,
}

#[lox::parser(grammar = "lua.lox")]
impl<'a> Parser<'a> {
    /// Finds the bracket that closes a long string or comment: the one with as many `=`.
    fn long_bracket(matched: &str, rest: &str) -> Option<usize> {
        let level = matched.matches('=').count();
        rest.match_indices(']').find_map(|(start, _)| {
            let after = rest[start + 1..].trim_start_matches('=');
            let end = rest.len() - after.len() + 1;
            (after.starts_with(']') && end - start == level + 2).then_some(end)
        })
    }

    fn node<T>(&self, value: T, span: Span) -> &'a Spanned<T> {
        self.arena.alloc(Spanned { value, span })
    }

    fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    fn on_block(&self, mut body: Vec<Statement<'a>>, last: Option<Statement<'a>>) -> Block<'a> {
        body.extend(last);
        self.slice(&body)
    }

    fn on_return_statement(
        &self,
        _: Token<'a>,
        values: Option<Expressions<'a>>,
        _: Option<Token>,
        #[span] span: Span,
    ) -> Statement<'a> {
        self.node(StatementKind::Return(or_empty(values)), span)
    }

    fn on_statement__empty(&self, token: Token) -> Statement<'a> {
        self.node(StatementKind::Empty, token.span())
    }

    fn on_statement__assign(
        &self,
        targets: Expressions<'a>,
        _: Token,
        values: Expressions<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        let (targets, values) = (targets.into_bump_slice(), values.into_bump_slice());
        self.node(StatementKind::Assign { targets, values }, span)
    }

    fn on_statement__call(&self, call: Expression<'a>) -> Statement<'a> {
        self.node(StatementKind::Call(call), call.span)
    }

    fn on_statement__label(&self, open: Token, name: Name<'a>, close: Token) -> Statement<'a> {
        self.node(StatementKind::Label(name), open.span().to(close.span()))
    }

    fn on_statement__break(&self, token: Token) -> Statement<'a> {
        self.node(StatementKind::Break, token.span())
    }

    fn on_statement__goto(&self, _: Token, label: Name<'a>, #[span] span: Span) -> Statement<'a> {
        self.node(StatementKind::Goto(label), span)
    }

    fn on_statement__do(&self, body: Block<'a>, #[span] span: Span) -> Statement<'a> {
        self.node(StatementKind::Do(body), span)
    }

    fn on_statement__while(
        &self,
        _: Token,
        condition: Expression<'a>,
        body: Block<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        self.node(StatementKind::While { condition, body }, span)
    }

    fn on_statement__repeat(
        &self,
        _: Token,
        body: Block<'a>,
        _: Token,
        condition: Expression<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        self.node(StatementKind::Repeat { body, condition }, span)
    }

    fn on_statement__if(
        &self,
        _: Token,
        branches: Vec<Branch<'a>>,
        otherwise: Option<(Token, Block<'a>)>,
        _: Token,
        #[span] span: Span,
    ) -> Statement<'a> {
        let otherwise = otherwise.map(|(_, body)| body);
        self.node(StatementKind::If { branches: self.slice(&branches), otherwise }, span)
    }

    fn on_statement__for(
        &self,
        _: Token,
        name: Name<'a>,
        _: Token,
        range: &'a Range<'a>,
        body: Block<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        self.node(StatementKind::For { name: self.arena.alloc(name), range, body }, span)
    }

    fn on_statement__for_in(
        &self,
        _: Token,
        names: Vec<Name<'a>>,
        _: Token,
        values: Expressions<'a>,
        body: Block<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        let (names, values) = (self.slice(&names), values.into_bump_slice());
        self.node(StatementKind::ForIn { names, values, body }, span)
    }

    fn on_statement__function(
        &self,
        _: Token,
        path: Vec<Name<'a>>,
        method: Option<(Token, Name<'a>)>,
        function: &'a Function<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        let method = method.map(|(_, name)| &*self.arena.alloc(name));
        self.node(StatementKind::Function { path: self.slice(&path), method, function }, span)
    }

    fn on_statement__local_function(
        &self,
        _: Token,
        _: Token,
        name: Name<'a>,
        function: &'a Function<'a>,
        #[span] span: Span,
    ) -> Statement<'a> {
        self.node(StatementKind::LocalFunction { name, function }, span)
    }

    fn on_statement__local(
        &self,
        _: Token,
        locals: Vec<Local<'a>>,
        values: Option<(Token, Expressions<'a>)>,
        #[span] span: Span,
    ) -> Statement<'a> {
        let values = or_empty(values.map(|(_, values)| values));
        self.node(StatementKind::Local { locals: self.slice(&locals), values }, span)
    }

    fn on_do_block(_: Token, body: Block<'a>, _: Token) -> Block<'a> {
        body
    }

    fn on_branch(condition: Expression<'a>, _: Token, body: Block<'a>) -> Branch<'a> {
        Branch { condition, body }
    }

    fn on_range(
        &self,
        start: Expression<'a>,
        _: Token,
        limit: Expression<'a>,
        step: Option<(Token, Expression<'a>)>,
    ) -> &'a Range<'a> {
        self.arena.alloc(Range { start, limit, step: step.map(|(_, step)| step) })
    }

    fn on_local(name: Name<'a>, attribute: Option<Attribute>) -> Local<'a> {
        Local { name, attribute }
    }

    fn on_attribute(_: Token, name: Token, _: Token) -> Result<Attribute, lox::Error> {
        match name.text() {
            "const" => Ok(Attribute::Const),
            "close" => Ok(Attribute::Close),
            _ => Err(lox::Error::new(name.span(), "unknown attribute, expected const or close")),
        }
    }

    fn on_name(name: Token<'a>) -> Name<'a> {
        Spanned { value: name.text(), span: name.span() }
    }

    fn on_function(
        &self,
        _: Token,
        parameters: Parameters<'a>,
        _: Token,
        body: Block<'a>,
        _: Token,
    ) -> &'a Function<'a> {
        self.arena.alloc(Function { parameters, body })
    }

    fn on_parameters__fixed(&self, names: Vec<Name<'a>>) -> Parameters<'a> {
        Parameters { names: self.slice(&names), is_variadic: false }
    }

    fn on_parameters__variadic(
        &self,
        names: Option<(Vec<Name<'a>>, Token)>,
        _: Token,
    ) -> Parameters<'a> {
        let names = names.map(|(names, _)| names).unwrap_or_default();
        Parameters { names: self.slice(&names), is_variadic: true }
    }

    fn on_variables__first(&self, first: Expression<'a>) -> Expressions<'a> {
        pushed(Expressions::with_capacity_in(2, self.arena), first)
    }

    fn on_variables__next(
        list: Expressions<'a>,
        _: Token,
        next: Expression<'a>,
    ) -> Expressions<'a> {
        pushed(list, next)
    }

    fn on_expressions__first(&self, first: Expression<'a>) -> Expressions<'a> {
        pushed(Expressions::with_capacity_in(2, self.arena), first)
    }

    fn on_expressions__next(
        list: Expressions<'a>,
        _: Token,
        next: Expression<'a>,
    ) -> Expressions<'a> {
        pushed(list, next)
    }

    fn on_expression__nil(&self, token: Token) -> Expression<'a> {
        self.node(ExpressionKind::Nil, token.span())
    }

    fn on_expression__boolean(&self, token: Token) -> Expression<'a> {
        self.node(ExpressionKind::Boolean(token.kind() == TokenKind::TRUE), token.span())
    }

    fn on_expression__number(&self, token: Token<'a>) -> Expression<'a> {
        self.node(ExpressionKind::Number(token.text()), token.span())
    }

    fn on_expression__varargs(&self, token: Token) -> Expression<'a> {
        self.node(ExpressionKind::Varargs, token.span())
    }

    fn on_expression__function(
        &self,
        _: Token,
        function: &'a Function<'a>,
        #[span] span: Span,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Function(function), span)
    }

    fn on_expression__operand(operand: Expression<'a>) -> Expression<'a> {
        operand
    }

    fn on_expression__unary(
        &self,
        operator: UnaryOperator,
        operand: Expression<'a>,
        #[span] span: Span,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Unary(operator, operand), span)
    }

    fn on_expression__binary(
        &self,
        left: Expression<'a>,
        operator: BinaryOperator,
        right: Expression<'a>,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Binary(operator, left, right), left.span.to(right.span))
    }

    fn on_unary_operator(token: Token) -> UnaryOperator {
        match token.kind() {
            TokenKind::MINUS => UnaryOperator::Negate,
            TokenKind::NOT => UnaryOperator::Not,
            TokenKind::HASH => UnaryOperator::Length,
            TokenKind::TILDE => UnaryOperator::BitNot,
            other => unreachable!("{other} is no unary operator"),
        }
    }

    fn on_binary_operator(token: Token) -> BinaryOperator {
        match token.kind() {
            TokenKind::OR => BinaryOperator::Or,
            TokenKind::AND => BinaryOperator::And,
            TokenKind::LESS => BinaryOperator::Less,
            TokenKind::GREATER => BinaryOperator::Greater,
            TokenKind::LESS_EQUAL => BinaryOperator::LessEqual,
            TokenKind::GREATER_EQUAL => BinaryOperator::GreaterEqual,
            TokenKind::NOT_EQUAL => BinaryOperator::NotEqual,
            TokenKind::EQUAL => BinaryOperator::Equal,
            TokenKind::PIPE => BinaryOperator::BitOr,
            TokenKind::TILDE => BinaryOperator::BitXor,
            TokenKind::AMPERSAND => BinaryOperator::BitAnd,
            TokenKind::SHIFT_LEFT => BinaryOperator::ShiftLeft,
            TokenKind::SHIFT_RIGHT => BinaryOperator::ShiftRight,
            TokenKind::CONCAT => BinaryOperator::Concat,
            TokenKind::PLUS => BinaryOperator::Add,
            TokenKind::MINUS => BinaryOperator::Subtract,
            TokenKind::STAR => BinaryOperator::Multiply,
            TokenKind::SLASH => BinaryOperator::Divide,
            TokenKind::DOUBLE_SLASH => BinaryOperator::FloorDivide,
            TokenKind::PERCENT => BinaryOperator::Modulo,
            TokenKind::CARET => BinaryOperator::Power,
            other => unreachable!("{other} is no binary operator"),
        }
    }

    fn on_prefix(prefix: Expression<'a>) -> Expression<'a> {
        prefix
    }

    fn on_parenthesized(&self, open: Token, inner: Expression<'a>, close: Token) -> Expression<'a> {
        self.node(ExpressionKind::Parenthesized(inner), open.span().to(close.span()))
    }

    fn on_variable__name(&self, name: Token<'a>) -> Expression<'a> {
        self.node(ExpressionKind::Name(name.text()), name.span())
    }

    fn on_variable__index(
        &self,
        table: Expression<'a>,
        _: Token,
        key: Expression<'a>,
        close: Token,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Index(table, key), table.span.to(close.span()))
    }

    fn on_variable__member(
        &self,
        table: Expression<'a>,
        _: Token,
        key: Name<'a>,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Member(table, self.arena.alloc(key)), table.span.to(key.span))
    }

    fn on_call__function(
        &self,
        callee: Expression<'a>,
        arguments: &'a [Expression<'a>],
        #[span] span: Span,
    ) -> Expression<'a> {
        self.node(ExpressionKind::Call { callee, method: None, arguments }, span)
    }

    fn on_call__method(
        &self,
        callee: Expression<'a>,
        _: Token,
        name: Name<'a>,
        arguments: &'a [Expression<'a>],
        #[span] span: Span,
    ) -> Expression<'a> {
        let method = Some(&*self.arena.alloc(name));
        self.node(ExpressionKind::Call { callee, method, arguments }, span)
    }

    fn on_arguments__list(
        _: Token,
        arguments: Option<Expressions<'a>>,
        _: Token,
    ) -> &'a [Expression<'a>] {
        or_empty(arguments)
    }

    fn on_arguments__literal(&self, argument: Expression<'a>) -> &'a [Expression<'a>] {
        self.slice(&[argument])
    }

    fn on_string(&self, token: Token<'a>) -> Expression<'a> {
        self.node(ExpressionKind::String(token.text()), token.span())
    }

    fn on_table(
        &self,
        open: Token,
        fields: Option<(Vec<Field<'a>>, Option<Token>)>,
        close: Token,
    ) -> Expression<'a> {
        let fields = fields.map(|(fields, _)| fields).unwrap_or_default();
        self.node(ExpressionKind::Table(self.slice(&fields)), open.span().to(close.span()))
    }

    fn on_separator(token: Token<'a>) -> Token<'a> {
        token
    }

    fn on_field__indexed(
        _: Token,
        key: Expression<'a>,
        _: Token,
        _: Token,
        value: Expression<'a>,
    ) -> Field<'a> {
        Field::Indexed(key, value)
    }

    fn on_field__named(&self, key: Name<'a>, _: Token, value: Expression<'a>) -> Field<'a> {
        Field::Named(self.arena.alloc(key), value)
    }

    fn on_field__positional(value: Expression<'a>) -> Field<'a> {
        Field::Positional(value)
    }
}

fn pushed<'a>(mut list: Expressions<'a>, next: Expression<'a>) -> Expressions<'a> {
    list.push(next);
    list
}

fn or_empty<'a>(list: Option<Expressions<'a>>) -> &'a [Expression<'a>] {
    list.map_or(&[], Expressions::into_bump_slice)
}
