"""Files of boards under one sparse wiring, and scrambled grids, beside the trials and the decoders of quantum codes."""

import json
import os
import random
import subprocess
from pathlib import Path

import sparse_wirings as wirings
from measure import Bench, Command, duration, require


def beside_peer(bench: Bench, work: str, each: float, costs: list[int], peer: str, files: list[Path]) -> None:
    python = os.environ.get("LIGHTSOUT_DECODERS_PYTHON")
    if python is None:
        return bench.skip(f"{work}, beside {peer}", "LIGHTSOUT_DECODERS_PYTHON names no Python")
    try:
        done = subprocess.run([python, Path(__file__).with_name("decoders.py"), peer, *files, "5"], capture_output=True,
                              timeout=60, check=False)
    except subprocess.TimeoutExpired:
        return bench.report(f"{work}, a board", f"{duration(each)}; {peer} does not finish in a minute")
    if done.returncode != 0:
        return bench.skip(f"{work}, beside {peer}", done.stderr.decode().strip().splitlines()[-1])
    theirs = json.loads(done.stdout)
    # Tesseract merges buttons that move the same lights, which can only lower its cost.
    require(all(ours >= other for ours, other in zip(costs, theirs["costs"])), f"{work} beside {peer}")
    bench.at_most(f"{work}, a board", each, peer, theirs["seconds"], 0.8 if peer == "pymatching" else 0.3)


def decode_file(bench: Bench, work: str, wiring: wirings.Wiring, count: int, trial: Path | None, peer: str) -> None:
    rng = random.Random(work)
    boards, scrambles = zip(*(wiring.scramble(rng) for _ in range(count)))
    lines = ["".join("01"[light in lit] for light in range(wiring.lights)) + "\n" for lit in map(set, boards)]
    rules, file = bench.write("rules.json", wiring.rules()), bench.write("boards.txt", "".join(lines))
    solve: Command = [bench.program, "solve", "--threads", "1", "--rules", rules]
    ours = min((bench.run([*solve, "--count", file]) for _ in range(3)), key=lambda run: run.seconds)
    costs = list(map(int, ours.output.split()))
    require(len(costs) == count and all(cost <= most for cost, most in zip(costs, scrambles)), work)
    few = bench.run([*solve, "--json", bench.write("few.txt", "".join(lines[:5]))])
    for lit, result in zip(boards, map(json.loads, few.output.splitlines())):
        require(wiring.lit_by([button for button, times in enumerate(result["presses"]) if times]) == lit, work)

    if trial is not None:
        rows = [[wiring.lights, len(wiring.buttons), count], *([cost, len(lights), *lights] for lights, cost
                in zip(wiring.buttons, wiring.costs)), *([len(lit), *lit] for lit in boards)]
        plain = bench.write("trial.txt", "".join(" ".join(map(str, row)) + "\n" for row in rows))
        theirs = bench.run([trial, plain, "x", "0", "60", "600"])
        bench.at_most(f"{work}, {count:,} boards", ours.seconds, f"`{trial.name}`", theirs.seconds, 2)
    preparing = min(bench.run([*solve, "--count", "--fill", "off"]).seconds for _ in range(3))
    beside_peer(bench, work, (ours.seconds - preparing) / count, costs, peer, [rules, file])


def matching(bench: Bench) -> None:
    rng = random.Random(1)
    trial = bench.build_baseline("sparse/blossom")
    for work, wiring, count in (
            ("Surface code 21 at 5%", wirings.wiring_of(wirings.surface(21), 0.05, rng), 20_000),
            ("Surface code 51 at 5%", wirings.wiring_of(wirings.surface(51), 0.05, rng), 3_000),
            ("Toric code 21 at 10%", wirings.wiring_of(wirings.toric(21), 0.1, rng), 3_000),
            ("Random graph of 2,000 with costs", wirings.wiring_of(wirings.random_graph(2000, rng), 0.05, rng, True),
             500)):
        decode_file(bench, work, wiring, count, trial, "pymatching")


def cuts(bench: Bench) -> None:
    rng = random.Random(2)
    trial = bench.build_baseline("sparse/cuts")
    for distance, count in ((11, 10_000), (21, 2_000), (31, 400), (41, 200)):
        wiring = wirings.wiring_of(wirings.colour(distance), 0.05, rng)
        decode_file(bench, f"Colour code {distance} at 5%", wiring, count, trial, "tesseract")
    decode_file(bench, "Bicycle code 144 at 6%", wirings.wiring_of(wirings.bicycle(), 0.06, rng), 1_000, trial,
                "tesseract")
    cases = Path(os.environ.get("LIGHTSOUT_CASES", bench.root.parent / "shared/cases"))
    for path in sorted(cases.glob("circuits/*.json")):
        count = 100 if path.stat().st_size > 300_000 else 2_000
        decode_file(bench, f"Circuit {path.stem}", wirings.circuit(path), count, trial, "tesseract")


def scrambles(bench: Bench) -> None:
    rng = random.Random(3)
    for side, chance, wrap in ((123, 0.1, False), (159, 0.05, False), (239, 0.05, False), (319, 0.05, False),
                               (33, 0.1, True), (96, 0.05, True)):
        pressed = [cell for cell in range(side * side) if rng.random() < chance]
        lit: set[tuple[int, int]] = set()
        for row, column in (divmod(cell, side) for cell in pressed):
            for y, x in ((row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                lit ^= {(y % side, x % side) if wrap else (y, x)}
        board = "".join("".join("01"[(y, x) in lit] for x in range(side)) + "\n" for y in range(side))
        done = bench.run([bench.program, "solve", "--count", "--threads", "1", "--wrap", "both" if wrap else "none",
                          bench.write("scrambled.txt", board)])
        require(int(done.output) <= len(pressed), f"the scrambled board of side {side}")
        bench.report(f"{'Torus' if wrap else 'Board'} of side {side}, {chance:.0%} pressed", duration(done.seconds),
                     "0.5 s",
                     done.seconds < 0.5)


SUITES = {"matching": matching, "cuts": cuts, "scrambles": scrambles}
