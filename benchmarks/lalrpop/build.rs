//! Generates each grammar twice, once with each of LALRPOP's back ends.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammars");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(output.join("sql_lexer.rs"), sql::logos_lexer())?;
    let mut grammars = vec![("sql.lalrpop".into(), sql::lalrpop_grammar())];
    for file in fs::read_dir("grammars")? {
        let file = file?;
        grammars.push((file.file_name(), fs::read_to_string(file.path())?));
    }
    for (back_end, attribute) in [("table", "#[table_driven]"), ("ascent", "#[recursive_ascent]")] {
        let folder = output.join(back_end);
        fs::create_dir_all(&folder)?;
        for (name, grammar) in &grammars {
            let grammar = grammar.replacen("\ngrammar", &format!("\n{attribute} grammar"), 1);
            fs::write(folder.join(name), grammar)?;
        }
        lalrpop::Configuration::new().set_out_dir(&folder).process_dir(&folder)?;
    }
    Ok(())
}
