//! Every `@word` of the language.

/// Those that stand nowhere but at the start of a declaration.
pub(super) const DECLARATIONS: [&str; 8] =
    ["@lexer", "@parser", "@mode", "@frag", "@macro", "@external", "@start", "@inline"];

/// Those that follow a lexer expression.
pub(super) const ACTIONS: [&str; 8] = [
    "@push_mode",
    "@pop_mode",
    "@emit",
    "@discard",
    "@followed_by",
    "@not_followed_by",
    "@scan",
    "@name",
];

/// Those that stand in a production.
pub(super) const IN_PRODUCTIONS: [&str; 7] =
    ["@empty", "@error", "@list", "@left", "@right", "@nonassoc", "@as"];

pub(super) fn all<'a>() -> impl Iterator<Item = &'a str> {
    DECLARATIONS.into_iter().chain(ACTIONS).chain(IN_PRODUCTIONS)
}
