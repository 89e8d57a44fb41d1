"""Seeded boards, and a checker that shares nothing with the solver. A classic board is a list of rows as integers."""

import random
from collections.abc import Iterable, Iterator
from typing import Any

PLUS = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
KING = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def lit_by(presses: Iterable[int], columns: int) -> Iterator[int]:
    rows, mask = iter(presses), (1 << columns) - 1
    above, here = 0, next(rows)
    for below in rows:
        yield (above ^ here ^ here << 1 ^ here >> 1 ^ below) & mask
        above, here = here, below
    yield (above ^ here ^ here << 1 ^ here >> 1) & mask


def solvable(rows: int, columns: int, rng: random.Random) -> Iterator[int]:
    return lit_by((rng.getrandbits(columns) for _ in range(rows)), columns)


def text(board: Iterable[int], columns: int) -> str:
    """With a size line, as the judges and the baseline read it."""
    lines = [f"{row:0{columns}b}\n" for row in board]
    return f"{len(lines)} {columns}\n" + "".join(lines)


def four_by_four_distances() -> dict[int, int]:
    moves = [sum(row << 4 * i for i, row in enumerate(lit_by([1 << cell >> 4 * r & 15 for r in range(4)], 4)))
             for cell in range(16)]
    distance, queue = {0: 0}, [0]
    for board in queue:
        for after in (board ^ move for move in moves):
            if after not in distance:
                distance[after] = distance[board] + 1
                queue.append(after)
    return distance


def pressed(board: list[list[Any]], presses: list[list[int]], pattern: list[tuple[int, int]], wrap: bool,
            states: int) -> list[list[Any]]:
    """Any square board under a symmetric pattern; None is a hole."""
    side = len(board)
    padded = [[row[-1] * wrap, *row, row[0] * wrap] for row in presses]
    padded = [[cell * wrap for cell in padded[-1]], *padded, [cell * wrap for cell in padded[0]]]
    result = []
    for r, row in enumerate(board):
        around = zip(*(padded[r + 1 + down][1 + right:side + 1 + right] for down, right in pattern))
        result.append([None if light is None else (light + sum(near)) % states for light, near in zip(row, around)])
    return result
