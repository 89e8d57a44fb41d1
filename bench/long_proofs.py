"""Checkpoints, ranks, and the longest proof."""

import random
from pathlib import Path

import boards
from measure import Bench, Command, duration, require
from proofs import prove


def random_79(bench: Bench) -> Path:
    return bench.write("79.txt", boards.text(boards.solvable(79, 79, random.Random(6)), 79))


def checkpoint(bench: Bench) -> None:
    fresh: Command = ["sh", "-c", 'rm -f "$0"; exec "$@" --checkpoint "$0"', bench.scratch / "proof"]
    board = random_79(bench)
    one = prove(bench, "--threads", "1")
    ours, plain = bench.race([*fresh, *one], one, board, repeats=15)
    require(ours.output == plain.output, "a checkpoint")
    share = ours.seconds / plain.seconds - 1
    bench.report("`--checkpoint`, random 79x79 on one thread", f"{duration(ours.seconds)}; without it "
                 f"{duration(plain.seconds)}: {share:+.1%}", "under 3%", share < 0.03)


def ranks(bench: Bench) -> None:
    """On a proof that is long beside the starting of MPI."""
    script = bench.root / "scripts/mpi"
    bench.run([script, "1", "--version"])
    arguments: Command = [*prove(bench, "--threads", "1", "--size", "123", "--fill", "on")[1:]]
    two, one = bench.race([script, "2", *arguments], [script, "1", *arguments], repeats=3)
    require(one.output == two.output == "6809\n", "two ranks against one")
    ratio = one.seconds / two.seconds
    bench.report("Two one-thread ranks against one, all-on 123x123",
                 f"{duration(two.seconds)}; one rank {duration(one.seconds)}: {ratio:.2f}x", "1.8x", ratio >= 1.8)


def top(bench: Bench) -> None:
    board = bench.write("123.txt", boards.text(boards.solvable(123, 123, random.Random(7)), 123))
    run = bench.run(prove(bench, "--max-memory", "8G"), board)
    bench.report("Random 123x123 (nullity 80)", f"{duration(run.seconds)}, {run.megabytes:.0f} MB",
                 "proven in 30 minutes and 8 GB", run.seconds < 1800 and run.megabytes < 8192)


SUITES = {"checkpoint": checkpoint, "ranks": ranks, "top": top}
