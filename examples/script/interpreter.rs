//! Runs a script by walking its tree. An error underlines the node that caused it.
//!
//! The walk is recursive and its depth is limited, so it fits in [`STACK_SIZE`].

use std::collections::HashMap;
use std::io::Write;

use lox::{Error, Span};

use crate::ast::{Expr, ExprKind, Function, Operator, Statement, StatementKind, Step};
use crate::support::{Failure, Source};
use crate::value::Value;

/// A call is refused once this many blocks and expressions are under way.
const MAX_DEPTH: usize = 25_000;
/// Enough for that and then the deepest tree that the parser accepts, in a debug build.
pub const STACK_SIZE: usize = 96 << 20;

pub fn run(program: &[Statement], source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let mut interpreter = Interpreter {
        out,
        functions: HashMap::new(),
        globals: Scope::new(),
        calls: Vec::new(),
        depth: 0,
    };
    match interpreter.block(program) {
        Ok(()) | Err(Exit::Return(_)) => Ok(()),
        Err(Exit::Error(error)) => Err(source.fail(&error)),
        Err(Exit::Output(error)) => Err(error.into()),
    }
}

/// Why a block was left before its end.
enum Exit {
    Return(Value),
    Error(Error),
    Output(std::io::Error),
}

fn fail(span: Span, message: String) -> Exit {
    Exit::Error(Error::new(span, message))
}

type Scope<'p> = HashMap<&'p str, Value>;

struct Interpreter<'p> {
    out: &'p mut dyn Write,
    functions: HashMap<&'p str, &'p Function<'p>>,
    globals: Scope<'p>,
    /// The variables of each call that is under way.
    calls: Vec<Scope<'p>>,
    depth: usize,
}

impl<'p> Interpreter<'p> {
    fn block(&mut self, block: &'p [Statement]) -> Result<(), Exit> {
        self.nested(|this| block.iter().try_for_each(|statement| this.execute(statement)))
    }

    fn execute(&mut self, statement: &'p Statement) -> Result<(), Exit> {
        match &statement.node {
            StatementKind::Blank => {}
            StatementKind::Let(name, value) => {
                let value = self.evaluate(value)?;
                self.calls.last_mut().unwrap_or(&mut self.globals).insert(name, value);
            }
            StatementKind::Assign(name, value) => {
                *self.variable(name, statement.span)? = self.evaluate(value)?;
            }
            StatementKind::Function(function) => {
                self.functions.insert(function.name, function);
            }
            StatementKind::Return(None) => return Err(Exit::Return(Value::Nil)),
            StatementKind::Return(Some(value)) => return Err(Exit::Return(self.evaluate(value)?)),
            StatementKind::While(condition, body) => {
                while self.holds(condition)? {
                    self.block(body)?;
                }
            }
            StatementKind::If { condition, then, otherwise } => {
                let branch = if self.holds(condition)? { then } else { otherwise };
                self.block(branch)?;
            }
            StatementKind::Expr(expr) => {
                self.evaluate(expr)?;
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, expr: &'p Expr) -> Result<Value, Exit> {
        self.nested(|this| match &expr.node {
            ExprKind::Nil => Ok(Value::Nil),
            ExprKind::Boolean(truth) => Ok(Value::Boolean(*truth)),
            ExprKind::Number(number) => Ok(Value::Number(*number)),
            ExprKind::Text(text) => Ok(Value::String((*text).into())),
            ExprKind::String(parts) => Ok(Value::String(this.join(parts, "")?.into())),
            ExprKind::Variable(name) => this.variable(name, expr.span).cloned(),
            ExprKind::Call(name, arguments) => this.call(name, arguments, expr.span),
            ExprKind::Negate(operand) => Value::Number(0)
                .apply(Operator::Subtract, &this.evaluate(operand)?)
                .map_err(|message| fail(expr.span, message)),
            ExprKind::Not(operand) => Ok(Value::Boolean(!this.holds(operand)?)),
            ExprKind::Chain(first, steps) => this.chain(first, steps),
        })
    }

    fn holds(&mut self, condition: &'p Expr) -> Result<bool, Exit> {
        self.evaluate(condition)?.boolean().map_err(|message| fail(condition.span, message))
    }

    fn chain(&mut self, first: &'p Expr, steps: &'p [Step]) -> Result<Value, Exit> {
        let mut value = self.evaluate(first)?;
        for step in steps {
            if !value.short_circuits(step.operator) {
                let result = value.apply(step.operator, &self.evaluate(&step.right)?);
                value = result.map_err(|message| fail(step.span, message))?;
            }
        }
        Ok(value)
    }

    fn join(&mut self, parts: &'p [Expr], separator: &str) -> Result<String, Exit> {
        let mut texts = Vec::new();
        for part in parts {
            texts.push(self.evaluate(part)?.to_string());
        }
        Ok(texts.join(separator))
    }

    fn call(&mut self, name: &str, arguments: &'p [Expr], span: Span) -> Result<Value, Exit> {
        let function = match self.functions.get(name) {
            Some(&function) => function,
            None if name == "print" => return self.print(arguments),
            None => return Err(fail(span, format!("unknown function `{name}`"))),
        };
        let (expected, found) = (function.parameters.len(), arguments.len());
        if expected != found {
            let plural = if expected == 1 { "" } else { "s" };
            return Err(fail(
                span,
                format!("`{name}` takes {expected} argument{plural}, not {found}"),
            ));
        }
        if self.depth > MAX_DEPTH {
            return Err(fail(
                span,
                format!("recursion is too deep, after {} calls", self.calls.len()),
            ));
        }

        let mut scope = Scope::new();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            scope.insert(parameter, self.evaluate(argument)?);
        }
        self.calls.push(scope);
        let outcome = self.block(&function.body);
        self.calls.pop();
        match outcome {
            Ok(()) => Ok(Value::Nil),
            Err(Exit::Return(value)) => Ok(value),
            Err(exit) => Err(exit),
        }
    }

    fn print(&mut self, arguments: &'p [Expr]) -> Result<Value, Exit> {
        let line = self.join(arguments, " ")?;
        writeln!(self.out, "{line}").and_then(|()| self.out.flush()).map_err(Exit::Output)?;
        Ok(Value::Nil)
    }

    /// The variable of the innermost call, or else the global one.
    fn variable(&mut self, name: &str, span: Span) -> Result<&mut Value, Exit> {
        let local = self.calls.last_mut().and_then(|scope| scope.get_mut(name));
        local
            .or_else(|| self.globals.get_mut(name))
            .ok_or_else(|| fail(span, format!("unknown variable `{name}`")))
    }

    fn nested<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        result
    }
}
