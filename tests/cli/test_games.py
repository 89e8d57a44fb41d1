"""The rules of real games, mixed at random and given as JSON, against a plain search over boards."""

import collections
import itertools
import json
import math
import os
import random
import unittest

from plain_game import PICTURES, PlainGame, flat
from support import ProgramTest, json_lines, needs_cases, read_cases, run

# A longer hunt: LIGHTSOUT_MIXES=20000 LIGHTSOUT_SEED=2 python3 -m unittest test_games
MIXES = int(os.environ.get("LIGHTSOUT_MIXES", 600))
SEED = int(os.environ.get("LIGHTSOUT_SEED", 1))
MOST_POSITIONS = 600


def random_states(rng, lights, stops):
    """One number or a list, of few enough positions for the plain search."""
    while True:
        listed = rng.random() < 0.3
        choices = [2, 2, 2, 3, 3, 4, 5, 6, 7, 12] + ([41] if lights <= 2 and (listed or stops) else [])
        states = [rng.choice(choices) for _ in range(lights)] if listed else [rng.choice(choices)] * lights
        if math.prod(states) <= MOST_POSITIONS:
            return (states if listed else states[0]), states


def random_wiring(rng, is_board, lights, buttons):
    kind = rng.choice(["steps", "buttons", "pattern" if is_board else "edges"])
    if kind == "steps":
        amounts = rng.choice([[0, 0, 1], [0, 1, -1], [0, 0, 1, 1, -1, 2, -3]])
        return {"steps": [[rng.choice(amounts) for _ in range(lights)] for _ in range(buttons)]}, buttons
    if kind == "buttons":
        lists = [rng.choices(range(lights), k=rng.randint(1, 3)) for _ in range(buttons)]
        if all(len(moved) == lights for moved in lists):  # they could be taken for a matrix
            lists[0].append(0)
        return {"buttons": lists}, buttons
    if kind == "edges":
        return {"edges": [rng.choices(range(lights), k=2) for _ in range(lights)]}, lights
    return {"pattern": rng.choice(list(PICTURES)), "wrap": rng.choice(["none", "none", "horizontal", "both"])}, lights


def scramble(rng, puzzle):
    """Where a few legal presses lead. As a goal it keeps solvable puzzles common under the harshest rules."""
    game = PlainGame(puzzle)
    position = game.start
    for _ in range(30):
        position = game.press(position, rng.randrange(len(game.steps)), rng.choice(game.signs)) or position
    return position[0]


def random_puzzle(rng):
    is_board = rng.random() < 0.5
    rows, columns = rng.choice([(1, 3), (2, 2), (2, 2), (2, 3), (3, 2)]) if is_board else (1, rng.randint(1, 5))
    if is_board and rng.random() < 0.1:
        rows, columns = 2, 4
    lights = rows * columns

    def shaped(cells):
        is_grid = is_board and len(cells) == lights
        return [cells[row * columns:][:columns] for row in range(rows)] if is_grid else cells

    puzzle = {"direction": rng.choice(["up", "down", "both", "both"]), "ends": rng.choice(["wrap", "wrap", "stop"]),
              "press": rng.choice(["any", "any", "any", "any", "lit", "alternate", "unlit"])}
    puzzle["states"], states = random_states(rng, lights, puzzle["ends"] == "stop")
    cells = [rng.randrange(count) for count in states]
    if is_board and rng.random() < 0.2:
        cells[rng.randrange(lights)] = None
    puzzle["board" if is_board else "lights"] = shaped(cells)
    wiring, buttons = random_wiring(rng, is_board, lights, lights if puzzle["press"] != "any" else rng.randint(1, 6))
    puzzle |= wiring
    if is_board and "steps" in puzzle and rng.random() < 0.3:
        puzzle["steps"] = [shaped(row) for row in puzzle["steps"]]
    if rng.random() < 0.3:
        puzzle["locked"] = shaped([int(rng.random() < 0.25) for _ in range(buttons)])
    if rng.random() < 0.4:
        puzzle["costs"] = shaped([rng.choice([1, 1, 2, 3, 7, 1000000]) for _ in range(buttons)])
    share_ignored = rng.choice([0, 0, 0.3])
    reachable = shaped([None if rng.random() < share_ignored else state for state in scramble(rng, puzzle)])
    puzzle["goal"] = rng.choice([0, 1, "uniform", reachable, reachable, reachable])
    return puzzle


def as_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def answer(result):
    return result["status"], result.get("cost", result.get("count"))


class MixedRulesTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        rng = random.Random(SEED)
        cls.puzzles = [random_puzzle(rng) for _ in range(MIXES)]
        cls.least = [PlainGame(puzzle).least() for puzzle in cls.puzzles]
        cls.expected = [("unsolvable" if least is None else "optimal", least) for least in cls.least]
        cls.solved = json_lines(run("solve", "--json", stdin=as_lines(cls.puzzles)).stdout)

    def each(self, *lists):
        """Pairs the puzzles with lists that must hold one entry for each."""
        self.assertEqual({len(entries) for entries in lists}, {len(self.puzzles)})
        return zip(map(json.dumps, self.puzzles), *lists)

    def test_the_mixes_hold_every_rule_both_solvable_and_not(self):
        seen = collections.Counter()
        for puzzle, least in zip(self.puzzles, self.least):
            rules = [key for key in ("steps", "buttons", "edges", "locked", "costs") if key in puzzle]
            rules += [puzzle["direction"], puzzle["ends"], puzzle["press"], puzzle.get("pattern")]
            rules += ["states"] * isinstance(puzzle["states"], list)
            rules += ["ignored"] * (isinstance(puzzle["goal"], list) and None in flat(puzzle["goal"]))
            seen.update((rule, "no" if least is None else "yes") for rule in rules if least != 0)
        for rule in ("steps", "buttons", "edges", "locked", "costs", "both", "down", "stop", "lit", "alternate", "hex",
                     "states", "unlit"):
            self.assertGreaterEqual(min(seen[rule, "yes"], seen[rule, "no"]), 3, rule)
        self.assertGreaterEqual(seen["ignored", "yes"], 3)

    def test_solve_finds_the_least_and_its_presses_win(self):
        for text, puzzle, result, expected in self.each(self.puzzles, self.solved, self.expected):
            self.assertEqual(answer(result), expected, f"{text}\n{result}")
            if result["status"] == "optimal":
                self.assertEqual(PlainGame(puzzle).replay(result), (result["count"], expected[1]), f"{text}\n{result}")
                self.assertEqual(result["lower_bound"], expected[1], text)
                self.assertEqual("sequence" in result, (puzzle["ends"], puzzle["press"]) != ("wrap", "any"), text)
                self.assertEqual("cost" in result, "costs" in puzzle, text)
            else:
                self.assertNotEqual("witnesses" in result, "reason" in result, text)

    def test_a_lit_only_game_with_many_free_lights_costs_what_its_cheapest_goal_does(self):
        rng = random.Random(SEED)
        free = rng.sample(range(36), 11)
        board = [[rng.randrange(2) for _ in range(6)] for _ in range(6)]

        def game(values, **rules):
            cells = [dict(zip(free, values)).get(cell, 0) for cell in range(36)]
            return {"board": board, "goal": [cells[row:row + 6] for row in range(0, 36, 6)], **rules}

        [result] = self.results("solve", stdin=as_lines([game([None] * 11, press="lit")]))
        self.assertEqual(result["status"], "optimal")
        self.assertEqual(PlainGame(game([None] * 11, press="lit")).replay(result)[0], result["count"])
        # A goal that takes more presses in any order takes more when only lit cells may be pressed.
        goals = list(itertools.product((0, 1), repeat=11))
        unordered = self.results("solve", stdin=as_lines(map(game, goals)))
        near = [game(goal, press="lit") for goal, own in zip(goals, unordered) if own["count"] <= result["count"]]
        self.assertEqual(min(own["count"] for own in self.results("solve", stdin=as_lines(near))), result["count"])

    def test_any_gives_legal_presses_and_a_true_bound(self):
        results = self.results("solve", "--any", stdin=as_lines(self.puzzles), status=1)
        for text, puzzle, result, least in self.each(self.puzzles, results, self.least):
            self.assertEqual(result["status"] == "unsolvable", least is None, text)
            if least is not None:
                self.assertEqual(PlainGame(puzzle).replay(result), (result["count"], answer(result)[1]), text)
                self.assertLessEqual(result["lower_bound"], least, text)

    def test_whatever_is_written_reads_back(self):
        large = [{"board": [[1] * 60] * 60},
                 {"board": [[1] * 70] * 3, "states": 3, "direction": "both", "pattern": "1"},
                 {"board": "n/p/7", "states": 30, "direction": "both"}, {"board": "11/111/11", "pattern": "hex"},
                 {"edges": [["a b", "c"]], "lit": ["c", "a b"]}]
        solvable = [puzzle for puzzle, least in zip(self.puzzles, self.least) if least is not None]
        for puzzle in large + solvable[:MIXES // 8]:
            path = self.write("puzzle.json", json.dumps(puzzle))
            verdict = self.output("verify", path, "-", stdin=self.output("solve", "--json", path))
            self.assertEqual(self.output("verify", path, "-", stdin=self.output("solve", path)), verdict, puzzle)
            for name in ("out.txt", "out.pbm", "out.png", "out.svg"):
                with self.subTest(name, puzzle=puzzle):
                    written = run("solve", path, "--output", self.folder / name)
                    if written.returncode == 2:
                        self.assertRegex(written.stderr, "give --output a .txt")
                    else:
                        self.assertEqual(self.output("verify", path, self.folder / name), verdict)

    def test_verify_accepts_the_results(self):
        self.output("verify", self.write("puzzles.jsonl", as_lines(self.puzzles)), "-", stdin=as_lines(self.solved))

    def test_verify_judges_changed_results_as_the_plain_replay_does(self):
        """A sequence played backwards, or presses moved to other buttons, have the same count and mostly fail."""
        changed = []
        for puzzle, result in zip(self.puzzles, self.solved):
            if "sequence" in result:
                changed.append((puzzle, result | {"sequence": result["sequence"][::-1]}))
            elif "presses" in result:
                changed.append((puzzle, result | {"presses": result["presses"][::-1]}))
        verdicts = collections.Counter()
        for puzzle, result in [pair for pair in changed if pair[1]["count"] > 1][:100]:
            holds = PlainGame(puzzle).replay(result) == (result["count"], answer(result)[1])
            done = run("verify", self.write("puzzle.json", json.dumps(puzzle)), "-", stdin=json.dumps(result))
            self.assertEqual(done.returncode == 0, holds, f"{json.dumps(puzzle)}\n{result}\n{done.stdout}{done.stderr}")
            verdicts[holds] += 1
        self.assertGreaterEqual(min(verdicts[True], verdicts[False]), 5)

    def test_parse_keeps_every_rule(self):
        parsed = self.output("parse", stdin=as_lines(self.puzzles))
        self.assertEqual(self.output("parse", stdin=parsed), parsed)
        for text, again, first in self.each(self.results("solve", stdin=parsed, status=1), self.solved):
            self.assertEqual(again | {"warnings": None}, first | {"warnings": None}, text)

    def test_check_holds_a_par_to_the_least(self):
        rng = random.Random(SEED)
        pars = [max(0, (least or 0) + rng.choice([-1, 0, 1])) for least in self.least]
        levels = as_lines(puzzle | {"par": par} for puzzle, par in zip(self.puzzles, pars))
        for text, result, par, least in self.each(self.results("check", stdin=levels, status=1), pars, self.least):
            faults = {"unsolvable"} if least is None else {fault for fault, found in [
                ("already-solved", least == 0), ("par-too-high", par > least), ("par-too-low", par < least)] if found}
            self.assertEqual(set(result.get("faults", ["error"])) - {"duplicate"}, faults, f"{text}\n{result}")


class LargerGamesTest(ProgramTest):
    def test_lit_only_with_very_uneven_costs(self):
        """Cheap presses that cancel must not be added without end in the hope of saving a dear one."""
        rng = random.Random(SEED)
        puzzles = [{"lights": [0, 0, 1, 0, 1], "buttons": [[0, 2], [1], [4], [1], [3, 0, 4]], "goal": 1, "press": "lit",
                    "costs": [1000000, 2, 7, 1000000, 7]}]
        for _ in range(8):
            puzzles.append({"board": [[0] * 4, rng.choices([0, 1], k=4), [0, 0, 0, 1]], "press": "lit",
                            "costs": [rng.choices([1, 2, 1000000], k=4) for _ in range(3)]})
        self.assertEqual([answer(result) for result in self.results("solve", stdin=as_lines(puzzles))],
                         [("optimal", PlainGame(puzzle).least()) for puzzle in puzzles])

    def test_a_lock_of_many_positions_gets_a_legal_sequence_in_few_runs(self):
        # Each plate drags the next against it, so each must be moved by 3 in turn: one run a plate is enough.
        steps = [[(light == plate) - (light == plate + 1) for light in range(7)] for plate in range(7)]
        puzzle = {"lights": [0, 3, 3, 3, 3, 3, 3], "states": 7, "goal": 3, "steps": steps, "direction": "both",
                  "ends": "stop"}
        result = self.results("solve", stdin=json.dumps(puzzle))[0]
        self.assertEqual((PlainGame(puzzle).replay(result), len(result["sequence"])), ((21, 21), 7))


class OutsideGamesTest(ProgramTest):
    @needs_cases
    def test_puzzles_of_real_games(self):
        cases = read_cases("games.jsonl")
        puzzles = self.write("games.jsonl", as_lines(case["puzzle"] for case in cases))
        results = self.results("solve", puzzles, status=1)
        self.assertEqual([answer(result) for result in results],
                         [("unsolvable" if case["least"] is None else "optimal", case["least"]) for case in cases])
        self.output("verify", puzzles, "-", stdin=as_lines(results))


if __name__ == "__main__":
    unittest.main()
