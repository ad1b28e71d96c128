//! The methods that are not actions: `_on_bounds` hooks, scanners, and names that we generate.

use super::RuleActions;
use super::shape::Shape;
use super::signature::callable;
use super::types::Types;
use crate::attribute::Mistake;
use crate::attribute::block::{Block, Function, Role};
use crate::attribute::method::Method;
use crate::attribute::tokens::display;
use crate::diagnostic::{Diagnostic, nearest};
use crate::grammar::{Grammar, Name, RuleId};
use crate::id::IdVec;

/// Gives each rule the `_on_bounds` hook for its type.
pub(super) fn bind_bounds<'a>(
    grammar: &Grammar,
    block: &'a Block,
    types: &Types,
    rules: &mut IdVec<RuleId, RuleActions<'a>>,
    mistakes: &mut Vec<Mistake>,
) {
    for function in block.functions().filter(|function| function.role == Role::BoundsHook) {
        if let Err(mistake) = bind_hook(grammar, function, types, rules) {
            mistakes.push(*mistake);
        }
    }
}

fn bind_hook<'a>(
    grammar: &Grammar,
    function: &'a Function,
    types: &Types,
    rules: &mut IdVec<RuleId, RuleActions<'a>>,
) -> Result<(), Box<Mistake>> {
    let method = callable(function)?;
    let name = &method.name;
    let wrong = |message: String, help: &str| {
        Box::new(Mistake::new(name, Diagnostic::error("bad-bounds-hook", message).help(help)))
    };
    let token = &types.all[types.token];
    let Some(value) = hook_value(method, &token.shape) else {
        let help = format!(
            "write `fn {name}(&mut self, value: &mut YourType, begin: {0}, end: {0})`",
            token.text
        );
        return Err(wrong(
            format!("`{name}` must take a value by `&mut` and two tokens, and return nothing"),
            &help,
        ));
    };

    let is_generic = !matches!(value, Shape::Named(..));
    let is_served = |&rule: &RuleId| {
        types.known(rule).is_some_and(|known| is_generic || loosened(&value).accepts(&known.shape))
    };
    let served: Vec<RuleId> = grammar.rules.ids().filter(is_served).collect();
    if served.is_empty() && grammar.rules.ids().all(|rule| types.known(rule).is_some()) {
        let message = format!(
            "`{name}` takes `{}`, but no rule has that type",
            display(&method.parameters[0].written)
        );
        return Err(wrong(message, "write the type as the rule's actions do"));
    }
    for rule in served {
        if let Some(other) = rules[rule].bounds_hook.replace(method) {
            let message = format!(
                "both `{}` and `{name}` take the values of `{}`",
                other.name, grammar.rules[rule].name.text
            );
            return Err(wrong(message, "keep one hook for each type, or a single generic one"));
        }
    }
    Ok(())
}

/// The type that a hook is for, if its signature is right.
fn hook_value(method: &Method, token: &Shape) -> Option<Shape> {
    let shape = |written| Shape::of(written, &method.generics);
    let [value, begin, end] = &method.parameters[..] else { return None };
    let Shape::Named(reference, mut target) = shape(&value.written) else { return None };
    let returns_nothing =
        method.output.as_ref().is_none_or(|output| shape(output) == Shape::named("()", Vec::new()));
    let takes_tokens =
        [begin, end].iter().all(|parameter| loosened(&shape(&parameter.written)).accepts(token));
    target.pop().filter(|_| reference == "&mut" && takes_tokens && returns_nothing)
}

/// The shape with its bounds left for rustc to check.
fn loosened(shape: &Shape) -> Shape {
    match shape {
        Shape::Named(name, arguments) => {
            Shape::named(name, arguments.iter().map(loosened).collect())
        }
        Shape::Anything | Shape::Bounded => Shape::Anything,
    }
}

/// The function that each `@scan` names.
pub(super) fn scanners<'a>(
    grammar: &Grammar,
    block: &'a Block,
    mistakes: &mut Vec<Mistake>,
) -> Vec<&'a Method> {
    let found = grammar.scanners.iter().map(|name| scanner(name, block));
    found.filter_map(|result| result.map_err(|mistake| mistakes.push(*mistake)).ok()).collect()
}

fn scanner<'a>(name: &Name, block: &'a Block) -> Result<&'a Method, Box<Mistake>> {
    let text = &name.text;
    let signature = format!("fn {text}(matched: &str, rest: &str) -> Option<usize>");
    let Some(function) = block
        .functions()
        .find(|function| function.name.to_string().trim_start_matches("r#") == text)
    else {
        let others = block.functions().filter(|function| function.role == Role::Other);
        let names: Vec<String> = others.map(|function| function.name.to_string()).collect();
        let help = match nearest(text, names.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add to the impl block:\n{signature} {{ todo!() }}"),
        };
        let diagnostic =
            Diagnostic::error("missing-scanner", format!("the impl block has no scanner `{text}`"));
        return Err(Box::new(Mistake::new(
            &None::<&str>,
            diagnostic.label(name.location, "").help(help),
        )));
    };
    let method = callable(function)?;
    let shape = |written| Shape::of(written, &method.generics);
    let wrap = |outer, inner| Shape::named(outer, vec![Shape::named(inner, Vec::new())]);
    let takes_text = method
        .parameters
        .iter()
        .all(|parameter| !shape(&parameter.written).surely_refuses(&wrap("&", "str")));
    let gives_length = method
        .output
        .as_ref()
        .is_some_and(|output| !shape(output).surely_refuses(&wrap("Option", "usize")));
    if method.receiver.is_none() && method.parameters.len() == 2 && takes_text && gives_length {
        return Ok(method);
    }
    let diagnostic = Diagnostic::error(
        "bad-scanner",
        format!("`{text}` does not have the signature of a scanner"),
    )
    .label(name.location, "the lexer calls it from here, without a parser")
    .help(format!("write `{signature}`"));
    Err(Box::new(Mistake::new(&method.name, diagnostic)))
}

/// Reports each of the user's methods that has the name of a generated one.
pub(crate) fn clashes(block: &Block, generated: &[String]) -> Vec<Mistake> {
    let clashing =
        block.functions().filter(|function| generated.iter().any(|name| function.name == name));
    let report = |Function { name, .. }: &Function| {
        let diagnostic = Diagnostic::error(
            "name-clash",
            format!("`#[lox::parser]` generates a method `{name}` of its own"),
        );
        Mistake::new(name, diagnostic.help("give this one another name"))
    };
    clashing.map(report).collect()
}
