"""decoders.py PEER RULES BOARDS SECONDS: times PyMatching or Tesseract, and prints its seconds a board and its costs.

It runs under the Python that LIGHTSOUT_DECODERS_PYTHON names.
"""

import importlib
import json
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def make_decoder(peer: str, buttons: list[list[int]], costs: list[int]) -> Callable[[Any], list[float]]:
    if peer == "pymatching":
        matching = importlib.import_module("pymatching").Matching()
        for lights, cost in zip(buttons, costs):
            add = matching.add_edge if len(lights) == 2 else matching.add_boundary_edge
            add(*lights, weight=cost, merge_strategy="smallest-weight")
        return lambda boards: list(matching.decode_batch(boards, return_weights=True)[1])
    scale = 100 if max(costs) > 1 else 1
    model = "\n".join(f"error({1 / (1 + math.exp(cost / scale))}) " + " ".join(f"D{light}" for light in lights)
                      for lights, cost in zip(buttons, costs))
    tesseract = importlib.import_module("tesseract_decoder").tesseract
    dem = importlib.import_module("stim").DetectorErrorModel(model)
    # By default it decodes each board under twenty orders of the lights. With no beam, one is exact already.
    order = list(range(1 + max(light for lights in buttons for light in lights)))
    decoder = tesseract.TesseractConfig(dem=dem, det_beam=65535, pqlimit=2**64 - 1, no_revisit_dets=False,
                                        det_orders=[order]).compile_decoder()
    return lambda boards: [scale * decoder.cost_from_errors(decoder.decode_to_errors(board.astype(bool)))
                           for board in boards]


def main(peer: str, rules: str, boards: str, seconds: str) -> None:
    numpy = importlib.import_module("numpy")
    keys = json.loads(Path(rules).read_text())
    decode = make_decoder(peer, keys["buttons"], keys.get("costs", [1] * len(keys["buttons"])))
    rows = numpy.array([list(map(int, line)) for line in Path(boards).read_text().split()], numpy.uint8)
    decode(rows[:1] * 0)
    step = len(rows) if peer == "pymatching" else 1
    costs: list[float] = []
    start = time.perf_counter()
    while len(costs) < len(rows) and time.perf_counter() - start < float(seconds):
        costs += decode(rows[len(costs):len(costs) + step])
    print(json.dumps({"seconds": (time.perf_counter() - start) / len(costs), "costs": [round(cost) for cost in costs]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
