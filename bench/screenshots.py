"""How many screenshots and photos are read exactly, how many wrongly, and how long the slowest takes."""

import collections
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from measure import Bench, duration, require

FIRST_SEED = 10_000  # the reader's weights are fitted on lower ones, and on other styles


def python_with_pillow() -> str | None:
    """Debian's packages serve its own Python, which need not be this one."""
    for python in (sys.executable, "/usr/bin/python3"):
        if Path(python).exists():
            if subprocess.run([python, "-c", "import PIL, numpy"], capture_output=True, check=False).returncode == 0:
                return python
    return None


def is_as_labelled(board: list[list[int]], label: dict[str, Any], any_naming: bool) -> bool:
    if label["board"] is None or list(map(len, board)) != list(map(len, label["board"])):
        return False
    ours, theirs = "".join(str(cell) for row in board for cell in row), "".join(label["board"])
    return ours == theirs or (any_naming and len(set(zip(ours, theirs))) == len(set(ours)) == len(set(theirs)))


def verdict(program: str | Path, folder: Path, label: dict[str, Any], with_corners: bool = False) -> str:
    """"right", "asked", "wrong" or "refused". It has asked only if one of the choices that it offers is right."""
    options = []
    if with_corners:
        options = ["--crop", ",".join(map(str, label["corners"])),
                   "--size", f"{len(label['board'])}x{len(label['board'][0])}"]

    def read(*more: str) -> dict[str, Any]:
        done = subprocess.run([program, "parse", folder / label["file"], *options, *more], capture_output=True,
                              check=False)
        require(done.returncode in (0, 2), f"{label['file']} exited with {done.returncode}")
        answer: dict[str, Any] = json.loads(done.stdout)
        return answer

    answer = read()
    if "board" in answer:
        return "right" if is_as_labelled(answer["board"], label, not label.get("polarity_clear")) else "wrong"
    choices = (read("--colours", reading["options"]["colours"]) for reading in answer.get("readings", []))
    return "asked" if any(is_as_labelled(choice.get("board", []), label, True) for choice in choices) else "refused"


def read_folder(bench: Bench, name: str, folder: Path, least_right: float, most_wrong: float,
                with_corners: bool = False) -> None:
    boards: collections.Counter[str] = collections.Counter()
    others: collections.Counter[str] = collections.Counter()
    slowest = 0.0
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        if with_corners and not label["board"]:
            continue
        start = time.perf_counter()
        found = verdict(bench.program, folder, label, with_corners)
        slowest = max(slowest, time.perf_counter() - start if found == "right" else 0)
        (boards if label["board"] else others)[found] += 1
    total = boards.total()
    bench.report(f"{total} {name}", ", ".join(f"{boards[key]} {key}" for key in ("right", "asked", "wrong", "refused")),
                 f"{least_right:.0%} right or asked, {most_wrong:.0%} wrong",
                 boards["right"] + boards["asked"] >= least_right * total and boards["wrong"] <= most_wrong * total)
    if others:
        bench.report(f"{others.total()} with no board", f"{others['wrong']} answered", "5%",
                     others["wrong"] <= 0.05 * others.total())
    bench.report("The slowest that was read", duration(slowest), "about 1 s", slowest < 1.2)


def screenshots(bench: Bench) -> None:
    real = Path(os.environ.get("LIGHTSOUT_CASES", bench.root.parent / "shared/cases")) / "screenshots"
    if real.is_dir():
        read_folder(bench, "real screenshots", real, 0.92, 0.02)
    else:
        bench.skip("Real screenshots", "LIGHTSOUT_CASES has no folder of them")

    python = python_with_pillow()
    if python is None:
        return bench.skip("Rendered pictures", "no Python has Pillow and NumPy")
    for kind, count in (("screenshots", 400), ("photos", 200)):
        bench.run([python, bench.root / "tests/cli/rendered_boards.py", bench.scratch / kind, str(FIRST_SEED),
                   str(count),
                   "measure", kind])
    read_folder(bench, "rendered screenshots", bench.scratch / "screenshots", 0.92, 0.02)
    read_folder(bench, "rendered photos", bench.scratch / "photos", 0.8, 0.03)
    read_folder(bench, "rendered photos, with corners and size", bench.scratch / "photos", 0.98, 0.02, True)


SUITES = {"screenshots": screenshots}
