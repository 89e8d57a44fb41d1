"""Lines, blocks, unlit presses, the measure, the closest board and the worst case, against exhaustive search."""

import collections
import itertools
import json
import random
import unittest

from support import ProgramTest, json_lines, needs_cases, read_cases, run


def buttons_of(puzzle):
    """The cells that each button moves, worked out from the manual's words."""
    rows, columns = len(puzzle["board"]), len(puzzle["board"][0])
    cells = list(itertools.product(range(rows), range(columns)))
    if puzzle.get("pattern") == "lines":
        return ([{cell for cell in cells if cell[0] == row} for row in range(rows)] +
                [{cell for cell in cells if cell[1] == column} for column in range(columns)])
    if "block" not in puzzle:
        return [{(r, c) for r, c in cells if abs(r - row) + abs(c - column) <= 1} for row, column in cells]
    shape = puzzle["block"].split("/")
    covered = [(r, c) for r, line in enumerate(shape) for c, cell in enumerate(line) if cell == "1"]
    places = [(row, column) for row, column in cells
              if "wrap" in puzzle or (row + len(shape) <= rows and column + len(shape[0]) <= columns)]
    return [{((row + r) % rows, (column + c) % columns) for r, c in covered} for row, column in places]


def final_board(puzzle, buttons, presses):
    return [(state + sum(times for button, times in zip(buttons, presses) if (row, column) in button))
            % puzzle.get("states", 2) for row, line in enumerate(puzzle["board"]) for column, state in enumerate(line)]


def flat(presses):
    return sum(presses, []) if isinstance(presses[0], list) else presses


def random_puzzle(rng):
    """One with at most 1,024 ways to press."""
    while True:
        rows, columns, states = rng.randint(1, 4), rng.randint(2, 4), rng.choice([2, 2, 3, 4])
        puzzle = {"board": [[rng.randrange(states) for _ in range(columns)] for _ in range(rows)], "states": states}
        puzzle.update(rng.choice([{}, {"pattern": "lines"}, {"block": rng.choice(["11", "11/11", "11/10", "101"])}]))
        if "block" in puzzle:
            shape = puzzle["block"].split("/")
            if len(shape) > rows or len(shape[0]) > columns:
                continue
            if rng.random() < 0.3:
                puzzle["wrap"] = "both"
        buttons = buttons_of(puzzle)
        if states ** len(buttons) > 1024:
            continue
        if rng.random() < 0.6:
            puzzle["board"] = [[0] * columns] * rows
            cells = final_board(puzzle, buttons, [rng.randrange(states) for _ in buttons])
            puzzle["board"] = [cells[row * columns:(row + 1) * columns] for row in range(rows)]
        return puzzle


def outcomes(puzzle):
    """The lights left wrong, and the presses, for every way to press."""
    buttons = buttons_of(puzzle)
    for presses in itertools.product(range(puzzle["states"]), repeat=len(buttons)):
        yield sum(map(bool, final_board(puzzle, buttons, presses))), presses


