//! Runs a tree. What is left to do is kept on a stack of tasks, not on Rust's, so a tree may be of
//! any depth.

use std::collections::HashMap;
use std::io::Write;

use lox::Span;

use crate::ast::{Block, Branch, Expression, Function, Statement};
use crate::parser::{Token, TokenKind};
use crate::support::Failure;
use crate::value::Value;

const MAX_CALLS: usize = 10_000;

/// What lasts from one entry of the REPL to the next.
#[derive(Default)]
pub struct Globals<'a> {
    variables: HashMap<&'a str, Value>,
    functions: HashMap<&'a str, (&'a Function<'a>, Origin<'a>)>,
}

/// The source that some code was read from, in which its errors are shown.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// Runs `program`. With `echoes`, it prints the value of each expression statement outside functions.
pub fn run<'a>(
    program: Block<'a>,
    origin: Origin<'a>,
    globals: &mut Globals<'a>,
    echoes: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let tasks = vec![Task::Run(program)];
    let mut machine =
        Machine { globals, origin, echoes, out, tasks, values: vec![], calls: vec![] };
    while let Some(task) = machine.tasks.pop() {
        machine.perform(task)?;
    }
    Ok(())
}

/// All but the first three tasks take their operands from the stack of values.
enum Task<'a> {
    Run(Block<'a>),
    Evaluate(&'a Expression<'a>),
    /// Runs the first branch whose condition holds, or else the block.
    Choose(&'a [Branch<'a>], Block<'a>),
    /// Runs the first block if the value is true, and else goes on choosing.
    Chosen(Block<'a>, &'a [Branch<'a>], Block<'a>),
    Loop(Branch<'a>),
    Assign(&'a str),
    Discard,
    Return,
    Not,
    Logical(Token<'a>, &'a Expression<'a>),
    Binary(Token<'a>),
    Call(Token<'a>, usize),
}

struct Call<'a> {
    locals: HashMap<&'a str, Value>,
    /// How many of the tasks are the caller's.
    outer_tasks: usize,
    caller: Origin<'a>,
}

struct Machine<'a, 'r> {
    globals: &'r mut Globals<'a>,
    origin: Origin<'a>,
    echoes: bool,
    out: &'r mut dyn Write,
    tasks: Vec<Task<'a>>,
    values: Vec<Value>,
    calls: Vec<Call<'a>>,
}

impl<'a> Machine<'a, '_> {
    fn perform(&mut self, task: Task<'a>) -> Result<(), Failure> {
        match task {
            Task::Run([]) => {}
            Task::Run([first, rest @ ..]) => {
                self.then([Task::Run(rest)]);
                self.execute(*first)?;
            }
            Task::Evaluate(expression) => self.evaluate(expression)?,
            Task::Choose([], otherwise) => self.then([Task::Run(otherwise)]),
            Task::Choose([first, rest @ ..], otherwise) => {
                self.then([
                    Task::Evaluate(first.condition),
                    Task::Chosen(first.body, rest, otherwise),
                ]);
            }
            Task::Chosen(body, rest, otherwise) => {
                let holds = self.pop().is_true();
                self.then([if holds { Task::Run(body) } else { Task::Choose(rest, otherwise) }]);
            }
            Task::Loop(branch) => {
                if self.pop().is_true() {
                    self.then([Task::Run(branch.body), Task::Evaluate(branch.condition), task]);
                }
            }
            Task::Assign(name) => {
                let value = self.pop();
                let call = self.calls.last_mut();
                call.map_or(&mut self.globals.variables, |call| &mut call.locals)
                    .insert(name, value);
            }
            Task::Discard => {
                let value = self.pop();
                if self.echoes && self.calls.is_empty() && value != Value::None {
                    writeln!(self.out, "{value}")?;
                }
            }
            Task::Return => {
                let call = self.calls.pop().expect("`return` is refused outside a call");
                self.tasks.truncate(call.outer_tasks);
                self.origin = call.caller;
            }
            Task::Not => {
                let value = !self.pop().is_true();
                self.values.push(Value::Boolean(value));
            }
            Task::Logical(operator, right) => match self.pop() {
                left if left.is_true() == (operator.kind() == TokenKind::OR) => {
                    self.values.push(left)
                }
                _ => self.then([Task::Evaluate(right)]),
            },
            Task::Binary(operator) => {
                let (right, left) = (self.pop(), self.pop());
                let result = left.apply(operator.kind(), &right);
                self.values.push(result.map_err(|problem| self.fail(operator.span(), problem))?);
            }
            Task::Call(name, count) => {
                let arguments = self.values.split_off(self.values.len() - count);
                self.call(name, arguments)?;
            }
        }
        Ok(())
    }

    fn execute(&mut self, statement: Statement<'a>) -> Result<(), Failure> {
        match statement {
            Statement::Assign(name, value) => {
                self.then([Task::Evaluate(value), Task::Assign(name)])
            }
            Statement::Evaluate(value) => self.then([Task::Evaluate(value), Task::Discard]),
            Statement::Return(_, span) if self.calls.is_empty() => {
                return Err(self.fail(span, "'return' outside a function"));
            }
            Statement::Return(value, _) => {
                self.then([Task::Evaluate(value.unwrap_or(&Expression::None)), Task::Return]);
            }
            Statement::Pass => {}
            Statement::If(branches, otherwise) => self.then([Task::Choose(branches, otherwise)]),
            Statement::While(branch) => {
                self.then([Task::Evaluate(branch.condition), Task::Loop(branch)])
            }
            Statement::Define(function) => {
                self.globals.functions.insert(function.name, (function, self.origin));
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, expression: &Expression<'a>) -> Result<(), Failure> {
        match *expression {
            Expression::None => self.values.push(Value::None),
            Expression::Boolean(value) => self.values.push(Value::Boolean(value)),
            Expression::Integer(value) => self.values.push(Value::Integer(value)),
            Expression::String(text) => self.values.push(Value::String(text.into())),
            Expression::Name(name) => {
                let local = self.calls.last().and_then(|call| call.locals.get(name.text()));
                let value = local.or_else(|| self.globals.variables.get(name.text())).cloned();
                self.values.push(value.ok_or_else(|| self.fail(name.span(), "unknown variable"))?);
            }
            Expression::Call(name, arguments) => {
                self.then([Task::Call(name, arguments.len())]);
                self.then(arguments.iter().copied().map(Task::Evaluate));
            }
            Expression::Not(operand) => self.then([Task::Evaluate(operand), Task::Not]),
            Expression::Logical(left, operator, right) => {
                self.then([Task::Evaluate(left), Task::Logical(operator, right)]);
            }
            Expression::Binary(left, operator, right) => {
                self.then([Task::Evaluate(left), Task::Evaluate(right), Task::Binary(operator)]);
            }
        }
        Ok(())
    }

    fn call(&mut self, name: Token<'a>, arguments: Vec<Value>) -> Result<(), Failure> {
        let Some(&(function, origin)) = self.globals.functions.get(name.text()) else {
            if name.text() != "print" {
                return Err(self.fail(name.span(), "unknown function"));
            }
            let words: Vec<String> = arguments.iter().map(Value::to_string).collect();
            self.values.push(Value::None);
            return Ok(writeln!(self.out, "{}", words.join(" "))?);
        };
        let (expected, given) = (function.parameters.len(), arguments.len());
        if expected != given {
            let problem = format!("wrong number of arguments: expected {expected}, found {given}");
            return Err(self.fail(name.span(), &problem));
        }
        if self.calls.len() == MAX_CALLS {
            return Err(self.fail(name.span(), &format!("more than {MAX_CALLS} calls are open")));
        }
        let locals = function.parameters.iter().map(Token::text).zip(arguments).collect();
        let caller = std::mem::replace(&mut self.origin, origin);
        self.calls.push(Call { locals, outer_tasks: self.tasks.len(), caller });
        self.then([Task::Run(function.body), Task::Evaluate(&Expression::None), Task::Return]);
        Ok(())
    }

    /// Makes `tasks` the next ones to be performed, in their order.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task<'a>, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn pop(&mut self) -> Value {
        self.values.pop().expect("operands are evaluated before their task")
    }

    fn fail(&self, span: Span, problem: &str) -> Failure {
        Failure::Input(lox::Error::new(span, problem).render(self.origin.name, self.origin.text))
    }
}
