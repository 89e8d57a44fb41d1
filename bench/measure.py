"""Running, timing and reporting, for all the suites."""

import json
import os
import shlex
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = list[str | Path]
BASELINE_FLAGS = ["-std=c++20", "-O3", "-march=native", "-mprefer-vector-width=512"]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


@dataclass
class Bench:
    root: Path
    scratch: Path
    program: Path
    timers: Path
    baseline: Path | None
    missed: int = 0

    def run(self, command: Command, stdin: Path | None = None, status: int = 0, address_space_mb: int = 0) -> Run:
        """Runs a whole process once, with its output going to a file."""
        output, usage = self.scratch / "output", self.scratch / "usage"
        if address_space_mb:
            command = ["prlimit", f"--as={address_space_mb << 20}", *command]
        with open(stdin or "/dev/null", "rb") as source, open(output, "wb") as sink:
            start = time.perf_counter()
            done = subprocess.run(["/usr/bin/time", "-q", "-f", "%M", "-o", usage, *command],
                                  stdin=source, stdout=sink, stderr=subprocess.PIPE, check=False)
            seconds = time.perf_counter() - start
        require(done.returncode == status,
                f"{shlex.join(map(str, command))} exited with {done.returncode}: {done.stderr.decode()}")
        return Run(seconds, int(usage.read_text()) / 1024, output.read_text())

    def race(self, ours: Command, peer: Command, stdin: Path | None = None, repeats: int = 5) -> tuple[Run, Run]:
        """Takes turns, so that both meet the same noise, and gives the median run of each."""
        runs = [(self.run(ours, stdin), self.run(peer, stdin)) for _ in range(repeats)]
        return median([pair[0] for pair in runs]), median([pair[1] for pair in runs])

    def build_baseline(self, name: str) -> Path | None:
        """Compiles one of the prototypes that lie beside the source that LIGHTSOUT_BASELINE names."""
        fewest = Path(os.environ.get("LIGHTSOUT_BASELINE", self.root.parent / "shared/baseline/fewest.cpp"))
        source = fewest if name == "fewest" else fewest.parent / f"{name}.cpp"
        if not source.is_file():
            return None
        subprocess.run(["g++", *BASELINE_FLAGS, "-w", source, "-o", self.scratch / source.stem], check=True)
        return self.scratch / source.stem

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def report(self, work: str, figures: str, target: str = "", met: bool = True) -> None:
        self.missed += not met
        print(f"| {work} | {figures} | {target} | {'' if not target else 'met' if met else 'MISSED'} |", flush=True)

    def at_most(self, work: str, ours: float, peer: str, theirs: float, limit: float) -> None:
        self.report(work, f"{duration(ours)}; {peer} {duration(theirs)}: {ours / theirs:.2g}x its time",
                    f"at most {limit:.2g}x", ours <= limit * theirs)

    def in_process(self, work: str, timer: str, peer: str, factor: int) -> None:
        times: dict[str, Any] = json.loads(self.run([self.timers, timer]).output)
        ratio = times["peer"] / times["ours"]
        over = "" if times["peer_finished"] else "over "
        self.report(work, f"{duration(times['ours'])}; {peer} {over}{duration(times['peer'])}: "
                    f"{over}{float(f'{ratio:.2g}'):,.0f}x faster", f"{factor:,}x", ratio >= factor)

    def skip(self, work: str, reason: str) -> None:
        self.report(work, f"skipped: {reason}")


def median(runs: list[Run]) -> Run:
    middle = statistics.median_low(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == middle)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(f"wrong answer or failed run: {message}")