class ExhaustiveTest(ProgramTest):
    def solved(self, puzzles, *options):
        done = run("solve", "--json", *options, stdin="".join(json.dumps(puzzle) + "\n" for puzzle in puzzles))
        self.assertIn(done.returncode, (0, 1), done.stderr + done.stdout[-500:])
        results = json_lines(done.stdout)
        self.assertEqual(len(results), len(puzzles))
        return zip(puzzles, results)

    def test_lines_and_blocks_take_the_fewest_presses(self):
        rng = random.Random(1)
        for puzzle, result in self.solved([random_puzzle(rng) for _ in range(150)]):
            least = min((sum(presses) for wrong, presses in outcomes(puzzle) if wrong == 0), default=None)
            self.assertEqual((result["status"], result.get("count")),
                             ("unsolvable" if least is None else "optimal", least), puzzle)
            if least is not None:
                self.assertFalse(any(final_board(puzzle, buttons_of(puzzle), flat(result["presses"]))), puzzle)

    def test_the_closest_board_has_the_fewest_lights_wrong_and_then_the_fewest_presses(self):
        rng = random.Random(2)
        for puzzle, result in self.solved([random_puzzle(rng) for _ in range(150)], "--closest"):
            best = min((wrong, sum(presses)) for wrong, presses in outcomes(puzzle))
            self.assertEqual((result["status"], result["wrong"], result["count"]), ("optimal", *best), puzzle)
            left = final_board(puzzle, buttons_of(puzzle), flat(result["presses"]))
            self.assertEqual(sum(map(bool, left)), result["wrong"], puzzle)

    def test_a_used_button_counts_once(self):
        rng = random.Random(3)
        for puzzle, result in self.solved([random_puzzle(rng) for _ in range(150)], "--measure", "buttons"):
            least = min((sum(map(bool, presses)) for wrong, presses in outcomes(puzzle) if wrong == 0), default=None)
            self.assertEqual(result.get("cost"), least, puzzle)

    def test_the_cheapest_set_among_many_buttons(self):
        rng = random.Random(6)
        puzzles = []
        for _ in range(40):
            states, buttons = rng.choice([4, 6, 8]), 18
            puzzles.append({"lights": [rng.randrange(states) for _ in range(3)], "states": states, "measure": "buttons",
                            "steps": [[rng.choice([0, 0, 1, 2, 3]) for _ in range(3)] for _ in range(buttons)],
                            "costs": [rng.randint(1, rng.choice([1, 9])) for _ in range(buttons)]})
        for puzzle, result in self.solved(puzzles):
            cheapest = {tuple(puzzle["lights"]): 0}
            for steps, price in zip(puzzle["steps"], puzzle["costs"]):
                for (lights, cost), times in itertools.product(list(cheapest.items()), range(1, puzzle["states"])):
                    after = tuple((light + times * step) % puzzle["states"] for light, step in zip(lights, steps))
                    cheapest[after] = min(cheapest.get(after, cost + price), cost + price)
            self.assertEqual(result.get("cost"), cheapest.get((0, 0, 0)), puzzle)

    def test_large_lines_and_blocks_agree_with_their_wiring_spelled_out(self):
        rng = random.Random(7)
        for rule, states, spoilt in itertools.product(({"pattern": "lines"}, {"block": "011/110"}), (2, 3, 4), (0, 1)):
            puzzle = {"board": [[0] * 70] * 66, "states": states, **rule}
            buttons = buttons_of(puzzle)
            board = puzzle["board"] = [[0] * 70 for _ in range(66)]
            for row, column in itertools.chain(*rng.choices(buttons, k=90), [(40, 9)] * spoilt):
                board[row][column] = (board[row][column] + 1) % states
            wired = {"board": board, "states": states, "buttons": [[70 * r + c for r, c in each] for each in buttons]}
            (_, found), (_, expected) = self.solved([puzzle, wired])
            self.assertEqual((found["status"], found.get("count")), (expected["status"], expected.get("count")))

    def test_unlit_presses_take_the_shortest_way(self):
        rng = random.Random(4)
        shapes = [(rng.randint(1, 3), rng.randint(2, 3)) for _ in range(80)]
        puzzles = [{"board": [[rng.randrange(2) for _ in range(columns)] for _ in range(rows)], "press": "unlit",
                    "goal": rng.choice(["on", "on", "off"])} for rows, columns in shapes]
        for puzzle, result in self.solved(puzzles):
            cells = list(itertools.product(range(len(puzzle["board"])), range(len(puzzle["board"][0]))))
            start = frozenset(cell for cell in cells if puzzle["board"][cell[0]][cell[1]])
            distance, waiting = {start: 0}, collections.deque([start])
            while waiting:
                lit = waiting.popleft()
                for cell, button in zip(cells, buttons_of(puzzle)):
                    if cell not in lit and lit ^ button not in distance:
                        distance[lit ^ button] = distance[lit] + 1
                        waiting.append(lit ^ button)
            self.assertEqual(result.get("count"), distance.get(frozenset(cells if puzzle["goal"] == "on" else [])))

    def test_the_worst_case_is_the_most_that_any_board_needs(self):
        for rows, columns, rules in ((3, 4, {}), (2, 5, {}), (4, 4, {"block": "11"}), (4, 5, {"pattern": "lines"})):
            if "block" in rules:
                rules["wrap"], rows = "both", 3
            puzzle = {"board": [[0] * columns] * rows, **rules}
            buttons, fewest = buttons_of(puzzle), {}
            for presses in sorted(itertools.product((0, 1), repeat=len(buttons)), key=sum):
                fewest.setdefault(tuple(final_board(puzzle, buttons, presses)), sum(presses))
            options = [word for key, value in rules.items() for word in (f"--{key}", value)]
            [found] = self.results("analyze", "--size", f"{rows}x{columns}", "--worst-case", *options)
            self.assertEqual(found["worst_case_bounds"], [max(fewest.values())] * 2, puzzle)
            self.assertEqual(fewest[tuple(flat(found["hardest"]))], found["worst_case"], puzzle)


