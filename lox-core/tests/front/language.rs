//! What valid grammars mean.

use lox_core::grammar::{Associativity, Effect, Grammar, ModeChange, ModeId, Pattern, TokenId};
use lox_core::id::Id;
use lox_core::source::Sources;
use regex_syntax::hir::ClassUnicode;

use crate::{Outcome, files};

fn read(text: &str) -> Grammar {
    Outcome::of(text).valid().0
}

fn show(pattern: &Pattern) -> String {
    let join = |parts: &[Pattern], with| parts.iter().map(show).collect::<Vec<_>>().join(with);
    match pattern {
        Pattern::Literal(text) => format!("'{text}'"),
        Pattern::Class(class) => show_class(class),
        Pattern::Sequence(parts) => format!("({})", join(parts, " ")),
        Pattern::Choice(parts) => format!("({})", join(parts, " | ")),
        Pattern::Repeat { pattern, min, max, lazy } => {
            let max = max.map_or(String::new(), |max| max.to_string());
            format!("{}{{{min},{max}}}{}", show(pattern), if *lazy { "?" } else { "" })
        }
    }
}

fn show_class(class: &ClassUnicode) -> String {
    let ranges = class.iter().map(|range| match (range.start(), range.end()) {
        (only, end) if only == end => only.to_string(),
        (start, end) => format!("{start}..{end}"),
    });
    format!("[{}]", ranges.collect::<Vec<_>>().join(" "))
}

#[test]
fn expressions_mean_what_the_manual_says() {
    for (expression, expected) in [
        ("'a' 'b' | 'c'", "(('a' 'b') | 'c')"),
        ("'a'? 'b'* 'c'+ 'd'*? 'e'+?", "('a'{0,1} 'b'{0,} 'c'{1,} 'd'{0,}? 'e'{1,}?)"),
        ("'a'{4} 'b'{2,} 'c'{2, 5} 'd'{2}+", "('a'{4,4} 'b'{2,} 'c'{2,5} 'd'{2,2}{1,})"),
        ("DIGIT ('.' DIGIT)+", "([0..9] ('.' [0..9]){1,})"),
        (".", "[\0..\u{10ffff}]"),
        ("[a-e] - [ae]+", "[b..d]{1,}"),
        ("[a-e]-[a]-[e]", "[b..d]"),
        ("~[\\x00-a] - [d-\\U0010FFFF]", "[b..c]"),
        ("[a-e] - ~[b]", "[b]"),
        ("[-a] [a-] [a\\-c] [a-c-e] [-]", "([- a] [- a] [- a c] [- a..c e] [-])"),
        ("[[\\x5D] [\\]] [^] [a^] ['\"] [//]", "([[ ]] []] [^] [^ a] [\" '] [/])"),
        ("[\\uD000-\\uD900] [\\uDC00-\\uE001]", "([\u{d000}..\u{d7ff}] [\u{e000}..\u{e001}])"),
        ("[\\p{ASCII_Hex_Digit}_]", "[0..9 A..F _ a..f]"),
        ("[0-z] - [\\P{Lu}]", "[A..Z]"),
        ("[\\p{Zl}]", "[\u{2028}]"),
        (r"'\n\r\t\\\'\-\.\xE9\u20AC\U0001D11E\u{1F600}'", "'\n\r\t\\'-.é€𝄞😀'"),
        ("'k1é'i", "([K k \u{212a}] [1] [É é])"),
        ("'//' // a comment", "'//'"),
        ("'a' \\ // a comment\n 'b'\n\n // another\n | 'c'", "(('a' 'b') | 'c')"),
    ] {
        let grammar = read(&format!("@lexer\nA = {expression}\n@macro DIGIT = [0-9]"));
        assert_eq!(show(&grammar.modes[ModeId::new(0)].rules[0].pattern), expected);
    }
}

