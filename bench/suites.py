"""Speed and memory of `solve` and `judge`."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import boards
from measure import Bench, Command, duration, median, require

WORD_COUNT: Command = ["env", "LC_ALL=C", "wc", "-w"]


def judges(bench: Bench) -> None:
    rng = random.Random(1)
    numbers = [rng.getrandbits(16) for _ in range(1_000_000)]
    words = [f"{row:04b}\n".replace("0", "#").replace("1", "*") for row in range(16)]
    small = bench.write("4x4.txt", "".join("".join(words[n >> s & 15] for s in (0, 4, 8, 12)) + "\n" for n in numbers))
    ours, peer = bench.race([bench.program, "judge", "nbut1264"], WORD_COUNT, small)
    distance = boards.four_by_four_distances()
    expected = [str(min(distance[n], distance[n ^ 0xffff])) if n in distance else "Sorry,I can not help you ..> <.."
                for n in numbers]
    require(ours.output.splitlines() == expected, "nbut1264")
    bench.at_most("`judge`, 1,000,000 4x4 boards", ours.seconds, "`wc -w`", peer.seconds, 2)

    cases = [boards.text(boards.solvable(16, 16, rng), 16) for _ in range(100_000)]
    ours, peer = bench.race([bench.program, "judge", "lexue"], WORD_COUNT, bench.write("16x16.txt", "".join(cases)))
    counts = ours.output.split()
    require(len(counts) == len(cases) and "-1" not in counts, "lexue")
    for index in range(0, len(cases), 1000) if bench.baseline else ():
        theirs = bench.run([str(bench.baseline), "full"], bench.write("one.txt", cases[index]))
        require(theirs.output.strip() == counts[index], f"lexue case {index}")
    bench.at_most("`judge`, 100,000 16x16 boards", ours.seconds, "`wc -w`", peer.seconds, 2)

    one = bench.run([bench.program, "judge", "lexue"], bench.write("one.txt", cases[0]), address_space_mb=64)
    require(one.output.strip() == counts[0], "lexue under its limits")
    bench.report("`judge lexue`, one 16x16 board in 64 MB of address space", duration(one.seconds), "1 s",
                 one.seconds < 1)


def peers(bench: Bench) -> None:
    bench.in_process("One 16x16 board, in process", "textbook", "all top rows, cell by cell,", 10_000)
    bench.in_process("Proven fewest, random 19x19, in process", "sat", "CryptoMiniSat", 10_000)
    bench.in_process("Any solution, random 10,000 x 10,000, in process", "chase", "chasing plus M4RI", 10)
    bench.in_process("Any solution, random 200x200 torus, in process", "torus", "M4RI on the full matrix", 100)


def pbm_rows(path: Path, side: int) -> Iterator[int]:
    with open(path, "rb") as file:
        file.seek(-side * side // 8, 2)
        for _ in range(side):
            yield int.from_bytes(file.read(side // 8), "big")


def huge(bench: Bench) -> None:
    side = 40_000
    board, presses, copy = (bench.scratch / name for name in ("board.pbm", "presses.pbm", "copy.pbm"))
    with open(board, "wb") as file:
        file.write(f"P4\n{side} {side}\n".encode())
        file.writelines(row.to_bytes(side // 8, "big") for row in boards.solvable(side, side, random.Random(2)))
    runs = []
    for _ in range(7):
        # Both write a new file: replacing one costs whichever program does it the freeing of 200 MB.
        copy.unlink(missing_ok=True)
        copied = bench.run(["dd", f"if={board}", f"of={copy}", "bs=1M"])
        presses.unlink(missing_ok=True)
        runs.append((bench.run([bench.program, "solve", board, "--any", "--output", presses]), copied))
    ours, peer = median([run[0] for run in runs]), median([run[1] for run in runs])
    require(all(a == b for a, b in zip(boards.lit_by(pbm_rows(presses, side), side), pbm_rows(board, side))), "PBM")
    bench.at_most("40,000 x 40,000 PBM to a PBM of presses, `--any`", ours.seconds, "`dd bs=1M`", peer.seconds, 4)
    share = ours.megabytes * 2**20 / board.stat().st_size
    bench.report("Its peak memory", f"{ours.megabytes:.0f} MB: {share:.2f}x the file", "under 2.5x", share < 2.5)
    for path in (board, presses, copy):
        path.unlink()

    for size in (100_000, 40_000):
        run = bench.run([bench.program, "solve", "--size", str(size), "--fill", "on", "--count", "--threads", "1"],
                        address_space_mb=256)
        bench.report(f"All-on {size:,} x {size:,}, `--count --threads 1`",
                     f"{duration(run.seconds)}, {run.megabytes:.0f} MB; {run.output.strip()} presses",
                     "proven in 256 MB", run.output.strip().isdigit())


def family(bench: Bench) -> None:
    kinds: dict[str, dict[str, Any]] = {"torus": {"wrap": "both"}, "king": {"pattern": "king"}, "1% holes": {},
                                        "three states": {"states": 3}}
    for name, rules in kinds.items():
        pattern = boards.KING if name == "king" else boards.PLUS
        states, runs = rules.get("states", 2), []
        for side in (316, 1000):
            rng = random.Random(side)
            dark = [[None if name == "1% holes" and rng.random() < 0.01 else 0 for _ in range(side)]
                    for _ in range(side)]
            presses = [[0 if cell is None else rng.randrange(states) for cell in row] for row in dark]
            board = boards.pressed(dark, presses, pattern, "wrap" in rules, states)
            path = bench.write("board.json", json.dumps({"board": board, **rules}))
            runs.append(median([bench.run([bench.program, "solve", path, "--any", "--json"]) for _ in range(3)]))
            found = json.loads(runs[-1].output)["presses"]
            require(boards.pressed(board, found, pattern, "wrap" in rules, states) == dark, name)
        small, large = runs
        bench.report(f"1000x1000, {name}, `--any`",
                     f"{duration(large.seconds)}, {large.megabytes:.0f} MB; at a tenth of the cells "
                     f"{duration(small.seconds)}, {small.megabytes:.0f} MB",
                     "seconds, under 1 GB, at most 20x",
                     large.seconds < min(10, 20 * small.seconds) and large.megabytes < 1024)


NPM_WORK = "The npm package, random 39x39"


def npm_board() -> str:
    return boards.text(boards.solvable(39, 39, random.Random(3)), 39)


def npm_solve(bench: Bench, root: Path) -> Any:
    """The seconds, count and status that the package of this checkout gives."""
    return json.loads(bench.run(["node", root / "bench/npm_solve.mjs", bench.write("one.txt", npm_board())]).output)


def library(bench: Bench) -> None:
    if not any((bench.root / "dist").glob("*.tgz")):
        return bench.skip(NPM_WORK, "run `scripts/package` first")
    repeats = 200
    many = bench.write("many.txt", npm_board() * repeats)
    native = median([bench.run([bench.program, "solve", many, "--count", "--threads", "1"]) for _ in range(3)])
    timed = npm_solve(bench, bench.root)
    require(timed["status"] == "optimal" and str(timed["count"]) == native.output.split()[0], NPM_WORK)
    bench.at_most(NPM_WORK, timed["seconds"], "native, one thread,", native.seconds / repeats, 5)


SUITES = {"judges": judges, "peers": peers, "huge": huge, "family": family, "library": library}
