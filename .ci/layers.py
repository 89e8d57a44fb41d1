"""Holds the includes under src/ and python/ to the layers that docs/development.md describes."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORE = ["messages", "simd", "runtime", "algebra", "model", "search", "reduce", "sparse", "sequence", "solve",
        "levels", "recheck"]
IO = ["io", "screenshot", "formats", "draw", "judge", "app"]

# A folder may use itself and those before it, but for these.
MAY_USE = {folder: set((CORE + IO)[:place + 1]) for place, folder in enumerate(CORE + IO)}
MAY_USE["search"] -= {"model"}
MAY_USE["recheck"] = {"messages", "runtime", "model", "recheck"}
MAY_USE["io"] = {"messages", "simd", "runtime", "io"}
for folder in ("screenshot", "formats", "draw"):
    MAY_USE[folder] -= {"search", "reduce", "sparse", "sequence", "solve", "levels", "recheck"}
MAY_USE |= {front: {"messages", "model", *IO, front} for front in ("cli", "capi", "python")}
MAY_USE["mpi"] = MAY_USE["cli"] | {"runtime", "search", "solve", "mpi"}

KNOW_NO_PUZZLE = {"messages", "simd", "runtime", "algebra", "search"}
PUZZLE_HEADERS = {f"lightsout/{name}.hpp" for name in ("puzzle", "solver", "verify", "levels")}


def faults(folder: str, line: str) -> Iterator[str]:
    if folder in CORE and re.search(r'"[^"]*(?<![\w-])--(?!help)[a-z][^"]*"', line):
        yield "the core names no flag"
    if folder in CORE and re.match(r"#include <(fmt|nlohmann|CLI)/", line):
        yield "the core needs only the standard library"
    if include := re.match(r'#include "((\w+)/[^"]+)"', line):
        header, used = include.groups()
        if header in PUZZLE_HEADERS and folder in KNOW_NO_PUZZLE:
            yield f"{folder}/ knows no puzzle"
        elif used != "lightsout" and used not in MAY_USE[folder]:
            yield f"{folder}/ may not use {used}/"


def main() -> int:
    folders = [*(path for path in (ROOT / "src").iterdir() if path.is_dir()), ROOT / "python"]
    found = [f"{path.relative_to(ROOT)}:{number}: {fault}: {line.strip()}"
             for folder in folders for path in sorted(folder.rglob("*.[ch]pp"))
             for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
             for fault in faults(folder.name, line)]
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
