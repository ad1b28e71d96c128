//! What is accepted, the repository's own grammars among it, and what is refused.

use std::fs;
use std::path::{Path, PathBuf};

use crate::parser::parse;
use crate::support::{self, Source};

#[test]
fn accepts_every_grammar_in_the_repository() {
    let paths = grammars(Path::new(env!("CARGO_MANIFEST_DIR")));
    assert!(paths.iter().any(|path| path.ends_with("lox_grammar.lox")));
    for path in paths {
        let source = Source::read(Some(&path.into_os_string())).unwrap();
        if let Err(error) = parse(&source.text) {
            panic!("{}", source.fail(&error));
        }
    }
}

#[test]
fn lists_declarations_in_order() {
    let grammar = "\
@parser
@left(1) A
@start s = A
@lexer
@external A B
@mode M { @frag C }
@macro C = 'c'
D = 'd'";
    let listing = "\
2:1 level @left(1)
3:8 rule s
5:11 external A
5:13 external B
6:7 mode M
6:11 fragment @frag
7:8 macro C
8:1 token D";
    support::check(crate::list, &[(grammar, listing)]);
}

#[test]
fn accepts_every_form() {
    let grammars = [
        "// nothing",
        "@parser a = A\n\\\n| B",
        "@lexer\r\nA = 'a' \\\r\n 'b' // note\r\n\r\n // a | b\r\n | 'c'\r\n",
        "@lexer\n@mode M\n{\n\nA = 'a'{2}\n}\n@mode N {}\n@parser\n@lexer",
        r"@lexer A = 'a'i ~[a-z\]-] - [\p{Greek}\P{L}] .*? (B | '\u{1F600}\x41\'\.'){2,}+",
        "@lexer A = 'a'{1,2} @not_followed_by([b]) @scan(_raw) @name('a') @push_mode() @pop_mode",
        "@lexer @frag 'a'+? @followed_by('b') @push_mode(M) @emit(A)",
        "@parser @inline type = a? b* c+ d*! @list(e, ',')? ('f' | G h)+ @error | @empty",
        "@parser @start A = a @nonassoc(1) @as(b) | a @as(c) @right(2)",
    ];
    for grammar in grammars {
        assert_eq!(parse(grammar).err().map(|error| error.to_string()), None, "for {grammar:?}");
    }
}

#[test]
fn refuses_a_mistake_at_its_place() {
    let cases = [
        ("A = 'a'", "A = 'a'"),
        ("// note\r@lexer", "\r@lexer"),
        ("@lexer a = 'a'", "a = 'a'"),
        ("@lexer EOF = 'a'", "EOF = 'a'"),
        ("@lexer A = ''", "''"),
        (r"@lexer A = [\d]", r"[\d]"),
        ("@lexer A = 'a' |\n'b'", "\n'b'"),
        ("@lexer A = 'a'{2}?", "?"),
        ("@lexer A = 'a' @discard", "@discard"),
        ("@lexer A = 'a' @parser", "@parser"),
        ("@lexer @mode M {\n@mode N {}}", "@mode N {}}"),
        ("@lexer @mode M {\nA = 'a'", ""),
        ("@parser a__b = A", "a__b = A"),
        ("@parser @starta = A", "@starta = A"),
        ("@parser a = [b]", "[b]"),
        ("@parser a = A @empty", "@empty"),
        ("@parser a = A @left(0)", "0)"),
        ("@parser a = @list(A)", ")"),
    ];
    for (grammar, rest) in cases {
        assert_eq!(parse(grammar).err().map(|error| &grammar[error.span().start..]), Some(rest));
    }
}

/// The `.lox` files in a folder, less build output and those that are wrong on purpose.
fn grammars(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && ![".git", "target", "ui-tests"].iter().any(|name| path.ends_with(name))
        {
            found.extend(grammars(&path));
        } else if path.extension().is_some_and(|extension| extension == "lox") {
            found.push(path);
        }
    }
    found
}
