"""A puzzle in its JSON form, played by the manual's rules one press at a time. It shares nothing with the program."""

import heapq

PICTURES = {"plus": ["010", "111", "010"], "x": ["101", "010", "101"], "king": ["111", "111", "111"],
            "hex": ["011", "111", "110"]}


def flat(cells):
    return [cell for row in cells for cell in row] if isinstance(cells[0], list) else list(cells)


def pattern_steps(puzzle):
    rows, columns = len(puzzle["board"]), len(puzzle["board"][0])
    wrap = puzzle.get("wrap", "none")
    picture = PICTURES[puzzle.get("pattern", "plus")]
    steps = []
    for row in range(rows):
        for column in range(columns):
            reached = {((row + down) % rows if wrap in ("vertical", "both") else row + down,
                        (column + right) % columns if wrap in ("horizontal", "both") else column + right)
                       for down in (-1, 0, 1) for right in (-1, 0, 1) if picture[down + 1][right + 1] == "1"}
            steps.append([int(divmod(light, columns) in reached) for light in range(rows * columns)])
    return steps


def steps_of(puzzle, lights):
    if "steps" in puzzle:
        return [flat(row) for row in puzzle["steps"]]
    if "buttons" in puzzle:
        return [[moved.count(light) for light in range(lights)] for moved in puzzle["buttons"]]
    if "edges" in puzzle:
        edges = [set(edge) for edge in puzzle["edges"]]
        return [[int(light == button or {light, button} in edges) for light in range(lights)]
                for button in range(lights)]
    return pattern_steps(puzzle)


class PlainGame:
    """A position is the lights, with None at a hole, and whether a restricted next press must be of a lit cell."""

    def __init__(self, puzzle):
        lights = flat(puzzle.get("board") or puzzle["lights"])
        states = puzzle.get("states", 2)
        self.start = (tuple(lights), puzzle.get("press") != "unlit")
        self.states = states if isinstance(states, list) else [states] * len(lights)
        self.steps = steps_of(puzzle, len(lights))
        self.costs = flat(puzzle.get("costs", [1] * len(self.steps)))
        locked = flat(puzzle.get("locked", [0] * len(self.steps)))
        one_a_cell = len(self.steps) == len(lights)
        self.buttons = [button for button in range(len(self.steps))
                        if not locked[button] and not (one_a_cell and lights[button] is None)]
        self.signs = (1, -1) if puzzle.get("direction") == "both" else (1,)
        self.turn = -1 if puzzle.get("direction") == "down" else 1
        self.stops = puzzle.get("ends") == "stop"
        self.mode = puzzle.get("press", "any")
        self.goal = puzzle.get("goal", 0)

    def press(self, position, button, sign):
        """The next position, or None if the rules forbid the press."""
        lights, lit_next = position
        if button not in self.buttons or sign not in self.signs:
            return None
        if self.mode != "any" and (lights[button] != 0) != lit_next:
            return None
        after = []
        for state, step, states in zip(lights, self.steps[button], self.states):
            moved = None if state is None else state + self.turn * sign * step
            if self.stops and moved is not None and not 0 <= moved < states:
                return None
            after.append(None if moved is None else moved % states)
        return tuple(after), lit_next != (self.mode == "alternate")

    def is_won(self, position):
        lights = position[0]
        if self.goal == "uniform":
            return len(set(lights) - {None}) == 1
        goal = flat(self.goal) if isinstance(self.goal, list) else [self.goal] * len(lights)
        return all(state is None or wanted is None or state == wanted for state, wanted in zip(lights, goal))

    def least(self):
        """The least cost of winning, by Dijkstra's search over positions, or None."""
        done = set()
        queue = [(0, 0, self.start)]
        queued = 0
        while queue:
            cost, _, position = heapq.heappop(queue)
            if self.is_won(position):
                return cost
            if position in done:
                continue
            done.add(position)
            for button in self.buttons:
                for sign in self.signs:
                    after = self.press(position, button, sign)
                    if after is not None and after not in done:
                        queued += 1
                        heapq.heappush(queue, (cost + self.costs[button], queued, after))
        return None

    def replay(self, result):
        """The presses and the cost of a result, or None unless it is legal and wins."""
        moves = result["sequence"] if "sequence" in result else list(enumerate(flat(result["presses"])))
        position = self.start
        for button, times in moves:
            for _ in range(abs(times)):
                position = position and self.press(position, button, 1 if times > 0 else -1)
        if position is None or not self.is_won(position):
            return None
        return sum(abs(times) for _, times in moves), sum(abs(times) * self.costs[button] for button, times in moves)
