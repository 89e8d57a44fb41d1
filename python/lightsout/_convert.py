"""Python's forms of a puzzle to the solver's, and its answers back to the same form."""

import decimal
import functools
import json
import sys
from collections.abc import Collection, Hashable, Mapping, Set
from typing import Any

from . import _core
from ._pictures import opened
from ._results import Error, Result
from ._types import Array, Pixels

_LARGE_NUMBERS = ("solutions", "fewest_solutions", "solvable_one_in")
_SHAPED = ("presses", "board", "repair", "hardest")
_LISTS_OF_SHAPED = ("witnesses", "listed", "quiet_patterns")
_CONVERTED = {*_LARGE_NUMBERS, *_SHAPED, *_LISTS_OF_SHAPED, "distribution", "sequence"}
_MOST_STATE = 2**31 - 2
# Only these mean the same in any order, so only they may be sets.
_UNORDERED = {"lit", "edges", "allow", "forbid"}


def _plain(value: Any) -> Any:
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "tolist"):
        if getattr(value, "ndim", 0) and value.dtype.kind == "f":
            return _whole_numbers(value).tolist()
        return value.tolist()
    if isinstance(value, Collection) and not isinstance(value, bytes):
        # A graph's view of its edges is both a set and a mapping.
        return dict(value) if isinstance(value, Mapping) and not isinstance(value, Set) else list(value)
    raise Error(f"a value of type {type(value).__name__} means nothing in a puzzle or its options")


_encode = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def to_json(value: Any) -> str:
    for key, item in value.items() if isinstance(value, dict) else [("a puzzle or an answer", value)]:
        if isinstance(item, set | frozenset) and key not in _UNORDERED:
            raise Error(f"a set has no order, so it cannot be {key}; give a list")
    try:
        return _encode(value)
    except TypeError as error:
        raise Error(f"this means nothing in a puzzle or its options: {error}") from None


def _span(numbers: range) -> str:
    if numbers.step != 1 or not numbers:
        raise Error("a range of sizes or pars must rise in steps of 1")
    return f"{numbers[0]}..{numbers[-1]}"


def from_json(text: str) -> Any:
    return _decode(text)[0]


def _whole_numbers(array: Any) -> Any:
    if not (abs(array) < 2**53).all() or not (array == array.round()).all():
        raise Error("the array must hold whole numbers")
    return array.astype("int64")


def cells_of(array: Any) -> Any:
    """An array of numbers as contiguous uint8 or int32."""
    numpy = sys.modules["numpy"]
    kind = array.dtype.kind
    if array.itemsize == 1 and kind != "i":
        # True may be any byte but 0, and Pillow makes it 255.
        return numpy.ascontiguousarray(array.view(numpy.uint8) != 0 if kind == "b" else array).view("u1")
    if kind == "f":
        array = _whole_numbers(array)
    # One pass finds both: a negative cell makes this negative, and a large one makes it large.
    bits = int(numpy.bitwise_or.reduce(array, axis=None))
    if bits < 0 or (bits > _MOST_STATE and array.max() > _MOST_STATE):
        place = tuple(map(int, numpy.argwhere((array < 0) | (array > min(bits % 2**63, _MOST_STATE)))[0]))
        raise Error(f"the array holds {array[place]} at {list(place)}, which is no state")
    return numpy.ascontiguousarray(array, numpy.uint8 if bits < 256 else numpy.int32)


# Every board of one wiring has the same number of solutions, and converting its thousands of digits takes long.
@functools.lru_cache(maxsize=4)
def _large_number(digits: str) -> int:
    return int(digits) if len(digits) < 600 else int(decimal.Decimal(digits))  # int() has a limit on digits


class Form:
    """A puzzle as text, a dict or lists. Its answers are lists."""

    #: Whether Result.presses is read from the JSON.
    presses_in_json = True

    def __init__(self, puzzle: Any, options: dict[str, Any]) -> None:
        self.options = options
        self.input = self.encode(puzzle)

    def encode(self, puzzle: Any) -> bytes | Array | Pixels:
        puzzle = puzzle if isinstance(puzzle, list | dict) else opened(puzzle)
        if puzzle is None or isinstance(puzzle, bytes | Pixels):
            return puzzle or b""
        if type(puzzle).__name__.endswith("EdgeView"):
            puzzle = {"edges": [edge[:2] for edge in puzzle]}
        if isinstance(puzzle, list | tuple) and puzzle and not hasattr(puzzle[0], "__len__"):
            puzzle = {"lights": puzzle}
        return (puzzle if isinstance(puzzle, str) else to_json(puzzle)).encode(errors="replace")

    def options_json(self) -> str:
        if not self.options:
            return ""
        options = dict(self.options)
        for key in ("size", "par"):
            if isinstance(options.get(key), range):
                options[key] = _span(options[key])
        if isinstance(options.get("size"), tuple | list):
            options["size"] = "x".join(map(str, options["size"]))
        return to_json(options)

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

    def result(self, solved: _core.Solved) -> Result:
        result = Result._of(self.attributes(from_json(solved.json(self.presses_in_json))), solved)
        if not self.presses_in_json:
            result.presses = self.presses(solved)
        return result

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


class ArrayForm(Form):
    """One dimension is a list of lights, and two are a board. Masked cells and None are holes."""

    presses_in_json = False

    def encode(self, puzzle: Any) -> bytes | Array | Pixels:
        self.numpy = numpy = sys.modules["numpy"]
        if puzzle.ndim not in (1, 2) or puzzle.size == 0:
            raise Error(f"an array must have one or two dimensions and some cells, not the shape {puzzle.shape}")
        if puzzle.dtype.kind not in "biuf" or hasattr(puzzle, "mask"):
            return super().encode(puzzle.tolist())
        cells: Array = cells_of(numpy.asarray(puzzle))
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

    def encode(self, puzzle: Any) -> bytes | Array | Pixels:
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
            if isinstance(self.options.get(option), Mapping | Set | list | tuple):
                keys[key] = self.unshaped(self.options.pop(option), unnamed)
        if "lit" in self.options:
            keys["lit"] = [self.button_number(node) for node in self.options.pop("lit")]
        return super().encode(keys)

    def shaped(self, cells: list[Any]) -> Any:
        return dict(zip(self.nodes, cells))

    def unshaped(self, cells: Any, unnamed: int = 0) -> Any:
        if isinstance(cells, Set):
            cells = dict.fromkeys(cells, 1)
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
    if hasattr(puzzle, "dtype"):
        return ArrayForm(puzzle, options)
    return GraphForm(puzzle, options) if hasattr(puzzle, "neighbors") else Form(puzzle, options)
