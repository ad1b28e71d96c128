//! Types as they are compared: as written, apart from lifetimes and leading path segments.

use syn::{GenericArgument, GenericParam, Generics, PathArguments, Type, WherePredicate};

use crate::attribute::tokens::{display, is_ident, leaves, replace_idents};

/// Names that no one uses for an alias of a different type.
const BUILT_IN: [&str; 24] = [
    "()", "&", "&mut", "Box", "Option", "String", "Vec", "bool", "char", "f32", "f64", "i128",
    "i16", "i32", "i64", "i8", "isize", "str", "u128", "u16", "u32", "u64", "u8", "usize",
];

#[derive(Clone, PartialEq)]
pub(crate) enum Shape {
    /// A tuple is named `()`, and a reference `&` or `&mut`.
    Named(String, Vec<Shape>),
    /// An unbounded type parameter, or the type of a rule that has no readable action.
    Anything,
    /// A bounded type parameter or an `impl Trait`, which only rustc can judge.
    Bounded,
}

impl Shape {
    /// The shape of a type in a method with these `generics`.
    pub(crate) fn of(written: &Type, generics: &Generics) -> Self {
        let of = |written| Self::of(written, generics);
        match written {
            Type::Group(inner) => of(&inner.elem),
            Type::Paren(inner) => of(&inner.elem),
            Type::ImplTrait(_) => Self::Bounded,
            Type::Tuple(tuple) => Self::named("()", tuple.elems.iter().map(of).collect()),
            Type::Slice(slice) => Self::named("[]", vec![of(&slice.elem)]),
            Type::Array(array) => {
                Self::Named(format!("[; {}]", display(&array.len)), vec![of(&array.elem)])
            }
            Type::Reference(reference) => Self::named(
                if reference.mutability.is_some() { "&mut" } else { "&" },
                vec![of(&reference.elem)],
            ),
            Type::Path(path) => {
                let parameter =
                    path.path.get_ident().and_then(|name| Self::of_parameter(name, generics));
                parameter.unwrap_or_else(|| Self::of_path(&path.path, generics))
            }
            Type::TraitObject(object) => {
                let traits = object.bounds.iter().filter_map(|bound| match bound {
                    syn::TypeParamBound::Trait(bound) => Some(Self::of_path(&bound.path, generics)),
                    _ => None,
                });
                Self::named("dyn", traits.collect())
            }
            other => Self::opaque(other),
        }
    }

    pub(crate) fn named(name: &str, arguments: Vec<Shape>) -> Self {
        Self::Named(name.to_owned(), arguments)
    }

    fn of_path(path: &syn::Path, generics: &Generics) -> Self {
        let Some(last) = path.segments.last() else { return Self::Anything };
        let mut arguments: Vec<Self> = match &last.arguments {
            PathArguments::None => Vec::new(),
            PathArguments::Parenthesized(signature) => vec![Self::opaque(signature)],
            PathArguments::AngleBracketed(list) => {
                let shapes = list.args.iter().filter_map(|argument| match argument {
                    GenericArgument::Lifetime(_) => None,
                    GenericArgument::Type(written) => Some(Self::of(written, generics)),
                    other => Some(Self::opaque(other)),
                });
                shapes.collect()
            }
        };
        // The generated `Token` is an alias of `simplelexer::Token<TokenKind>`.
        if last.ident == "Token" && arguments == [Self::named("TokenKind", Vec::new())] {
            arguments.clear();
        }
        Self::Named(last.ident.to_string(), arguments)
    }

    fn of_parameter(name: &syn::Ident, generics: &Generics) -> Option<Self> {
        let parameter = generics.params.iter().find_map(|parameter| match parameter {
            GenericParam::Type(parameter) if parameter.ident == *name => Some(parameter),
            _ => None,
        })?;
        let mut predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let mentions = |predicate: &WherePredicate| {
            leaves(predicate).iter().any(|token| is_ident(token, &name.to_string()))
        };
        Some(if parameter.bounds.is_empty() && !predicates.any(mentions) {
            Self::Anything
        } else {
            Self::Bounded
        })
    }

    fn opaque(code: &dyn quote::ToTokens) -> Self {
        let erased = replace_idents(code.to_token_stream(), &|_, is_lifetime| {
            is_lifetime.then(|| quote::quote!(_))
        });
        Self::Named(display(&erased).replace("'_ ", ""), Vec::new())
    }

    /// Whether a parameter of this shape takes `value` as written.
    pub(crate) fn accepts(&self, value: &Self) -> bool {
        match (self, value) {
            (Self::Anything, _) | (_, Self::Anything) => true,
            (Self::Named(name, arguments), Self::Named(other, others)) => {
                name == other
                    && arguments.len() == others.len()
                    && arguments.iter().zip(others).all(|(a, b)| a.accepts(b))
            }
            _ => false,
        }
    }

    /// Whether no alias or coercion could make a parameter of this shape take `value`.
    pub(crate) fn surely_refuses(&self, value: &Self) -> bool {
        let (Self::Named(name, arguments), Self::Named(other, others)) = (self, value) else {
            return false;
        };
        if self.wraps(value) || value.wraps(self) {
            return true;
        }
        if !BUILT_IN.contains(&name.as_str()) || !BUILT_IN.contains(&other.as_str()) {
            return false;
        }
        let may_coerce = name.starts_with('&') && other.starts_with('&');
        let mut pairs = arguments.iter().zip(others);
        !may_coerce
            && (name != other
                || arguments.len() != others.len()
                || pairs.any(|(a, b)| a.surely_refuses(b)))
    }

    /// Whether this is an option, list or tuple of `part`, which no alias `part` can stand for.
    fn wraps(&self, part: &Self) -> bool {
        matches!(self, Self::Named(name, arguments)
            if matches!(name.as_str(), "Option" | "Vec" | "()")
                && arguments.iter().any(|shape| shape == part || shape.wraps(part)))
    }

    /// Whether `part` is this shape or is anywhere in it.
    pub(crate) fn holds(&self, part: &Self) -> bool {
        self == part
            || matches!(self, Self::Named(_, arguments) if arguments.iter().any(|shape| shape.holds(part)))
    }
}

/// The type arguments of a path, the fields of a tuple, or what an invisible group holds.
pub(super) fn inner_types(written: &Type) -> Vec<&Type> {
    match written {
        Type::Group(inner) => vec![&inner.elem],
        Type::Tuple(tuple) => tuple.elems.iter().collect(),
        Type::Path(path) => {
            let last = path.path.segments.last().map(|last| &last.arguments);
            let Some(PathArguments::AngleBracketed(list)) = last else { return Vec::new() };
            let types = list.args.iter().filter_map(|argument| match argument {
                GenericArgument::Type(inner) => Some(inner),
                _ => None,
            });
            types.collect()
        }
        _ => Vec::new(),
    }
}
