//! Runs the `lox` binary as a user would, from the package's root.

mod actions;
mod conformance;
mod inspecting;
mod running;
mod usage;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const CALC: &str = "tests/command/grammars/calc.lox";
const TOKENS: &str = "tests/command/grammars/tokens.lox";
const RULES: &str = "tests/command/grammars/rules.lox";

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn lox(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(start(arguments), input.as_ref())
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lox"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &[u8]) -> Outcome {
    // A command that fails early reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().expect(&err), out, err }
}

impl Outcome {
    /// The output of a run that had nothing to complain of.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (0, ""));
        self.out
    }

    #[track_caller]
    fn assert_failure(&self, code: i32, message: &str) {
        assert!(self.code == code && self.err.contains(message), "{}: {}", self.code, self.err);
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Writes a file, and returns its path.
fn file(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

fn conformance_grammars() -> Vec<PathBuf> {
    let paths = fs::read_dir("../tests/conformance").unwrap().map(|entry| entry.unwrap().path());
    let grammars: Vec<_> = paths.filter(|path| path.extension().unwrap() == "lox").collect();
    assert!(grammars.len() > 20);
    grammars
}
