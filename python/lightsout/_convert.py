"""Python's forms of a puzzle to the solver's, and its answers back to the same form."""

import decimal
import json
import sys
from collections.abc import Hashable, Mapping, Sequence, Set
from typing import Any

from . import _core
from ._results import Error
from ._types import Array

_LARGE_NUMBERS = ("solutions", "fewest_solutions", "solvable_one_in")
_SHAPED = ("presses", "board", "repair")
_LISTS_OF_SHAPED = ("witnesses", "listed", "quiet_patterns")
_CONVERTED = {*_LARGE_NUMBERS, *_SHAPED, *_LISTS_OF_SHAPED, "distribution", "sequence"}
_MOST_STATE = 2**31 - 2


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        if getattr(value, "ndim", 0) and value.dtype.kind == "f":
            return _whole_numbers(value).tolist()
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence | Set) and not isinstance(value, bytes):
        return list(value)
    raise Error(f"a value of type {type(value).__name__} means nothing in a puzzle or its options")


to_json = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def from_json(text: str) -> Any:
    return _decode(text)[0]


def _whole_numbers(array: Any) -> Any:
    if not (abs(array) < 2**53).all() or not (array == array.round()).all():
        raise Error("the array must hold whole numbers")
    return array.astype("int64")


def _large_number(digits: str) -> int:
    return int(digits) if len(digits) < 600 else int(decimal.Decimal(digits))  # int() has a limit on digits


