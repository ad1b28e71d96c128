//! What generated text looks like in each language; `generate` explains the notation.

use contest::Language;

use super::generate::Rule;

pub struct Template {
    pub tiny: &'static str,
    pub rules: &'static [Rule],
}

pub fn of(language: Language) -> Template {
    let (tiny, rules) = match language {
        Language::Json => (r#"{"a":[1,2]}"#, JSON),
        Language::Arithmetic => ("1+2*(3-4);", ARITHMETIC),
        _ => ("да=«λ»;", UNICODE),
    };
    Template { tiny, rules }
}

const JSON: &[Rule] = &[
    ("record", &[(1, "{`member`,`member`,`members`},")]),
    ("members", &[(1, "`member`"), (2, "`member`,`members`")]),
    ("member", &[(2, "\"`word`\":`value`"), (1, "\"`word`_`word`\":`value`")]),
    ("values", &[(1, "`value`"), (2, "`value`,`values`")]),
    (
        "value",
        &[
            (8, "`integer`"),
            (3, "`integer`.`0-9`"),
            (1, "-`integer`.`0-9`e-7"),
            (12, "\"`words`\""),
            (2, "true"),
            (2, "false"),
            (2, "null"),
            (1, "[]"),
            (3, "[`values`]"),
            (3, "{`members`}"),
        ],
    ),
    (
        "words",
        &[(12, "`word`"), (24, "`word` `words`"), (1, "`а-я` `words`"), (1, r"\u00e9\n`words`")],
    ),
];

const ARITHMETIC: &[Rule] = &[
    ("line", &[(1, "`operand``operator``expression`;\n")]),
    ("expression", &[(2, "`operand`"), (3, "`operand``operator``expression`")]),
    ("operand", &[(8, "`integer`"), (1, "-`operand`"), (2, "(`operand``operator``expression`)")]),
    ("operator", &[(3, " + "), (2, " - "), (2, " * "), (1, "*"), (1, " / ")]),
];

const UNICODE: &[Rule] = &[
    ("entry", &[(1, "`name` = `items`;\n")]),
    ("items", &[(1, "`item`"), (4, "`item` `items`")]),
    ("item", &[(3, "`name`"), (1, "«`phrase`»")]),
    ("phrase", &[(1, "`name`"), (3, "`name` `phrase`"), (1, "`name`, `😀-😏` `phrase`")]),
    (
        "name",
        &[
            (4, "`а-я`"),
            (2, "`α-ω`"),
            (3, "`一-龥`"),
            (2, "`ぁ-ん`"),
            (1, "`가-힣`"),
            (1, "`а-я`_`integer`"),
            (1, "`word`é"),
        ],
    ),
];
