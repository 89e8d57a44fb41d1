"""Seeded sparse wirings, and boards that random presses made. Lights and buttons are shuffled."""

import json
import math
import random
from dataclasses import dataclass
from itertools import product
from pathlib import Path

Place = tuple[int, int]


@dataclass
class Wiring:
    lights: int
    buttons: list[list[int]]
    #: The chance that each button is pressed.
    chances: list[float]
    costs: list[int]

    def rules(self) -> str:
        keys: dict[str, object] = {"lights": [0] * self.lights, "buttons": self.buttons}
        return json.dumps(keys | ({"costs": self.costs} if max(self.costs) > 1 else {}))

    def scramble(self, rng: random.Random) -> tuple[list[int], int]:
        """The lit lights, and the cost of the presses that lit them."""
        pressed = [button for button, chance in enumerate(self.chances) if rng.random() < chance]
        return self.lit_by(pressed), sum(self.costs[button] for button in pressed)

    def lit_by(self, pressed: list[int]) -> list[int]:
        lit: set[int] = set()
        for button in pressed:
            lit.symmetric_difference_update(self.buttons[button])
        return sorted(lit)


def wiring_of(moved: list[list[Place]], chance: float, rng: random.Random, weighted: bool = False) -> Wiring:
    places = sorted({place for button in moved for place in button})
    rng.shuffle(places)
    rng.shuffle(moved)
    number = {place: index for index, place in enumerate(places)}
    chances = [chance * (rng.uniform(0.2, 1.8) if weighted else 1) for _ in moved]
    costs = [round(100 * math.log(1 / own - 1)) if weighted else 1 for own in chances]
    return Wiring(len(places), [sorted(number[place] for place in button) for button in moved], chances, costs)


def circuit(path: Path) -> Wiring:
    keys = json.loads(path.read_text())
    chances = [1 / (1 + math.exp(cost / 100)) for cost in keys["costs"]]
    return Wiring(len(keys["lights"]), keys["buttons"], chances, keys["costs"])


def surface(distance: int) -> list[list[Place]]:
    """The lights are the dark squares of a chessboard, and the buttons the corners between squares."""
    return [[(y, x) for y in (row - 1, row) for x in (column - 1, column) if (x + y) % 2 == 0 and 0 <= x < distance - 1]
            for row, column in product(range(distance), repeat=2)]


def toric(side: int) -> list[list[Place]]:
    return [[(row, column), other] for row, column in product(range(side), repeat=2)
            for other in (((row + 1) % side, column), (row, (column + 1) % side))]


def random_graph(nodes: int, rng: random.Random) -> list[list[Place]]:
    edges = [(node, rng.randrange(node)) for node in range(1, nodes)]
    edges += [(node, (node + rng.randrange(1, nodes)) % nodes) for node in range(nodes)]
    return [[(0, a), (0, b)] for a, b in edges]


def colour(distance: int) -> list[list[Place]]:
    """On a triangle of a triangular lattice, every third point is a light, and moves with the six round it."""
    reach = 3 * (distance - 1) // 2
    points = {point for point in product(range(reach + 1), repeat=2) if sum(point) <= reach}
    lights = {(x, y) for x, y in points if (x - y) % 3 == 1}
    return [sorted(lights & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), (x + 1, y - 1), (x - 1, y + 1)})
            for x, y in sorted(points - lights)]


def bicycle() -> list[list[Place]]:
    """The bivariate bicycle code on 144 qubits, of Bravyi and others (2024)."""
    halves = ([(3, 0), (0, 1), (0, 2)], [(0, 3), (1, 0), (2, 0)])
    return [[((x - a) % 12, (y - b) % 6) for a, b in half] for half in halves for x, y in product(range(12), range(6))]
