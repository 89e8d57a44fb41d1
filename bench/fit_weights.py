"""fit_weights.py CLUES_PROGRAM COUNT: fits the picture reader's weights on rendered games, and writes them out.

On each picture the true board should win among all that the reader tries, and "no board", which scores 0, should win if
none of them is true. The fit is drawn towards the weights as they are, since real games vary more than these.
"""

import importlib
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "src/screenshot/weights.hpp"
WEIGHT = re.compile(r"(base_score = |&Clues::\w+, )(-?[\d.]+)")
PULL = 0.5  # towards the present weights: moving one by 1 must gain this much in log-likelihood, over all pictures


def readings_of(program: str, folder: Path, label: dict[str, Any], size: int) -> tuple[list[list[float]], list[bool]]:
    """The clues of each reading, after a 1 for the base score, and whether it is true. The first is "no board"."""
    opened = importlib.import_module("PIL.Image").open(folder / label["file"])
    image = importlib.import_module("PIL.ImageOps").exif_transpose(opened).convert("RGBA")
    done = subprocess.run([program, str(image.width), str(image.height), str(label.get("states", 2))],
                          input=image.tobytes(), capture_output=True, check=True)
    board = label["board"] or [""]
    cells = "".join(board)
    clues, true = [], []
    for columns, looks, *values in map(str.split, done.stdout.decode().splitlines()):
        clues.append([1.0, *map(float, values)])
        same_looks = len(set(zip(looks, cells))) == len(set(looks)) == len(set(cells))
        true.append(int(columns) == len(board[0]) and len(looks) == len(cells) and same_looks)
    return [[0.0] * size, *clues], [not any(true), *true]


def fitted(pictures: list[tuple[list[list[float]], list[bool]]], start: list[float]) -> list[float]:
    """Newton's method on the log-likelihood of the true readings, in half steps."""
    numpy = importlib.import_module("numpy")
    arrays = [(numpy.array(clues), numpy.array(true)) for clues, true in pictures]
    weights = numpy.array(start)
    for _ in range(40):
        slope = 2 * PULL * (start - weights)
        curvature = 2 * PULL * numpy.eye(len(start))
        for clues, true in arrays:
            scores = clues @ weights
            of_all, of_true = (numpy.exp(part - part.max()) for part in (scores, scores[true]))
            of_all /= of_all.sum()
            expected = of_all @ clues
            slope += of_true @ clues[true] / of_true.sum() - expected
            curvature += (clues.T * of_all) @ clues - numpy.outer(expected, expected)
        weights += numpy.linalg.solve(curvature, slope) / 2
    return list(weights)


def main(program: str, count: str) -> None:
    source = WEIGHTS.read_text()
    start = [float(weight) for _, weight in WEIGHT.findall(source)]

    def pictures_of(kind: str, first_seed: int, number: int) -> list[tuple[list[list[float]], list[bool]]]:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-B", ROOT / "tests/cli/rendered_boards.py", folder, str(first_seed),
                            str(number), "fit", kind], check=True)
            labels = map(json.loads, Path(folder, "labels.jsonl").read_text().splitlines())
            return [readings_of(program, Path(folder), label, len(start)) for label in labels]

    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(pictures_of, "screenshots", 1, int(count)),
                pool.submit(pictures_of, "photos", 5_000, int(count) // 2)]
    weights = iter(fitted([picture for job in jobs for picture in job.result()], start))
    WEIGHTS.write_text(WEIGHT.sub(lambda match: f"{match[1]}{next(weights):.1f}", source))


if __name__ == "__main__":
    main(*sys.argv[1:])
