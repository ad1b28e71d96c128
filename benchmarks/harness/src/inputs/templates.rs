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
        Language::Unicode => ("да=«λ»;", UNICODE),
        Language::Lua => ("x = f(1)+2", LUA),
        Language::Script => ("x = f(1)+2", SCRIPT),
        Language::Sql => ("SELECT a+1;", SQL),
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

const LUA: &[Rule] = &[
    (
        "definition",
        &[
            (3, "local function `name`(`names`)`block`end\n\n"),
            (3, "-- `words`\nfunction `word`.`name`(`names`)`block`end\n\n"),
            (1, "--[[ `words`\n`words` ]]\nfunction `word`:`name`(...)`block`end\n\n"),
            (1, "local `name` = require(\"`word`.`word`\")\n"),
        ],
    ),
    ("block", &[(3, "→\n`statements`←\n"), (1, "→\n`statements`\nreturn `expression`←\n")]),
    ("statements", &[(3, "`statement`"), (4, "`statement`\n`statements`")]),
    (
        "statement",
        &[
            (8, "local `names` = `expression`"),
            (6, "`variable` = `expression`"),
            (6, "`call`"),
            (2, "-- `words`"),
            (2, "if `expression` then`block`end"),
            (1, "if `expression` then`block`elseif `expression` then`block`else`block`end"),
            (1, "for `word`, `word` in pairs(`variable`) do`block`end"),
            (1, "while `expression` do`block`end"),
        ],
    ),
    ("expression", &[(3, "`operand`"), (1, "`operand` `operator` `expression`")]),
    ("expressions", &[(3, "`expression`"), (2, "`expression`, `expressions`")]),
    ("operator", &[(2, "=="), (1, "~="), (1, "<"), (2, ".."), (2, "+"), (1, "*"), (2, "and")]),
    (
        "operand",
        &[
            (16, "`variable`"),
            (5, "`integer`"),
            (5, "\"`words`\""),
            (4, "`call`"),
            (1, "nil"),
            (1, "true"),
            (1, "not `variable`"),
            (1, "#`variable`"),
            (1, "(`expression`)"),
            (1, "{ `word` = `expression`, `expressions` }"),
        ],
    ),
    ("variable", &[(8, "`name`"), (3, "`variable`.`name`"), (1, "`variable`[`expression`]")]),
    ("call", &[(1, "`name`()"), (4, "`variable`(`expressions`)"), (1, "`name`:`name`(`operand`)")]),
    NAMES,
    NAME,
    WORDS,
];

const SCRIPT: &[Rule] = &[
    ("definition", &[(3, "# `words`\nfn `name`(`names`) `block`\n\n"), (1, "`statement`\n")]),
    ("block", &[(1, "{→\n`statements`←\n}")]),
    ("statements", &[(3, "`statement`"), (4, "`statement`\n`statements`")]),
    (
        "statement",
        &[
            (7, "let `name` = `expression`"),
            (5, "`name` = `expression`"),
            (5, "`name`(`expressions`)"),
            (2, "return `expression`"),
            (2, "if `condition` `block`"),
            (1, "if `condition` `block` else `block`"),
            (1, "while `condition` `block`"),
        ],
    ),
    (
        "condition",
        &[
            (3, "`expression` == `operand`"),
            (2, "`name` < `operand`"),
            (1, "!`name` && `condition`"),
        ],
    ),
    ("expression", &[(2, "`operand`"), (1, "`operand` `operator` `expression`")]),
    ("expressions", &[(3, "`expression`"), (2, "`expression`, `expressions`")]),
    ("operator", &[(3, "+"), (2, "-"), (2, "*"), (1, "/"), (1, "%")]),
    (
        "operand",
        &[
            (12, "`name`"),
            (5, "`integer`"),
            (2, "\"`words`\""),
            (2, "\"`words` \\(`expression`)\\n\""),
            (2, "`name`(`expressions`)"),
            (1, "true"),
            (1, "-`name`"),
            (1, "(`expression`)"),
        ],
    ),
    NAMES,
    NAME,
    WORDS,
];

const SQL: &[Rule] = &[
    (
        "statement",
        &[
            (8, "`select`;\n\n"),
            (3, "INSERT INTO `name` (`names`)\nVALUES (`expressions`), (`expressions`);\n\n"),
            (2, "-- `words`\nupdate `name` set `name` = `expression` where `condition`;\n\n"),
            (1, "Delete From `name` Where `condition`;\n\n"),
            (1, "CREATE TABLE IF NOT EXISTS `name` (→\n`columns`←\n);\n\n"),
            (1, "begin transaction; drop table `name` cascade; commit;\n\n"),
        ],
    ),
    (
        "select",
        &[
            (2, "SELECT * FROM `name`"),
            (4, "SELECT `expressions`\nFROM `tables`\nWHERE `condition`"),
            (
                2,
                "select distinct `expressions` from `tables` order by `column` desc limit `integer`",
            ),
            (
                1,
                "SELECT `column`, COUNT(*) AS n\nFROM `tables`\nGROUP BY `column` HAVING `condition`",
            ),
        ],
    ),
    (
        "tables",
        &[(3, "`name`"), (1, "`tables`\nLEFT JOIN `name` AS `word` ON `column` = `column`")],
    ),
    (
        "condition",
        &[
            (5, "`column` = `expression`"),
            (2, "`expression` >= `expression`"),
            (1, "`column` IS NOT NULL"),
            (1, "`column` LIKE '`word`%'"),
            (1, "`column` BETWEEN `integer` AND `integer`"),
            (1, "`column` IN (`select`)"),
            (3, "`condition` AND `condition`"),
            (1, "(`condition` or `condition`)"),
        ],
    ),
    (
        "expression",
        &[
            (10, "`column`"),
            (4, "`integer`"),
            (3, "'`words`'"),
            (2, "`expression` + `column` * `integer`.5"),
            (1, "SUM(`column`)"),
            (1, "coalesce(`expressions`)"),
            (1, "CAST(`expression` AS `type`)"),
            (1, "CASE WHEN `condition` THEN `expression` ELSE NULL END"),
        ],
    ),
    ("expressions", &[(1, "`expression`"), (1, "`expression`, `expressions`")]),
    ("column", &[(2, "`name`"), (1, "`word`.`name`")]),
    ("columns", &[(1, "`name` `type` PRIMARY KEY"), (3, "`name` `type` NOT NULL,\n`columns`")]),
    ("type", &[(3, "INTEGER"), (2, "VARCHAR(`integer`)"), (2, "text"), (1, "TIMESTAMP")]),
    NAMES,
    NAME,
    WORDS,
];

const NAMES: Rule = ("names", &[(2, "`name`"), (1, "`name`, `names`")]);
const NAME: Rule = ("name", &[(3, "`word`"), (1, "`word`_`word`")]);
const WORDS: Rule = ("words", &[(1, "`word`"), (2, "`word` `words`")]);
