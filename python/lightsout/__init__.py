"""Solves Lights Out in the fewest presses, with proof.

    >>> import lightsout
    >>> lightsout.solve(["100", "010", "001"]).presses
    [[1, 0, 0], [0, 1, 0], [0, 0, 1]]

A puzzle is text, a dict in the JSON form, a list of rows, a NumPy array or a NetworkX graph. Options are those of the
program, with _ for -.
"""

from collections.abc import Mapping, Sequence
from typing import Any, overload

from . import _core
from ._convert import Form, form_of, from_json, to_json
from ._results import Analysis, Audit, Batch, Error, Result, Verdict
from ._solver import Solver
from ._types import Puzzle

__all__ = ["Analysis", "Audit", "Batch", "Error", "Puzzle", "Result", "Solver", "Verdict",
           "analyze", "check", "generate", "parse", "solve", "verify"]

__version__ = _core.version

_Pack = Sequence[Mapping[str, Any]]


def parse(puzzles: Puzzle | _Pack | None = None, **options: Any) -> list[dict[str, Any]]:
    """Each puzzle as it was understood, in the JSON form."""
    parsed: list[dict[str, Any]] = _call("parse", form_of(puzzles, options))
    return parsed


@overload
def solve(puzzle: None = None, *, size: range, **options: Any) -> list[Result]: ...
@overload
def solve(puzzle: Puzzle | None = None, **options: Any) -> Result: ...
@overload
def solve(puzzle: _Pack, **options: Any) -> list[Result]: ...


def solve(puzzle: Puzzle | _Pack | None = None, **options: Any) -> Result | list[Result] | Batch:
    """The fewest presses, or the proof that there are none.

    A list of dicts, or a range of sizes, gives a list. An array of three dimensions is a batch, as for Solver.
    """
    if getattr(puzzle, "ndim", 0) == 3:
        boards: Any = puzzle
        if "size" not in options:
            options["size"] = boards.shape[1:]
        return Solver(**options).solve_many(boards, None)
    form = form_of(puzzle, options)
    size = options.get("size")
    several = isinstance(size, range) or (isinstance(size, str) and ".." in size) or _is_pack(puzzle)
    results = [form.result(solved) for solved in _core.solve(form.input, form.options_json(), several)]
    return results if several else results[0]


@overload
def verify(puzzle: Puzzle | None, answer: Any, **options: Any) -> Verdict: ...
@overload
def verify(puzzle: _Pack, answer: Sequence[Any], **options: Any) -> list[Verdict]: ...


def verify(puzzle: Puzzle | _Pack | None, answer: Any, **options: Any) -> Verdict | list[Verdict]:
    """Replays presses, or a result of solve, by code that shares no logic with the solver."""
    form = form_of(puzzle, options)

    def text(one: Any) -> str:
        if isinstance(one, str):
            return one
        if isinstance(one, Result):
            return to_json(form.claim(one._keys()))
        return to_json(form.unshaped(one))

    verdicts = _call("verify", form, "\n".join(map(text, answer)) if _is_pack(puzzle) else text(answer))
    if isinstance(verdicts, list):
        return [Verdict(**form.attributes(keys)) for keys in verdicts]
    return Verdict(**form.attributes(verdicts))


def check(levels: Puzzle | _Pack | None = None, **options: Any) -> list[Audit]:
    """The true par and the faults of each level."""
    form = form_of(levels, options)
    return [Audit(**form.attributes(keys)) for keys in _call("check", form)]


@overload
def analyze(*, size: range, **options: Any) -> list[Analysis]: ...
@overload
def analyze(puzzle: Puzzle | None = None, **options: Any) -> Analysis: ...
@overload
def analyze(puzzle: _Pack, **options: Any) -> list[Analysis]: ...


def analyze(puzzle: Puzzle | _Pack | None = None, **options: Any) -> Analysis | list[Analysis]:
    """Facts about the rules of a puzzle, or about those that the options give."""
    form = form_of(puzzle, options)
    facts = _call("analyze", form)
    if isinstance(facts, list):
        return [Analysis(**form.attributes(keys)) for keys in facts]
    return Analysis(**form.attributes(facts))


def generate(model: Puzzle | None = None, **options: Any) -> list[dict[str, Any]]:
    """New solvable puzzles in the JSON form, under the rules of `model` or of the options."""
    levels: list[dict[str, Any]] = _call("generate", form_of(model, options))
    return levels


def _is_pack(puzzle: object) -> bool:
    return isinstance(puzzle, (list, tuple)) and bool(puzzle) and hasattr(puzzle[0], "keys")


def _call(command: str, form: Form, answer: str = "") -> Any:
    return from_json(_core.call(command, form.input, answer, form.options_json()))
