#!/usr/bin/env python3
"""Measures what users wait for: clean builds, rebuilds after an edit, and a very large grammar.

Each figure is the least CPU time of several runs, with every process that cargo starts.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
LOX = f'lox = {{ path = "{PROJECT}" }}\n'
LOGOS = """logos = "0.16.2"
lalrpop-util = { version = "0.23.2", default-features = false, features = ["std"] }
[build-dependencies]
lalrpop = { version = "0.23.2", default-features = false }
"""
LALRPOP_BUILD = "fn main() { lalrpop::process_src().unwrap() }"
READ_INPUT = "let input = std::io::read_to_string(std::io::stdin()).unwrap();"
ARENA = 'bumpalo = { version = "3.19", features = ["collections"] }\n'


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: int


def run(*command: str | Path, folder: Path = PROJECT) -> Cost:
    environment = {name: value for name, value in os.environ.items() if name != "CARGO_TARGET_DIR"}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"error: {command} failed in {folder}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def crate(folder: Path, dependencies: str, files: dict[str, str]) -> Path:
    manifest = f'[package]\nname = "user"\nedition = "2024"\n[workspace]\n[dependencies]\n{dependencies}'
    # Cargo builds a path dependency incrementally, but not one from git or a registry, as users have.
    manifest += '[profile.dev.package."*"]\nincremental = false\n'
    for name, text in {"Cargo.toml": manifest, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    run("cargo", "fetch", "-q", folder=folder)
    return folder


def read(path: str) -> str:
    return (HERE / path).read_text()


def part(path: str, pattern: str) -> str:
    found = re.search(pattern, read(path), re.S)
    if not found:
        raise SystemExit(f"error: {path} has no match for {pattern}")
    return found[0]


def json_crates(scratch: Path) -> tuple[Path, Path]:
    ours = {f"src/{name}.lox": read(f"src/json/{name}.lox") for name in ("tokens", "string", "fold")}
    ours["src/main.rs"] = part("src/json/fold.rs", r"macro_rules!.*?parser!\(plain.*?;") + (
        f'fn main() {{ {READ_INPUT} println!("{{:?}}", plain::Parser.parse(&input)) }}'
    )
    kind = part("lalrpop/src/json.rs", r"#\[derive\(Clone, Copy, Debug, Logos.*?\n}")
    theirs = {
        "build.rs": LALRPOP_BUILD,
        "src/grammar.lalrpop": read("lalrpop/grammars/json_fold.lalrpop"),
        "src/main.rs": f"""use logos::Logos;
            mod json {{ use logos::Logos; {kind} }}
            lalrpop_util::lalrpop_mod!(grammar);
            fn main() {{
                {READ_INPUT}
                println!("{{:?}}", grammar::ValueParser::new().parse(json::Kind::lexer(input.as_bytes())))
            }}""",
    }
    return crate(scratch / "json-lox", LOX, ours), crate(scratch / "json-lalrpop", LOGOS, theirs)


def lua_crates(scratch: Path) -> tuple[Path, Path]:
    def main(parse: str) -> str:
        return f"fn main() {{ {READ_INPUT} let arena = &bumpalo::Bump::new(); std::hint::black_box({parse}); }}"

    allow = "#![allow(dead_code, unused_must_use)]"
    ours = {f"src/{name}": read(f"../examples/lua/{name}") for name in ("ast.rs", "parser.rs", "lua.lox")}
    ours["src/main.rs"] = f"{allow} mod ast; mod parser; {main('parser::Parser { arena }.parse(&input)')}"
    theirs = {f"src/{name}.rs": read(f"lalrpop/src/{name}.rs") for name in ("lexing", "lua/actions", "lua/lexer")}
    theirs |= {
        "build.rs": LALRPOP_BUILD,
        "src/lua.lalrpop": read("lalrpop/grammars/lua.lalrpop"),
        "src/lua/ast.rs": ours["src/ast.rs"],
        "src/main.rs": f"""{allow} extern crate contest as lox;
            mod lexing;
            mod lua {{ pub mod actions; pub mod ast; pub mod lexer; }}
            lalrpop_util::lalrpop_mod!(grammar, "/lua.rs");
            {part("lalrpop/src/lib.rs", "fn pushed.*")}
            {main("grammar::BlockParser::new().parse(arena, lexing::located(&input))")}""",
    }
    contest = f'contest = {{ path = "{HERE / "contest"}" }}\n'
    return crate(scratch / "lua-lox", LOX + ARENA, ours), crate(scratch / "lua-lalrpop", contest + ARENA + LOGOS, theirs)


def clean_build(folder: Path, runs: int) -> Cost:
    def once() -> Cost:
        shutil.rmtree(folder / "target", ignore_errors=True)
        return run("cargo", "build", "-q", folder=folder)

    return min(once() for _ in range(runs))


def rebuild(grammar: Path, edit: Callable[[str], str], runs: int, *profile: str) -> Cost:
    """Makes an edit and takes it back, in turns."""
    texts = [grammar.read_text(), edit(grammar.read_text())]
    if texts[0] == texts[1]:
        raise SystemExit(f"error: the edit does not change {grammar}")

    def once(turn: int) -> Cost:
        grammar.write_text(texts[turn % 2])
        return run("cargo", "build", "-q", *profile, folder=grammar.parent)

    costs = [once(turn) for turn in range(runs + 1)]
    grammar.write_text(texts[0])
    return min(costs[1:])


def report(measure: str, ours: Cost, theirs: Cost, most: float) -> None:
    ratio = ours.seconds / theirs.seconds
    verdict = "met" if ratio <= most else "MISSED"
    print(f"{measure:<48} {ours.seconds:6.2f} {theirs.seconds:6.2f} {ratio:6.2f} {most:6.2f} {ours.megabytes:5}  {verdict}", flush=True)


def against_lalrpop(scratch: Path, runs: int) -> None:
    ours, theirs = json_crates(scratch)
    report("clean debug build, JSON", clean_build(ours, runs), clean_build(theirs, runs), 0.5)
    ours, theirs = lua_crates(scratch)
    for name, profile in (("debug", ()), ("release", ("--release",))):
        # Both edits let `::` separate the fields of a table.
        lox = rebuild(ours / "src/lua.lox", lambda text: text.replace("',' | ';'", "',' | ';' | '::'"), runs, *profile)
        lalrpop = rebuild(theirs / "src/lua.lalrpop", lambda text: text.replace('";" => () }', '";" => (), "::" => () }'), runs, *profile)
        report(f"{name} rebuild after an edit, Lua", lox, lalrpop, 1)


def against_bison(scratch: Path, grammar: Path, yacc: Path, runs: int) -> None:
    run("cargo", "build", "-q", "--release", "-p", "lox-cli")
    lox = PROJECT / "target/release/lox"
    bison = min(run("bison", "-Wnone", "-Dlr.type=ielr", "-o", scratch / "parser.c", yacc) for _ in range(runs))
    report("lox check, against Bison", min(run(lox, "check", grammar) for _ in range(runs)), bison, 0.5)

    folder = crate(scratch / "big", LOX, {"src/big.lox": grammar.read_text(), "src/main.rs": ""})
    actions = subprocess.run([lox, "actions", "big.lox"], cwd=folder / "src", check=True, capture_output=True, text=True)
    main = f'fn main() {{ {READ_INPUT} println!("{{}}", Parser.parse(&input).is_ok()) }}'
    (folder / "src/main.rs").write_text(actions.stdout + main)
    # A new first token renumbers all the others.
    cost = rebuild(folder / "src/big.lox", lambda text: f"@lexer\nEDITED = 'edited'i\n{text}", runs)
    report("debug rebuild after an edit, against Bison", cost, bison, 5)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--big", nargs=2, type=Path, metavar=("LOX", "YACC"), help="one large grammar in both forms")
    options.add_argument("--runs", type=int, default=3)
    arguments = options.parse_args()
    print(f"{'CPU seconds':<48} {'lox':>6} {'peer':>6} {'ratio':>6} {'target':>6} {'MB':>5}")
    with tempfile.TemporaryDirectory() as scratch:
        against_lalrpop(Path(scratch), arguments.runs)
        if arguments.big:
            against_bison(Path(scratch), arguments.big[0].resolve(), arguments.big[1].resolve(), arguments.runs)


if __name__ == "__main__":
    main()
