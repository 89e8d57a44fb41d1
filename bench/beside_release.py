"""Every row of the suites that release 1.0.0 had, timed in turn with that release."""

import dataclasses
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import levels
import proofs
import suites
from measure import Bench, Command, Run, duration

RELEASED_SUITES = [suites.judges, suites.peers, suites.huge, suites.family, proofs.baseline, proofs.structured,
                   proofs.threads, levels.audit, levels.generate, levels.analyze]
NOISE = 0.03  # a ratio this near to 1 changes sides from one run of the suite to the next
SECONDS_A_ROW = 10


def take_turns(bench: Bench, work: str, seconds_of: Callable[[Path], float], ours: Path, theirs: Path) -> None:
    times: dict[Path, list[float]] = {ours: [], theirs: []}
    end = time.monotonic() + SECONDS_A_ROW
    while len(times[ours]) < 9 or time.monotonic() < end:
        for side in sorted(times, reverse=len(times[ours]) % 2 == 1):  # each goes first in turn
            times[side].append(seconds_of(side))
    # The machine's speed changes from second to second, so a run is set against its neighbour, which met the same.
    ratio = statistics.median(a / b for a, b in zip(times[ours], times[theirs]))
    bench.report(work, f"{duration(statistics.median(times[ours]))}: {ratio:.2f}x the release's time over "
                 f"{len(times[ours])} pairs; {min(times[ours]) / min(times[theirs]):.2f}x by best times",
                 "no slower", ratio <= 1 + NOISE)


@dataclasses.dataclass(kw_only=True)
class Shadow(Bench):
    """Runs a suite as usual, but reports each of its commands and timers beside the release, and nothing else."""

    plain: Bench
    release: Path
    release_timers: Path
    seen: set[str] = dataclasses.field(default_factory=set)

    def run(self, command: Command, stdin: Path | None = None, status: int = 0, address_space_mb: int = 0) -> Run:
        inputs = [word for word in [*command[1:], stdin] if isinstance(word, Path) and word.exists()]
        work = " ".join(word.name if isinstance(word, Path) else word for word in command[1:])
        work = f"`{work}`" + (f", on {inputs[0].stat().st_size:,} bytes" if inputs else "")
        if command[0] == self.program and command[1] != "verify" and work not in self.seen:
            self.seen.add(work)
            self.compare(work, command[1:], stdin, status)
        return super().run(command, stdin, status, address_space_mb)

    def compare(self, work: str, arguments: Command, stdin: Path | None, status: int) -> None:
        with open(stdin or "/dev/null", "rb") as source:
            if subprocess.run([self.release, *arguments], stdin=source, capture_output=True).returncode != status:
                return  # the release lacks a flag or a rule
        take_turns(self.plain, work, lambda program: self.plain.run([program, *arguments], stdin, status).seconds,
                   self.program, self.release)

    def in_process(self, work: str, timer: str, peer: str, factor: int) -> None:
        take_turns(self.plain, work, lambda timers: float(self.plain.run([timers, timer, "alone"]).output),
                   self.timers, self.release_timers)

    def report(self, work: str, figures: str, target: str = "", met: bool = True) -> None:
        pass


def build_release_timers(bench: Bench, build: Path) -> Path:
    """Our timers on the release's library. Its own cannot leave out the peers, which take up to a minute a run."""
    timers = bench.scratch / "release_timers"
    subprocess.run(["g++", "-std=c++20", "-O3", "-DNDEBUG", "-I", build.parent / "include", "-I", build.parent / "src",
                    bench.root / "bench/timers.cpp", bench.root / "bench/peers.cpp", build / "src/liblightsout_core.a",
                    "-lm4ri", "-lcryptominisat5", "-pthread", "-o", timers], check=True)
    return timers


def npm_packages(bench: Bench, release_root: Path) -> None:
    if not all((root / "npm/dist").is_dir() for root in (bench.root, release_root)):
        return bench.skip(suites.NPM_WORK, "run `scripts/package npm` in both checkouts first")
    take_turns(bench, suites.NPM_WORK, lambda root: float(suites.npm_solve(bench, root)["seconds"]),
               bench.root, release_root)


def beside_release(bench: Bench) -> None:
    if "LIGHTSOUT_RELEASE" not in os.environ:
        return bench.skip("Beside the release", "LIGHTSOUT_RELEASE names no program of release 1.0.0")
    release = Path(os.environ["LIGHTSOUT_RELEASE"]).resolve()
    # A program starts more slowly from the file that the linker wrote than from a copy, so both are copied.
    ours, theirs = (Path(shutil.copy(program, bench.scratch / name))
                    for program, name in ((bench.program, "ours"), (release, "theirs")))
    shadow = Shadow(bench.root, bench.scratch, ours, bench.timers, bench.baseline, plain=bench, release=theirs,
                    release_timers=build_release_timers(bench, release.parent))
    for suite in RELEASED_SUITES:
        suite(shadow)
    npm_packages(bench, release.parent.parent)


SUITES = {"beside-release": beside_release}
