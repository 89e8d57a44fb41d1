"""A few jobs of each kind of user, timed in turn with the older build that LIGHTSOUT_OLDER names."""

import os
import statistics
from pathlib import Path

from measure import Bench, Command, duration, require


def take_turns(bench: Bench, older: Path, work: str, arguments: Command, limit: float, stdin: Path | None) -> None:
    pairs = [[bench.run([program, *arguments], stdin) for program in (bench.program, older)] for _ in range(3)]
    require(pairs[0][0].output == pairs[0][1].output, f"{work}: the two builds differ")
    # The machine's speed changes from second to second, so a run is set against its neighbour, which met the same.
    ratio = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
    bench.report(work, f"{duration(min(ours.seconds for ours, _ in pairs))}: {ratio:.2f}x the older build's time",
                 f"at most {limit}x", ratio <= limit)


def beside_older(bench: Bench) -> None:
    if "LIGHTSOUT_OLDER" not in os.environ:
        return bench.skip("Beside an older build", "LIGHTSOUT_OLDER names no program")

    def made(name: str, *arguments: str) -> Path:
        return bench.write(name, bench.run([bench.program, *arguments, "--seed", "1"]).output)

    def job(work: str, *arguments: str | Path, limit: float = 1.2, stdin: Path | None = None) -> None:
        take_turns(bench, Path(os.environ["LIGHTSOUT_OLDER"]), work, list(arguments), limit, stdin)

    job("One small board", "solve", "--count", "--board", "100/010/001")
    job("The judge's 4x4 boards", "judge", "nbut1264", stdin=made("4.txt", "judge", "nbut1264", "--generate", "500000"))
    job("A pack as text", "solve", "--count", made("5.txt", "generate", "--size", "5", "--number", "200000"))
    pack = made("5.jsonl", "generate", "--size", "5", "--number", "200000", "--json")
    job("A pack as JSON", "solve", "--count", pack)
    job("Checking a pack", "check", pack)
    job("Generating levels", "generate", "--size", "19", "--par", "150", "--number", "50", "--seed", "1")
    job("A table of nullities", "analyze", "--size", "1..8000")
    job("A huge board", "solve", "--size", "30000", "--fill", "on", "--count", limit=1.1)
    job("Enumeration", "solve", "--count", made("39.txt", "generate", "--size", "39", "--number", "50"), limit=1.1)
    job("The join", "solve", "--count", made("79.txt", "generate", "--size", "79"), limit=1.1)
    job("Three states", "solve", "--count", "--states", "3",
        made("41.txt", "generate", "--size", "41", "--states", "3"))
    job("A narrow wiring", "solve", "--count", "--size", "18", "--fill", "on", "--pattern", "king", "--wrap", "both")
    job("A large torus", "solve", "--count", "--size", "701", "--fill", "on", "--wrap", "both")
    job("Lit cells only", "solve", "--count", "--press", "lit",
        made("6.txt", "generate", "--size", "6", "--number", "100"))


SUITES = {"beside-older": beside_older}