class CommandTest(ProgramTest):
    @needs_cases
    def test_the_samples(self):
        for case in read_cases("rules.jsonl"):
            [result] = self.results("solve", *case.get("options", []), stdin=json.dumps(case["puzzle"]))
            self.assertEqual((result.get("cost", result["count"]), result.get("wrong")),
                             (case["least"], case.get("wrong")), case["name"])

    def test_the_worst_case_of_side_11_is_65(self):
        [found] = self.results("analyze", "--size", 11, "--worst-case")
        [solved] = self.results("solve", stdin=json.dumps({"board": found["hardest"]}))
        self.assertEqual((found["worst_case"], solved["count"]), (65, 65))

    def test_verify_checks_the_lights_left_wrong(self):
        board = self.write("board.txt", "10000\n00000\n00000\n00000\n00000\n")
        self.assertRegex(self.output("solve", board, "--closest", "--count"), r"^\d+ 1\n$")
        [result] = self.results("solve", board, "--closest")
        self.output("verify", board, self.write("true.json", json.dumps(result)))
        self.output("verify", board, self.write("shown.txt", self.output("solve", board, "--closest")))
        self.output("verify", board, self.write("false.json", json.dumps({**result, "wrong": 0})), status=1)

    def test_games_with_an_order_have_no_closest_board(self):
        self.refusal("solve", "--board", "10/01", "--press", "lit", "--closest", mentions="lit-only")

    def test_acwing95_answers_minus_one_past_six_presses(self):
        one_press, fifteen = "00111\n01111\n11111\n11111\n11111\n", "00000\n" * 5
        self.assertEqual(self.output("judge", "acwing95", stdin=f"2\n{one_press}\n{fifteen}"), "1\n-1\n")

    def test_no_level_is_another_turned_or_mirrored(self):
        levels = json_lines(self.output("generate", "--size", 3, "--par", 1, "--number", 3, "--forbid", "mirrored",
                                        "--seed", 1, "--json"))
        self.assertEqual(sorted(sum(flat(level["board"])) for level in levels), [3, 4, 5])

    def test_a_sheet_of_pages_keeps_a_title_as_text(self):
        pack = self.write("pack.jsonl", json.dumps({"board": ["110", "011"], "block": "1x2", "name": "<b>&"}))
        self.output("draw", pack, "--output", self.folder / "sheet.html")
        page = (self.folder / "sheet.html").read_text()
        self.assertIn("&#60;b&#62;&#38;", page)
        self.assertIn("@page", page)

    def test_boards_under_one_file_of_rules_keep_their_order_on_any_number_of_threads(self):
        rng = random.Random(5)
        rules = self.write("ring.json",
                           json.dumps({"lights": [0] * 40, "buttons": [[i, (i + 1) % 40] for i in range(40)]}))
        pairs = [sorted(rng.sample(range(40), 2)) for _ in range(600)]
        boards = "".join("".join("01"[light in pair] for light in range(40)) + "\n" for pair in pairs)
        for threads in (1, 3):
            self.assertEqual(self.output("solve", "--rules", rules, "--count", "--threads", threads, stdin=boards),
                             "".join(f"{min(b - a, 40 - b + a)}\n" for a, b in pairs))


if __name__ == "__main__":
    unittest.main()
