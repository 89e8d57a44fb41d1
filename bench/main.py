"""Runs the suites named on the command line, or all, and prints one Markdown table. scripts/bench starts this."""

import importlib
import json
import os
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import BASELINE_FLAGS, Bench

# A module of this folder offers its suites as a table named SUITES.
SUITES: dict[str, Callable[[Bench], None]] = {
    name: suite for path in sorted(Path(__file__).parent.glob("*.py")) if path.stem != "main"
    for name, suite in getattr(importlib.import_module(path.stem), "SUITES", {}).items()
}
ONLY_BY_NAME = {"beside-older", "ranks", "top"}  # they need another build or MPI, or take several minutes


def describe(bench: Bench) -> None:
    models = [line.split(":")[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
              if line.startswith("model name")]
    commands = json.loads((bench.root / "build/compile_commands.json").read_text())
    command = next(entry["command"] for entry in commands if entry["file"].endswith("dispatch.cpp"))
    compiler, *flags = shlex.split(command)
    print(f"Processor: {models[0] if models else 'unknown'}, {os.cpu_count()} cores; "
          f"instruction set in use: {bench.run([bench.timers, 'simd']).output.strip()}")
    print(f"Compiler: {bench.run([compiler, '--version']).output.splitlines()[0]}")
    print(f"Flags: {' '.join(flag for flag in flags if flag.startswith(('-O', '-m', '-f', '-std')))}; "
          f"the baseline's: {' '.join(BASELINE_FLAGS)}\n")
    print("| Work | Measured | Target | |\n|---|---|---|---|", flush=True)


def main(names: list[str]) -> int:
    if not set(names) <= SUITES.keys():
        print(f"usage: scripts/bench [{' | '.join(SUITES)}]...", file=sys.stderr)
        return 2
    root = Path(__file__).resolve().parent.parent
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(root, Path(scratch), root / "build/lightsout", root / "build/bench/lightsout_timers", None)
        bench.baseline = bench.build_baseline("fewest")
        describe(bench)
        for name in names or [name for name in SUITES if name not in ONLY_BY_NAME]:
            SUITES[name](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
