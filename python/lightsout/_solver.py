"""Many boards under one set of rules."""

import importlib
from typing import Any

from . import _core
from ._convert import Form, GraphForm, cells_of, form_of
from ._results import Batch, Error, Result
from ._types import Puzzle

_STATUSES = ["optimal", "feasible", "unsolvable", "unknown"]


class Solver:
    """Prepares one set of rules, once. It takes the options of solve, or a puzzle whose lights are passed over.

    `steps` has a row for each button and a column for each light, as lists, an array or a SciPy sparse matrix.
    """

    def __init__(self, puzzle: Puzzle | None = None, **options: Any) -> None:
        if puzzle is None and "board" in options:
            puzzle = options.pop("board")
        if puzzle is None and _toggles(options):
            puzzle = _as_lists_of_lights(options.pop("steps"))
        form = form_of(puzzle.tolist() if puzzle is not None and hasattr(puzzle, "tolist") else puzzle, options)
        if not isinstance(form.input, bytes):
            raise Error("a picture shows a board and no rules; give it to solve")
        self._graph = form if isinstance(form, GraphForm) else None
        self._prepared = _core.Prepared(form.input, form.options_json())

    def solve(self, board: Any) -> Result:
        """The board is text, lists or an array. On a graph it may be a dict by node, or the set of lit nodes."""
        if self._graph:
            return self._graph.result(self._prepared.solve(Form(self._graph.unshaped(board), {}).input))
        form = form_of(board, {})
        return form.result(self._prepared.solve(form.input))

    def solve_many(self, boards: Any, threads: int | None = 0) -> Batch:
        """Solves an array that has one more axis than a board. Each thread takes a board; 0 uses all cores."""
        numpy = importlib.import_module("numpy")
        if threads is not None and not (isinstance(threads, int) and 0 <= threads < 2**31):
            raise Error(f"threads takes a whole number from 0, not {threads!r}")
        if numpy.ma.is_masked(boards):
            raise Error("a batch takes its holes from the solver's rules, so it cannot be masked")
        try:
            boards = numpy.asarray(boards.toarray() if hasattr(boards, "toarray") else boards)
        except ValueError:
            raise Error("the boards of a batch must all have one shape") from None
        shape = tuple(self._prepared.board_shape())
        if boards.shape == (0,):
            boards = boards.reshape(0, *shape)
        if boards.shape[1:] != shape or boards.dtype.kind not in "biuf":
            raise Error(f"a batch must be numbers in the shape (N, {', '.join(map(str, shape))}), "
                        f"not {boards.dtype} in the shape {boards.shape}")
        cells = cells_of(boards)
        narrow = cells.itemsize == 1 and self._prepared.press_states() <= 128
        status = numpy.empty(len(cells), numpy.uint8)
        count, cost = numpy.empty((2, len(cells)), numpy.int64)
        presses = numpy.zeros((len(cells), *self._prepared.press_shape()), numpy.int8 if narrow else numpy.int64)
        self._prepared.solve_many(cells if narrow else cells.astype(numpy.int32), threads, status, count, cost, presses)
        return Batch(status=numpy.array(_STATUSES)[status], count=count, cost=cost, presses=presses)


def _toggles(options: dict[str, Any]) -> bool:
    """Whether `steps` is a matrix under which all that matters of a step is whether it is odd."""
    other_rules = {"states", "symbols", "ends", "preset", "size", "buttons", "pattern", "wrap", "number_from"}
    return getattr(options.get("steps"), "ndim", 0) == 2 and not other_rules & options.keys()


def _as_lists_of_lights(matrix: Any) -> dict[str, Any]:
    """A check matrix can have a hundred million entries, of which only a few in each row are not 0."""
    numpy = importlib.import_module("numpy")
    if hasattr(matrix, "tocoo"):
        matrix = matrix.tocsr().tocoo()
        rows, columns, steps = matrix.row, matrix.col, matrix.data
    else:
        rows, columns = numpy.nonzero(matrix)
        steps = numpy.asarray(matrix)[rows, columns]
    if steps.dtype.kind not in "biuf" or not (steps % 1 == 0).all():
        raise Error("the steps must be whole numbers")
    odd = steps % 2 == 1
    buttons: list[list[int]] = [[] for _ in range(matrix.shape[0])]
    for button, light in zip(rows[odd].tolist(), columns[odd].tolist()):
        buttons[button].append(light)
    return {"lights": [0] * matrix.shape[1], "buttons": buttons}
