//! The characters that ranges, Unicode properties and caseless letters stand for.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use crate::diagnostic::Diagnostic;
use crate::grammar::Name;

/// Every character.
pub(super) fn any() -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new('\0', char::MAX)])
}

pub(super) fn single(character: char) -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new(character, character)])
}

/// A character in each of its letter cases, by Unicode's simple case folding.
pub(super) fn caseless(character: char) -> ClassUnicode {
    let mut class = single(character);
    class.case_fold_simple();
    class
}

/// Unlike `ClassUnicode::negate`, this is right for ranges that meet at the surrogates.
pub(super) fn complement(class: &ClassUnicode) -> ClassUnicode {
    let mut rest = any();
    rest.difference(class);
    rest
}

/// The characters between two code points: all of them but surrogates.
pub(super) fn range(first: u32, last: u32) -> Option<ClassUnicodeRange> {
    let first = char::from_u32(first).unwrap_or('\u{e000}');
    let last = char::from_u32(last).unwrap_or('\u{d7ff}');
    (first <= last).then(|| ClassUnicodeRange::new(first, last))
}

/// The characters of `\p{…}` or `\P{…}`, if there is such a property.
pub(super) fn property(escape: &str) -> Option<ClassUnicode> {
    Some(match regex_syntax::parse(escape).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => class,
        HirKind::Literal(text) => single(str::from_utf8(&text.0).ok()?.chars().next()?),
        _ => ClassUnicode::empty(),
    })
}

pub(super) fn unknown_property(escape: &Name) -> Diagnostic {
    Diagnostic::error("unknown-property", format!("`{}` is not a Unicode property", escape.text))
        .label(escape.location, "")
        .help(
            "name a general category (`\\p{L}`), a script (`\\p{Greek}`) or a binary property \
             (`\\p{XID_Start}`)",
        )
}
