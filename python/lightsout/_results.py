"""What the functions give: the keys of the program's JSON, as attributes. One that does not apply is None."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

from . import _core

Status = Literal["optimal", "feasible", "unsolvable", "unknown"]

#: A number for each light or button, in the form that the puzzle had: lists, a NumPy array, or a dict by node.
Shaped = Any


class Error(ValueError):
    """Bad input, or input past a limit. `code` names the cause, as in the program's JSON."""

    def __init__(self, message: str, code: str = "failure") -> None:
        super().__init__(message)
        self.code = code


@dataclass(kw_only=True, repr=False, eq=False)
class _Answer:
    index: int = 1
    line: int | None = None
    name: str | None = None
    rows: int | None = None
    columns: int | None = None
    #: The names of the lights, where they have names.
    nodes: list[str] | None = None
    #: Always None, since input that may not be what was meant raises Error.
    warnings: list[str] | None = None

    def _keys(self) -> dict[str, Any]:
        values = {item.name: getattr(self, item.name) for item in dataclasses.fields(self)}
        return {key: value for key, value in values.items() if value is not None}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and bool(_as_lists(self._keys()) == _as_lists(other._keys()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={_shown(value)}' for key, value in self._keys().items())})"


def _as_lists(value: Any) -> Any:
    """Arrays compare cell by cell, and lists as a whole."""
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_lists(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _shown(value: object) -> str:
    # Python refuses to print a number of thousands of digits.
    if isinstance(value, int) and value.bit_length() > 2000:
        return f"<a number of {value.bit_length()} bits>"
    return repr(value)


@dataclass(kw_only=True, repr=False, eq=False)
class Result(_Answer):
    """`optimal` is proven. With `feasible`, the fewest lie between `lower_bound` and `count`, or `cost`."""

    status: Status
    count: int | None = None
    cost: int | None = None
    lower_bound: int | None = None
    presses: Shaped = None
    #: Where the order matters, `[button, times]` in the order to play. On a graph, a button is its node.
    sequence: list[list[Any]] | None = None
    #: Under the goal `uniform`, the state that is reached.
    goal: int | None = None
    nullity: int | None = None
    solutions: int | None = None
    witnesses: list[Shaped] | None = None
    modulus: int | None = None
    reason: str | None = None
    method: str | None = None
    stopped_by: Literal["time", "memory", "signal"] | None = None
    listed: list[Shaped] | None = None
    fewest_solutions: int | None = None
    #: Under `closest`, how many lights the presses leave wrong, and how many any presses must.
    wrong: int | None = None
    wrong_lower_bound: int | None = None
    #: Under `explain`, the working as a person would do it.
    working: str | None = None

    @classmethod
    def _of(cls, keys: dict[str, Any], solved: _core.Solved) -> "Result":
        """Quicker than __init__, which sets every field. Those that are left out have their defaults in the class."""
        result = object.__new__(cls)
        keys["_solved"] = solved
        result.__dict__ = keys
        return result

    def _repr_svg_(self) -> str | None:
        solved: _core.Solved | None = self.__dict__.get("_solved")
        return solved.svg() if solved else None

    def __getstate__(self) -> dict[str, Any]:
        """A copy, such as one from another process, keeps all but the drawing."""
        return self.__dict__ | {"_solved": None}


@dataclass(kw_only=True, eq=False)
class Batch:
    """NumPy arrays with an entry for each board. `count` and `cost` are -1 where there is no solution."""

    #: As Result.status.
    status: Any
    count: Any
    #: The same as `count` under rules with no costs.
    cost: Any
    #: All 0 where there is no solution.
    presses: Any

    def __len__(self) -> int:
        return len(self.status)


@dataclass(kw_only=True, repr=False, eq=False)
class Verdict(_Answer):
    #: The presses reach the goal, or the witnesses prove that none can.
    valid: bool
    count: int | None = None
    cost: int | None = None
    reached_goal: bool | None = None
    #: For a result of `closest`, how many lights the presses leave wrong.
    wrong: int | None = None
    #: The lights after the presses.
    board: Shaped = None
    #: What is wrong, where that is more than a goal not reached.
    reason: str | None = None
    #: Under `fewest`, what the second proof found, unless it was stopped.
    fewest: bool | None = None
    stopped_by: Literal["time", "memory", "signal"] | None = None


@dataclass(kw_only=True, repr=False, eq=False)
class Audit(_Answer):
    status: Status
    faults: list[str]
    count: int | None = None
    cost: int | None = None
    lower_bound: int | None = None
    par: int | None = None
    duplicate_of: int | None = None
    repair: Shaped = None
    repair_optimal: bool | None = None
    fewest_solutions: int | None = None
    stopped_by: Literal["time", "memory", "signal"] | None = None


@dataclass(kw_only=True, repr=False, eq=False)
class Analysis(_Answer):
    lights: int
    buttons: int
    #: Set if the work was stopped. What it had not reached is then None.
    status: Literal["unknown"] | None = None
    nullity: int | None = None
    solvable_one_in: int | None = None
    quiet_patterns: list[Shaped] | None = None
    #: How many boards need exactly 0, 1, 2, ... presses.
    distribution: list[int] | None = None
    worst_case: int | None = None
    #: Under `worst_case`: `[low, high]`, and a board that is proven to need `low`.
    worst_case_bounds: list[int] | None = None
    hardest: Shaped = None
