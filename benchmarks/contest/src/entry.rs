//! Who competes at what. Entries with one language and one task do the same work.

use crate::Job;

/// One contender's way to do one task.
#[derive(Clone, Copy)]
pub struct Entry {
    pub task: Task,
    pub contender: Contender,
    /// Does whatever is not timed, such as lexing ahead for [`Task::Prelexed`].
    pub prepare: fn(&str) -> Job<'_>,
}

impl Entry {
    pub const fn new(task: Task, contender: Contender, prepare: fn(&str) -> Job<'_>) -> Self {
        Entry { task, contender, prepare }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Json,
    Arithmetic,
    Unicode,
    Lua,
    Script,
    Sql,
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Language::Json => "json",
            Language::Arithmetic => "arithmetic",
            Language::Unicode => "unicode",
            Language::Lua => "lua",
            Language::Script => "script",
            Language::Sql => "sql",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// Text to the kind and span of each token.
    Lex,
    /// Text to one number, with actions that allocate nothing.
    Fold,
    /// Text to a tree that borrows from it, which is then dropped.
    Tree,
    /// The parser alone, on tokens that were collected beforehand.
    Prelexed,
}

impl Task {
    pub const ALL: [Task; 4] = [Task::Lex, Task::Fold, Task::Tree, Task::Prelexed];

    pub fn name(self) -> &'static str {
        match self {
            Task::Lex => "lex",
            Task::Fold => "fold",
            Task::Tree => "tree",
            Task::Prelexed => "prelexed",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contender {
    Lox,
    /// The same language, with `@error` productions.
    LoxRecovering,
    /// The same language, lexed with modes and fragments.
    LoxModes,
    LoxStream,
    LoxCommand,
    LalrpopTable,
    LalrpopAscent,
    Logos,
    Winnow,
    Chumsky,
    Pest,
    SerdeJson,
    /// Runs no action, so it is shown for scale and held to no target.
    SerdeJsonValidating,
    ByHand,
}

impl Contender {
    pub fn name(self) -> &'static str {
        match self {
            Contender::Lox => "lox",
            Contender::LoxRecovering => "lox, @error",
            Contender::LoxModes => "lox, modes",
            Contender::LoxStream => "lox, stream",
            Contender::LoxCommand => "lox, command",
            Contender::LalrpopTable => "LALRPOP",
            Contender::LalrpopAscent => "LALRPOP, ascent",
            Contender::Logos => "logos",
            Contender::Winnow => "winnow",
            Contender::Chumsky => "chumsky",
            Contender::Pest => "pest",
            Contender::SerdeJson => "serde_json",
            Contender::SerdeJsonValidating => "serde_json, no actions",
            Contender::ByHand => "by hand",
        }
    }
}
