#!/usr/bin/env python3
"""Compares the Lua example with `luac5.4 -p`, on Lua files whole and with random lines removed.

    apt-get install lua5.4 lua-penlight luarocks
    cargo build --example lua
    scripts/compare-lua.py target/debug/examples/lua

It prints each input on which the two disagree, and then exits with 1.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

PACKAGES = ["lua-penlight", "luarocks"]

# What luac checks beyond syntax. It stops at such a fault, so it has no verdict on the rest.
BEYOND_SYNTAX = re.compile(
    rb"no visible label|label '\w+' already defined|jumps into the scope|break outside"
    rb"|outside a vararg function|assign to const variable|multiple to-be-closed"
    rb"|too many|stack overflow|control structure too long"
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("example", type=Path, help="the built example")
    parser.add_argument("files", type=Path, nargs="*", help=f"by default, those of {PACKAGES}")
    parser.add_argument("--variants", type=int, default=20, help="damaged copies of each file")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng = random.Random(arguments.seed)
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "input.lua")
        for path in arguments.files or packaged_files():
            for removed, text in variants(path.read_bytes(), arguments.variants, rng):
                scratch.write_bytes(text)
                verdict = compare(arguments.example, scratch)
                tally[verdict] += 1
                if verdict == "disagree":
                    print(f"disagree: {path} without lines {removed}")
    print(", ".join(f"{verdict}: {count}" for verdict, count in sorted(tally.items())))
    return 1 if tally["disagree"] or not tally else 0


def packaged_files() -> list[Path]:
    listing = subprocess.check_output(["dpkg", "--listfiles", *PACKAGES], text=True)
    return sorted({Path(line).resolve() for line in listing.splitlines() if line.endswith(".lua")})


def variants(text: bytes, count: int, rng: random.Random) -> Iterator[tuple[list[int], bytes]]:
    """Yields the text whole and then damaged, each with the numbers of the lines that it lacks."""
    yield [], text
    lines = dict(enumerate(text.splitlines(keepends=True), start=1))
    for _ in range(count):
        removed = sorted(rng.sample(list(lines), min(len(lines), rng.randint(1, 3))))
        yield removed, b"".join(line for number, line in lines.items() if number not in removed)


def compare(example: Path, path: Path) -> str:
    ours = subprocess.run([example, path], capture_output=True, check=False)
    theirs = subprocess.run(["luac5.4", "-p", path], capture_output=True, check=False)
    if ours.returncode == theirs.returncode:
        return "both accept" if ours.returncode == 0 else "both refuse"
    if ours.returncode == 0 and BEYOND_SYNTAX.search(theirs.stderr):
        return "beyond syntax"
    return "disagree"


if __name__ == "__main__":
    sys.exit(main())
