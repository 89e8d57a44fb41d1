"""The Python module beside the C++ call. Run as a script, in the Python that has the module, it times that side."""

import importlib
import json
import statistics
import timeit
from pathlib import Path
from typing import Any

from measure import Bench, duration


def python(bench: Bench) -> None:
    interpreter = bench.root / "build-python/tools/bin/python"
    wheels = sorted((bench.root / "dist").glob("*.whl"))
    if not wheels or not interpreter.exists():
        return bench.skip("The Python module", "run `scripts/package python` first")
    folder = bench.scratch / "wheel"
    bench.run([interpreter, "-m", "zipfile", "--extract", wheels[-1], folder])
    times = json.loads(bench.run(["env", f"PYTHONPATH={folder}", interpreter, "-B", Path(__file__)]).output)
    native = float(bench.run([bench.timers, "large"]).output)
    bench.at_most("Python, a 1000x1000 array", times["large"], "the C++ call", native, 2)
    bench.report("Python, a 5x5 board", duration(times["small"]), "at most 20 µs", times["small"] <= 20e-6)
    bench.at_most("Python, 100,000 5x5 boards in a batch", times["batch"], "a loop over `solve`", times["loop"], 0.1)


def main() -> None:
    lightsout, numpy = importlib.import_module("lightsout"), importlib.import_module("numpy")
    large = numpy.random.default_rng(1).integers(2, size=(1000, 1000), dtype=numpy.uint8)
    small = [[1] * 5] * 5
    assert lightsout.solve(small).count == 15 and lightsout.verify(large, lightsout.solve(large).presses).valid
    boards = numpy.random.default_rng(2).integers(2, size=(100_000, 5, 5), dtype=numpy.uint8)
    solver = lightsout.Solver(size=5)
    results: list[Any] = []
    loop = timeit.timeit(lambda: results.extend(lightsout.solve(board).count for board in boards), number=1)
    assert solver.solve_many(boards).count.tolist() == [-1 if count is None else count for count in results]
    print(json.dumps({"large": statistics.median(timeit.repeat(lambda: lightsout.solve(large), number=1, repeat=51)),
                      "batch": min(timeit.repeat(lambda: solver.solve_many(boards, threads=1), number=1)), "loop": loop,
                      "small": min(timeit.repeat(lambda: lightsout.solve(small), number=2000)) / 2000}))


SUITES = {"python": python}

if __name__ == "__main__":
    main()