#[test]
fn tokens_keep_their_order_and_get_a_display_name() {
    let grammar = read(
        r"@lexer
        QUOTE = '\'' @push_mode(M)
        @mode M { NL = '\n' }
        @external INDENT DEDENT
        SELECT = 'select'i
        ID = [a-z]+ @name('a name')
        GROUPED = ('x')
        RAW = 'r#' @scan(raw)
        @parser",
    );
    let shown: Vec<_> = grammar.tokens.iter().map(|token| token.display.as_str()).collect();
    assert_eq!(
        shown,
        [r"'\''", r"'\n'", "INDENT", "DEDENT", "'select'", "a name", "GROUPED", "RAW"]
    );
    assert!(grammar.rules.is_empty() && grammar.starts.is_empty());
}

#[test]
fn actions_are_resolved_in_any_order() {
    let grammar = read(
        "@lexer
        @frag 'a'{2} @pop_mode @emit(INDENT) @not_followed_by('bc'i) @push_mode(M) @scan(f)
        @mode M
        {
            @frag 'b' @scan(f) @followed_by(~[\\x00-y] - [{-\\u{10FFFF}]) @push_mode() @discard
        }
        @external INDENT",
    );
    let [first, second] = [0, 1].map(|mode| &grammar.modes[ModeId::new(mode)].rules[0]);
    assert_eq!((first.effect, second.effect), (Effect::Emit(TokenId::new(0)), Effect::Discard));
    assert_eq!(first.mode_changes, [ModeChange::Pop, ModeChange::Push(ModeId::new(1))]);
    assert_eq!(second.mode_changes, [ModeChange::Push(ModeId::new(0))]);
    assert_eq!((grammar.scanners.len(), first.scanner), (1, second.scanner));
    let lookaheads = [first, second].map(|rule| {
        let lookahead = rule.lookahead.as_ref().unwrap();
        (lookahead.characters.iter().map(show_class).collect::<String>(), lookahead.negated)
    });
    assert_eq!(lookaheads, [("[B b][C c]".to_owned(), true), ("[z]".to_owned(), false)]);
}

#[test]
fn rules_take_levels_labels_and_several_starts() {
    let grammar = read(
        "@parser
        @nonassoc(7) 'is' ADD
        @start type = type 'is' type @as(is) @right(2) | '('i')'
        @start Self_ = @empty @left(1) @as(none)
        i = ADD
        @lexer
        IS = 'is'i
        ADD = '+'
        OPEN = '('
        CLOSE = ')'",
    );
    let levels = grammar.tokens.iter().map(|token| token.level.map(|l| (l.level, l.associativity)));
    let seventh = Some((7, Associativity::None));
    assert_eq!(levels.collect::<Vec<_>>(), [seventh, seventh, None, None]);
    assert_eq!(grammar.starts.len(), 2);
    let productions = grammar.rules.iter().flat_map(|rule| &rule.productions).map(|production| {
        let label = production.label.as_ref().map(|label| &label.text);
        let level = production.precedence.map(|precedence| precedence.level);
        format!("{} {label:?} {level:?}", grammar.spell_all(&production.terms))
    });
    assert_eq!(
        productions.collect::<Vec<_>>(),
        [
            "type 'is' type Some(\"is\") Some(2)",
            "'(' i ')' None None",
            "@empty Some(\"none\") Some(1)",
            "'+' None None",
        ]
    );
}

#[test]
fn a_single_start_may_have_any_name() {
    assert_eq!(read("@lexer\nA = 'a'\n@parser\n@start tokens = A*").starts.len(), 1);
}

#[test]
fn several_files_are_read_as_one() {
    let mut sources = Sources::single("a.lox", "@parser\n@start s = 'a' t");
    sources.add("b.lox", "\u{feff}t = B\r\n@lexer\r\nA = 'a'");
    sources.add("c.lox", "@lexer\nB = 'b'\n");
    let (grammar, _) = Outcome::of_files(sources).valid();
    assert_eq!((grammar.tokens.len(), grammar.rules.len()), (2, 2));
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    for (_, text) in files("../tests/conformance", "lox") {
        let text = text.replace(" = ", "\t=\t");
        let clean = format!("{:?}", Outcome::of(&text).valid());
        for variant in [
            text.replace('\n', "\r\n"),
            format!("\u{feff}{text}"),
            text.trim_end().to_owned(),
            text.replace("\t=\t", " = "),
        ] {
            assert_eq!(format!("{:?}", Outcome::of(&variant).valid()), clean);
        }
    }
}