class Form:
    """A puzzle as text, a dict or lists. Its answers are lists."""

    #: Whether Result.presses is read from the JSON.
    presses_in_json = True

    def __init__(self, puzzle: Any, options: dict[str, Any]) -> None:
        self.options = options
        self.input = self.encode(puzzle)

    def encode(self, puzzle: Any) -> bytes | Array:
        if puzzle is None or isinstance(puzzle, bytes):
            return puzzle or b""
        if isinstance(puzzle, list | tuple) and puzzle and not hasattr(puzzle[0], "__len__"):
            puzzle = {"lights": puzzle}
        return (puzzle if isinstance(puzzle, str) else to_json(puzzle)).encode(errors="replace")

    def options_json(self) -> str:
        if not self.options:
            return ""
        sizes = self.options.get("size")
        if isinstance(sizes, range):
            if sizes.step != 1 or not sizes:
                raise Error("a range of sizes must rise in steps of 1")
            return to_json(self.options | {"size": f"{sizes[0]}..{sizes[-1]}"})
        if isinstance(sizes, tuple | list):
            return to_json(self.options | {"size": "x".join(map(str, sizes))})
        return to_json(self.options)

    def shaped(self, cells: list[Any]) -> Any:
        return cells

    def unshaped(self, cells: Any) -> Any:
        return cells

    def button(self, number: int) -> Any:
        return number

    def button_number(self, button: Any) -> Any:
        return button

    def presses(self, solved: _core.Solved) -> Any:
        raise NotImplementedError

    def attributes(self, keys: dict[str, Any]) -> dict[str, Any]:
        for key in _CONVERTED.intersection(keys):
            value = keys[key]
            if key in _LARGE_NUMBERS:
                keys[key] = _large_number(value)
            elif key in _SHAPED:
                keys[key] = self.shaped(value)
            elif key in _LISTS_OF_SHAPED:
                keys[key] = [self.shaped(cells) for cells in value]
            elif key == "distribution":
                keys[key] = [_large_number(boards) for boards in value]
            elif key == "sequence":
                keys[key] = [[self.button(number), times] for number, times in value]
        return keys

    def claim(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        """What verify reads of a result, as the program writes it."""
        claim = {key: value for key, value in keys.items() if key not in _LARGE_NUMBERS and key != "listed"}
        if "presses" in claim:
            claim["presses"] = self.unshaped(claim["presses"])
        if "witnesses" in claim:
            claim["witnesses"] = [self.unshaped(weights) for weights in claim["witnesses"]]
        if "sequence" in claim:
            claim["sequence"] = [[self.button_number(button), times] for button, times in claim["sequence"]]
        return claim


class BitsForm(Form):
    """Lists of 0 and 1 with no options, the commonest call. They pass as bytes: JSON takes longer than solving."""

    presses_in_json = False

    @staticmethod
    def cells_of(rows: list[Any]) -> memoryview | None:
        if set(map(type, rows)) != {list} or len(set(map(len, rows))) != 1:
            return None
        try:
            cells = b"".join(map(bytes, rows))
        except (TypeError, ValueError):
            return None
        if not cells or cells.strip(b"\0\1"):
            return None
        return memoryview(cells).cast("B", (len(rows), len(rows[0])))

    def encode(self, puzzle: Any) -> bytes | Array:
        cells: Array = puzzle
        return cells

    def presses(self, solved: _core.Solved) -> Any:
        shape = solved.press_shape()
        if shape is None:
            return None
        cells = memoryview(bytearray(shape[0] * shape[1])).cast("b", shape)
        solved.write_presses_to(cells)
        return cells.tolist()


class ArrayForm(Form):
    """One dimension is a list of lights, and two are a board. Masked cells and None are holes."""

    presses_in_json = False

    def encode(self, puzzle: Any) -> bytes | Array:
        self.numpy = numpy = sys.modules["numpy"]
        if puzzle.ndim not in (1, 2) or puzzle.size == 0:
            raise Error(f"an array must have one or two dimensions and some cells, not the shape {puzzle.shape}")
        kind = puzzle.dtype.kind
        if kind not in "biuf" or hasattr(puzzle, "mask"):
            return super().encode(puzzle.tolist())
        if puzzle.itemsize == 1 and kind != "i":
            cells: Array = numpy.ascontiguousarray(puzzle).view(numpy.uint8)
            return cells
        if kind == "f":
            puzzle = _whole_numbers(puzzle)
        # One pass finds both: a negative cell makes this negative, and a large one makes it large.
        bits = int(numpy.bitwise_or.reduce(puzzle, axis=None))
        if bits < 0 or (bits > _MOST_STATE and puzzle.max() > _MOST_STATE):
            place = tuple(map(int, numpy.argwhere((puzzle < 0) | (puzzle > min(bits % 2**63, _MOST_STATE)))[0]))
            raise Error(f"the array holds {puzzle[place]} at {list(place)}, which is no state")
        cells = numpy.ascontiguousarray(puzzle, numpy.uint8 if bits < 256 else numpy.int32)
        return cells

    def shaped(self, cells: list[Any]) -> Any:
        return self.numpy.array(cells)

    def presses(self, solved: _core.Solved) -> Any:
        shape = solved.press_shape()
        if shape is None:
            return None
        array = self.numpy.empty(shape, self.numpy.int8 if solved.press_states() <= 128 else self.numpy.int64)
        solved.write_presses_to(array)
        return array


class GraphForm(Form):
    """Each node is a light and a button, which moves itself and its neighbours."""

    def encode(self, puzzle: Any) -> bytes | Array:
        if puzzle.is_directed():
            raise Error("a directed graph is not taken: give its wiring as buttons, or use to_undirected()")
        self.nodes: list[Hashable] = list(puzzle.nodes)
        self.numbers = {node: number for number, node in enumerate(self.nodes)}
        # A loop changes nothing, and tells of a node that has no edge.
        edges = [[number, self.numbers[other]] for node, number in self.numbers.items()
                 for other in (node, *puzzle.neighbors(node)) if self.numbers[other] >= number]
        keys: dict[str, Any] = {"edges": edges}
        for option, key, unnamed in (("board", "lights", 0), ("goal", "goal", 0), ("locked", "locked", 0),
                                     ("costs", "costs", 1)):
            if isinstance(self.options.get(option), Mapping | list | tuple):
                keys[key] = self.unshaped(self.options.pop(option), unnamed)
        return super().encode(keys)

    def shaped(self, cells: list[Any]) -> Any:
        return dict(zip(self.nodes, cells))

    def unshaped(self, cells: Any, unnamed: int = 0) -> Any:
        if not isinstance(cells, Mapping):
            return cells
        listed = [unnamed] * len(self.nodes)
        for node, value in cells.items():
            listed[self.button_number(node)] = value
        return listed

    def button(self, number: int) -> Any:
        return self.nodes[number]

    def button_number(self, button: Any) -> Any:
        if button not in self.numbers:
            raise Error(f"the graph has no node {button!r}")
        return self.numbers[button]


def form_of(puzzle: object, options: dict[str, Any]) -> Form:
    if type(puzzle) is list and not options and (cells := BitsForm.cells_of(puzzle)):
        return BitsForm(cells, options)
    if hasattr(puzzle, "dtype"):
        return ArrayForm(puzzle, options)
    return GraphForm(puzzle, options) if hasattr(puzzle, "neighbors") else Form(puzzle, options)
