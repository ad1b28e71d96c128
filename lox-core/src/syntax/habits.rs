//! What to tell someone who wrote yacc, ANTLR, pest or a regex where Lox was wanted.

use super::keywords::{ACTIONS, IN_PRODUCTIONS};
use super::quoted::inside;
use super::scanner::{Kind, Word};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Name, quote};
use crate::source::Location;

pub(super) const CONTINUATION: &str =
    "a declaration ends with its line, unless that ends in `\\` or the next one starts with `|`";

/// What the parser was reading when it met an unexpected word.
#[derive(Clone, Copy)]
pub(super) enum Context {
    Declaration,
    /// A literal that starts a line of a `@parser` section.
    StrayTerm,
    /// The name that a line starts with.
    AfterName {
        indented: bool,
    },
    Expression,
    Action,
    Production,
    /// The item of a `@list`.
    List,
    LevelLine,
}

/// The likely fix for `words[0]`, which cannot follow the word `before`.
pub(super) fn hint(context: Context, before: &str, words: &[Word]) -> Option<String> {
    let next = words.get(1).map_or("", |word| word.text);
    let hint = match (context, words[0].text, next) {
        (Context::Declaration, ..) => return declaration_hint(words).map(str::to_owned),
        (Context::StrayTerm, ..) => {
            "for another production of the rule above, start this line with `|`\n\
             to continue the production above, end its line in `\\`"
        }
        (Context::AfterName { indented }, ..) => {
            let or_continued = if indented { format!("\n{CONTINUATION}") } else { String::new() };
            return Some(format!("to declare it, write `{before} = …`{or_continued}"));
        }
        (Context::List, ..) => "write `@list(item, separator)`; without a separator, `item+`",
        (Context::LevelLine, "", _) => {
            "a level line names tokens, as in `@left(1) '+' '-'`\n\
             a production's qualifier goes on the line of that production"
        }
        (Context::LevelLine, ",", _) => "separate the tokens with spaces",
        (_, "=" | ":", _) if before != "=" => "each declaration starts on a line of its own",
        (_, "{", _) | (_, "_" | "@" | "$", "{") if before == "=" => {
            "write what follows `=` without braces"
        }
        (Context::Expression | Context::Action, "-", ">") => {
            "`-> skip` is written `@frag … @discard`; the others are `@push_mode(Name)`, \
             `@pop_mode` and `@emit(TOKEN)`"
        }
        (Context::Expression, ..) => return expression_hint(before, words),
        (Context::Action, "|", _) => {
            "actions come last, and serve all alternatives; for different ones, declare a `@frag`"
        }
        (Context::Action, "(", _) => "this action takes no parentheses",
        (Context::Action, ..) if before == "@push_mode" => {
            "write `@push_mode(Name)`, or `@push_mode()` for the default mode"
        }
        (Context::Production, ..) => return production_hint(before, words).map(str::to_owned),
        _ => return None,
    };
    Some(hint.to_owned())
}

pub(super) fn declaration_hint(words: &[Word]) -> Option<&'static str> {
    let next = words.get(1).map_or("", |word| word.text);
    Some(match (words[0].text, next) {
        ("%", "%") => "sections start with `@lexer` and `@parser`",
        ("%", "token") => "a token is `NAME = 'text'`, or `@external NAME` for your own lexer",
        ("%", "left" | "right" | "nonassoc" | "precedence") => {
            "a level line in `@parser` reads `@left(1) '+' '-'`; a higher level binds tighter"
        }
        ("%", "start") => "write `@start` before the rule itself: `@start name = …`",
        ("%", _) => "Lox has no `%` directives; types and code are in the Rust impl block",
        ("grammar", _) | ("lexer" | "parser", "grammar") => {
            "a grammar has no header; it starts with `@lexer` or `@parser`"
        }
        ("lexer" | "parser", "" | ";") => "sections start with `@lexer` and `@parser`",
        ("fragment" | "macro", _) => "a named expression is `@macro NAME = …`",
        ("mode", _) => "a mode is `@mode Name { … }`",
        ("start" | "pub", _) => "the rule to start from is `@start name = …`",
        ("|" | "=", _) => CONTINUATION,
        (text, _) if ACTIONS.contains(&text) || text == "@as" => CONTINUATION,
        (",", _) => "separate the names with spaces",
        ("}", _) => "no `@mode` is open here",
        _ if matches!(words[0].kind, Kind::Literal | Kind::Class) => {
            "a token is `NAME = …`, and text to skip is `@frag … @discard`\n\
             to continue the line above, end it in `\\`"
        }
        _ => return None,
    })
}

