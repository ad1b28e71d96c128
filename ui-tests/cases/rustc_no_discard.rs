struct Item;

struct Parser;

#[lox::parser(grammar = "list.lox")]
impl Parser {
    fn on_list(_: Vec<Item>) {}
    fn on_item(_: Token) -> Item { Item }
}

fn main() {}
