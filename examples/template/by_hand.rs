//! A hand-written lexer, in which each state is a function that returns the next.
//!
//! It gives the same tokens as the generated one, and like it works only when asked for a token.

use lox::simplelexer::Escaped;
use lox::{Error, Span};

use crate::parser::{Token, TokenKind};

pub struct Lexer<'s> {
    input: &'s str,
    offset: usize,
    /// `None` once the input has ended.
    state: Option<State>,
    /// What the last state found. None finds more than one token.
    found: Option<Result<Token<'s>, Error>>,
}

struct State(fn(&mut Lexer) -> Option<State>);

impl<'s> Iterator for Lexer<'s> {
    type Item = Result<Token<'s>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_none() {
            let State(state) = self.state.take()?;
            self.state = state(self);
        }
        self.found.take()
    }
}

fn text(lexer: &mut Lexer) -> Option<State> {
    let action = lexer.rest().find("{{");
    let length = action.unwrap_or(lexer.rest().len());
    if length > 0 {
        lexer.emit(TokenKind::TEXT, length);
    }
    action.map(|_| State(left_meta))
}

fn left_meta(lexer: &mut Lexer) -> Option<State> {
    lexer.emit(TokenKind::LEFT_META, "{{".len());
    Some(State(inside_action))
}

fn inside_action(lexer: &mut Lexer) -> Option<State> {
    lexer.take(lexer.run_of(|c| matches!(c, ' ' | '\t' | '\r' | '\n')));
    Some(State(match lexer.rest().chars().next()? {
        '}' if lexer.rest().starts_with("}}") => right_meta,
        '|' => pipe,
        '0'..='9' => number,
        'a'..='z' | 'A'..='Z' | '_' => identifier,
        _ => unexpected,
    }))
}

fn right_meta(lexer: &mut Lexer) -> Option<State> {
    lexer.emit(TokenKind::RIGHT_META, "}}".len());
    Some(State(text))
}

fn pipe(lexer: &mut Lexer) -> Option<State> {
    lexer.emit(TokenKind::PIPE, "|".len());
    Some(State(inside_action))
}

fn number(lexer: &mut Lexer) -> Option<State> {
    lexer.emit(TokenKind::NUMBER, lexer.run_of(|c| c.is_ascii_digit()));
    Some(State(inside_action))
}

fn identifier(lexer: &mut Lexer) -> Option<State> {
    lexer.emit(TokenKind::ID, lexer.run_of(is_in_identifier));
    Some(State(inside_action))
}

fn unexpected(lexer: &mut Lexer) -> Option<State> {
    let span = lexer.take(lexer.rest().chars().next()?.len_utf8());
    let message = format!("unexpected character '{}'", Escaped(&lexer.input[span.range()]));
    lexer.found = Some(Err(Error::new(span, message)));
    Some(State(inside_action))
}

pub fn is_in_identifier(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl<'s> Lexer<'s> {
    pub fn new(input: &'s str) -> Self {
        Self { input, offset: 0, state: Some(State(text)), found: None }
    }

    fn rest(&self) -> &'s str {
        &self.input[self.offset..]
    }

    /// The length of the run of such characters that comes next.
    fn run_of(&self, belongs: fn(char) -> bool) -> usize {
        self.rest().len() - self.rest().trim_start_matches(belongs).len()
    }

    fn take(&mut self, length: usize) -> Span {
        self.offset += length;
        Span::new(self.offset - length, self.offset)
    }

    fn emit(&mut self, kind: TokenKind, length: usize) {
        let span = self.take(length);
        self.found = Some(Ok(Token::new(kind, &self.input[span.range()], span)));
    }
}
