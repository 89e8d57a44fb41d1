"""Every command of the suites that release 1.0.0 had, timed in turn with that release."""

import dataclasses
import os
import shutil
import subprocess
from pathlib import Path

import levels
import proofs
import suites
from measure import Bench, Command, Run, duration

RELEASED_SUITES = [suites.judges, suites.huge, suites.family, proofs.baseline, proofs.structured, proofs.threads,
                   levels.audit, levels.generate, levels.analyze]
NOISE = 0.03  # a ratio this near to 1 changes sides from one run of the suite to the next
SECONDS_A_COMMAND = 3


@dataclasses.dataclass
class Shadow(Bench):
    """Runs a suite as usual, but reports each of its commands beside the release, and nothing else."""

    release: Path = Path()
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
        times: dict[Path, list[float]] = {self.program: [], self.release: []}
        while len(times[self.program]) < 5 or sum(times[self.program]) < SECONDS_A_COMMAND:
            for program in sorted(times, reverse=len(times[self.program]) % 2 == 1):  # each goes first in turn
                times[program].append(super().run([program, *arguments], stdin, status).seconds)
        ours, theirs = min(times[self.program]), min(times[self.release])  # noise only ever adds time
        super().report(work, f"{duration(ours)}: {ours / theirs:.2f}x the release's time", "no slower",
                       ours <= (1 + NOISE) * theirs)

    def report(self, work: str, figures: str, target: str = "", met: bool = True) -> None:
        pass


def beside_release(bench: Bench) -> None:
    if "LIGHTSOUT_RELEASE" not in os.environ:
        return bench.skip("Beside the release", "LIGHTSOUT_RELEASE names no program of release 1.0.0")
    # A program starts more slowly from the file that the linker wrote than from a copy, so both are copied.
    ours, theirs = (Path(shutil.copy(program, bench.scratch / name))
                    for program, name in ((bench.program, "ours"), (Path(os.environ["LIGHTSOUT_RELEASE"]), "theirs")))
    shadow = Shadow(bench.root, bench.scratch, ours, bench.timers, bench.baseline, release=theirs)
    for suite in RELEASED_SUITES:
        suite(shadow)
    bench.missed += shadow.missed


SUITES = {"beside-release": beside_release}
