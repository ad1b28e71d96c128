#[derive(Debug)]
pub struct SelfNode;

#[derive(Debug)]
pub struct Type;

#[derive(Debug)]
pub struct Line;

impl lox::Discard for Line {
    fn discard(&self) -> bool {
        false
    }
}

#[derive(Debug)]
pub struct OptionNode;

#[derive(Debug)]
pub struct VecNode;

pub struct Parser;

#[lox::parser(grammar = ["tests/command/grammars/tokens.lox", "tests/command/grammars/rules.lox"])]
#[allow(unused_variables)]
impl Parser {
    // self = line*! INDENT? ('</script>&"\\' ';'?)*!
    fn on_self(&mut self, lines: Vec<Line>, indent: Option<Token>, ends: Vec<(Token, Option<Token>)>) -> SelfNode {
        SelfNode
    }

    // type = '(' @list(option, ',')? ')'
    fn on_type(&mut self, open: Token, options: Vec<OptionNode>, close: Token) -> Type {
        Type
    }

    // line = 'if' (token | '"') (',' Vec)? ';'
    fn on_line__if(&mut self, if_: Token, choice: Token, vec: Option<(Token, VecNode)>, end: Token) -> Line {
        Line
    }

    // line = 'if' '!' ';'
    fn on_line__if2(&mut self, if_: Token, bang: Token, end: Token) -> Line {
        Line
    }

    // line = CALLEE '!' (type | result) ';'
    fn on_line__callee(&mut self, callee: Token, bang: Token, choice: Type, end: Token) -> Line {
        Line
    }

    // line = RAW ';'
    fn on_line__raw(&mut self, raw: Token, end: Token) -> Line {
        Line
    }

    // line = '!' ';'
    // line = CODE ';'
    fn on_line__bang(&mut self, bang: Token, end: Token) -> Line {
        Line
    }

    // line = @error ';'
    fn on_line__error(&mut self, error: lox::Error, end: Token) -> Line {
        Line
    }

    // token = NAME
    fn on_token<'s>(&mut self, name: Token<'s>) -> Token<'s> {
        todo!()
    }

    // option = NAME
    fn on_option__name(&mut self, name: Token) -> OptionNode {
        OptionNode
    }

    // option = CODE CODE
    fn on_option__code(&mut self, code1: Token, code2: Token) -> OptionNode {
        OptionNode
    }

    // option = '(' ';'*! ')'
    fn on_option__open(&mut self, open: Token, ends: Vec<Token>, close: Token) -> OptionNode {
        OptionNode
    }

    // Vec = NAME+
    fn on_Vec__names(&mut self, names: Vec<Token>) -> VecNode {
        VecNode
    }

    // Vec = @empty
    fn on_Vec__empty(&mut self) -> VecNode {
        VecNode
    }

    // result = CODE
    fn on_result(&mut self, code: Token) -> Type {
        Type
    }

    // How many bytes of `rest` belong to the match too, or `None` for a lexical error.
    fn raw(matched: &str, rest: &str) -> Option<usize> {
        Some(0)
    }
}