fn expression_hint(before: &str, words: &[Word]) -> Option<String> {
    let next = words.get(1).map_or("", |word| word.text);
    let hint = match (words[0].text, next) {
        ("\\", _) => match next.get(..1).and_then(shorthand) {
            Some(class) => return Some(format!("write `\\{}` as `{class}`", &next[..1])),
            None => {
                "escapes go in a literal or a class, as in `'\\n'` and `[\\p{L}]`\n\
                 a `\\` that continues a line must be last on it"
            }
        },
        _ if before == "~" => "`~` negates a class, as in `~[\"\\n]`; a sequence needs only spaces",
        _ if before == "-" => "`-` subtracts a class from a class, as in `[a-z] - [aeiou]`",
        ("-", _) => "a range is `[a-z]`, and `-` subtracts only classes: `[a-z] - [aeiou]`",
        ("", _) if matches!(before, "|" | "=" | "(") => CONTINUATION,
        ("|" | ")" | "@empty", _) if matches!(before, "|" | "=" | "(") => {
            "an alternative cannot be empty; for an optional part, write `( … )?`"
        }
        ("?", _) if before == "(" => {
            "a group is just `( … )`; to look ahead, end the rule in `@followed_by(x)` or \
             `@not_followed_by(x)`\na literal in any letter case is `'text'i`"
        }
        ("/", _) => "Lox has no `/regex/`: quote text, as in `'0x' [0-9a-f]+`; a choice is `|`",
        ("^", _) if next.starts_with(['"', '\'']) => "a literal in any letter case is `'text'i`",
        ("^" | "$", _) => "Lox has no anchors; a token starts where the last one ended",
        ("!" | "&", _) => {
            "any character but these is `~[…]`; to look ahead, end the rule in \
             `@followed_by(x)` or `@not_followed_by(x)`"
        }
        ("{", ",") => "a counted repeat needs its lower count, as in `x{0,3}`",
        ("{", _) => "a macro is used by its bare name, and code goes in the Rust impl block",
        ("]", _) => "a `]` in a class is written `\\]`",
        (text, _) if ACTIONS.contains(&text) => {
            "actions follow the whole expression of a token or a `@frag`; a macro has none"
        }
        (text, _) if IN_PRODUCTIONS.contains(&text) => {
            "this belongs in a rule of a `@parser` section"
        }
        (mark, _) if matches!(words[0].kind, Kind::Mark | Kind::Number) && mark != ")" => {
            return Some(format!("to match this text, quote it: `{}`", quote(mark)));
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn production_hint(before: &str, words: &[Word]) -> Option<&'static str> {
    let next = words.get(1).map_or("", |word| word.text);
    Some(match (words[0].text, next) {
        ("", _) if matches!(before, "|" | "=") => {
            "for a production of no terms, write `@empty`\n\
             to go on below, put the `|` at the start of the next line, or end this one in `\\`"
        }
        ("|" | ";" | ")", _) if matches!(before, "|" | "=" | ":" | "(") => {
            "for no terms, write `@empty`; a `|` goes only between alternatives"
        }
        ("%", "empty") => "write `@empty`",
        ("%", "prec") => "give the production a qualifier of its own, such as `@right(3)`",
        ("@empty", _) => "`@empty` is a whole production; for an optional term, write `x?`",
        _ if before == "@empty" => "`@empty` is a whole production, with no other terms",
        ("~" | ",", _) => "terms follow each other with only spaces between them",
        ("/", _) => "alternatives are separated by `|`, and their order does not matter",
        ("{", _) if matches!(words[1].kind, Kind::Number) => {
            "only the lexer has counted repeats; write the term several times, or `x+`"
        }
        ("{", _) | ("=", ">") => {
            "code goes in a method `on_<rule>` of the Rust impl block; a repeat is `( … )*`"
        }
        ("#", _) => "to name a production, end it in `@as(name)`",
        ("<", _) => "a rule is used by its bare name; associativity is `@left(n)` or `@right(n)`",
        ("!", _) if before == "+" => "only `x*!` leaves items out",
        ("!" | "&", _) => "rules have no predicates; the parser looks one token ahead by itself",
        ("@left" | "@right" | "@nonassoc" | "@as", _) => {
            "this goes at the end of a production, outside any parentheses"
        }
        (text, _) if text == "." || ACTIONS.contains(&text) => {
            "this belongs in a token of a `@lexer` section"
        }
        _ => match words[0].kind {
            Kind::Class => {
                "rules are made of tokens: declare `NAME = […]` in `@lexer`, and use `NAME` here\n\
                 an optional part is `( … )?`"
            }
            Kind::Name | Kind::Literal if before == ")" => {
                "a qualifier or `@as` goes after all the terms of its production"
            }
            Kind::Mark if words[0].text != ")" => "a token's text goes in quotes, as in `'+'`",
            _ => return None,
        },
    })
}

/// A warning if the words are the `..'z'` of ANTLR's `'a'..'z'`, which is valid Lox as well.
pub(super) fn dotted_range(first: Word, words: &[Word]) -> Option<Diagnostic> {
    let [
        Word { text: ".", .. },
        Word { text: ".", .. },
        last @ Word { kind: Kind::Literal, .. },
        ..,
    ] = words
    else {
        return None;
    };
    let (from, to) = (inside(first.text), inside(last.text));
    let is_character = |text: &str| text.chars().count() == 1 || text.starts_with("\\u");
    (is_character(from) && is_character(to) && from != to).then(|| {
        Diagnostic::warning("dots-as-range", "`..` is not a range")
            .label(first.location.to(last.location), "each `.` matches any character")
            .help(format!("for a range, write `[{from}-{to}]`"))
            .help("if you mean any two characters, write `.{2}`")
    })
}

/// The class that a regex's `\d` or the like stands for.
fn shorthand(letter: &str) -> Option<&'static str> {
    Some(match letter {
        "d" => "[0-9]",
        "D" => "~[0-9]",
        "w" => "[A-Za-z0-9_]",
        "W" => "~[A-Za-z0-9_]",
        "s" => "[ \\t\\r\\n]",
        "S" => "~[ \\t\\r\\n]",
        _ => return None,
    })
}

pub(super) fn bad_escape(location: Location, escape: &str, within: Kind) -> Diagnostic {
    let letter = escape.get(1..2).unwrap_or("");
    let help = match (letter, shorthand(letter)) {
        (_, Some(class)) if matches!(within, Kind::Class) && class.starts_with('[') => {
            format!("write `{}` in its place, as in `{class}`", inside(class))
        }
        (_, Some(class)) => format!("write the class `{class}`"),
        ("0", _) => "write `\\x00`".to_owned(),
        ("a", _) => "write `\\x07`".to_owned(),
        ("b", _) => "a backspace is `\\x08`; a word ends at `@not_followed_by([a-z])`".to_owned(),
        ("v", _) => "write `\\x0B`".to_owned(),
        ("f", _) => "write `\\x0C`".to_owned(),
        ("e", _) => "write `\\x1B`".to_owned(),
        ("x" | "u" | "U", _) => {
            "a code point is `\\xNN`, `\\uNNNN`, `\\UNNNNNNNN` or `\\u{N…}`, up to 10FFFF"
                .to_owned()
        }
        _ => "for a backslash, write `\\\\`".to_owned(),
    };
    Diagnostic::error("bad-escape", format!("`{escape}` is not an escape"))
        .label(location, "")
        .help(help)
}

/// The error for `[[:alpha:]]`, which we read as a class and a stray bracket.
pub(super) fn posix_class(class: Word, next: Word) -> Option<Diagnostic> {
    let (_, name) = class.text.strip_suffix(":]")?.rsplit_once("[:")?;
    let ranges = match name {
        "alpha" => "A-Za-z",
        "alnum" => "A-Za-z0-9",
        "digit" => "0-9",
        "xdigit" => "0-9A-Fa-f",
        "lower" => "a-z",
        "upper" => "A-Z",
        "space" => " \\t\\r\\n",
        "blank" => " \\t",
        _ => return None,
    };
    (next.location.start == class.location.end).then(|| {
        Diagnostic::error("foreign-syntax", format!("Lox has no `[:{name}:]`"))
            .label(class.location, "")
            .help(format!("write the characters out, as in `[{ranges}]`"))
    })
}

/// Only a warning, since in Lox for Go such a class is valid and holds a caret.
pub(super) fn caret(class: Word) -> Diagnostic {
    let rest = &class.text["[^".len()..];
    Diagnostic::warning("caret-in-class", "`^` does not negate a class")
        .label(class.location, "this matches `^` and the characters listed")
        .help(format!("for any other character, write `~[{rest}`"))
        .help(format!("if you mean a caret, write `[\\^{rest}`"))
}

pub(super) fn unclosed(word: Word) -> Diagnostic {
    let is_class = word.text.starts_with('[');
    let (what, closer) = if is_class { ("class", "]") } else { ("literal", "'") };
    let error = Diagnostic::error("unclosed", format!("this {what} is not closed on its line"))
        .label(word.location, format!("expected a closing `{closer}`"));
    if word.text.contains(&format!("\\{closer}")) {
        return error
            .help(format!("`\\{closer}` does not close it; for a backslash, write `\\\\`"));
    }
    error
}

pub(super) fn foreign_quotes(literal: Word, text: &str) -> Diagnostic {
    let quotes = if literal.text.starts_with('"') { "double" } else { "typographic" };
    foreign(literal.location, format!("a literal takes plain single quotes, not {quotes} ones"))
        .help(format!("write `{}`", quote(text)))
}

pub(super) fn foreign_comment(location: Location) -> Diagnostic {
    foreign(location, "Lox has only `//` comments").help("start each line of it with `//`")
}

pub(super) fn foreign_sign(location: Location, sign: &str) -> Diagnostic {
    foreign(location, format!("expected `=`, found `{sign}`"))
        .help("a declaration reads `name = …`, with no `;` at its end")
}

pub(super) fn semicolon(location: Location) -> Diagnostic {
    foreign(location, "a declaration ends with its line, not with `;`")
        .help("remove the `;`; to match one, write `';'`")
}

pub(super) fn named_fragment(name: &Name) -> Diagnostic {
    foreign(name.location, "a fragment has no name")
        .help(format!("for an expression to use in others, write `@macro {} = …`", name.text))
        .help("for text to skip, write `@frag … @discard`")
}

pub(super) fn start_without_rule(start: Location, name: &Name) -> Diagnostic {
    foreign(start.to(name.location), "`@start` goes on the rule's own declaration")
        .help(format!("remove this line, and write `@start {} = …`", name.text))
}

pub(super) fn stacked_repeat(location: Location) -> Diagnostic {
    Diagnostic::error("bad-repeat", "a repeat cannot follow another one here")
        .label(location, "")
        .note("the only lazy repeats are `*?` and `+?`, in the lexer")
        .help("to repeat a repeat, put it in parentheses, as in `(x{2})?`")
}

/// Our keyword for one that is not a misspelling, but a guess.
pub(super) fn keyword_for(guess: &str) -> Option<&'static str> {
    Some(match guess {
        "@skip" | "@ignore" | "@drop" | "@hidden" => "@discard",
        "@fragment" => "@frag",
        "@push" => "@push_mode",
        "@pop" => "@pop_mode",
        "@tokens" => "@lexer",
        "@rules" | "@grammar" => "@parser",
        "@extern" => "@external",
        "@epsilon" => "@empty",
        "@prec" => "@left",
        _ => return None,
    })
}

pub(super) fn unknown_keyword(location: Location, text: &str, meant: Option<&str>) -> Diagnostic {
    let error = Diagnostic::error("unknown-keyword", format!("`{text}` is not a keyword"))
        .label(location, "");
    match meant {
        Some(keyword) => error.help(format!("did you mean `{keyword}`?")),
        None if matches!(text, "@token" | "@rule") => {
            error.help("a token or a rule is just `name = …`")
        }
        None => error,
    }
}

pub(super) fn lone_carriage_return(location: Location) -> Diagnostic {
    Diagnostic::error("bad-encoding", "a line ends in a carriage return with no line feed")
        .label(location, "")
        .help("save the file with LF or CRLF line ends")
}

pub(super) fn invisible_character(location: Location, character: char) -> Diagnostic {
    let message = format!("there is an invisible character here, U+{:04X}", u32::from(character));
    Diagnostic::error("bad-encoding", message)
        .label(location, "")
        .help("remove it, or put a plain space in its place")
}

fn foreign(location: Location, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("foreign-syntax", message).label(location, "")
}
