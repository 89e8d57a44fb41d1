"""solve --list, and what level makers build on it: unique and symmetric levels, --forbid, and sheets."""

import itertools
import json
import random
import unittest
import xml.dom.minidom

import oracle
from support import ProgramTest, json_lines, run

HEXAGON = "000/0000/00000/0000/000"


def random_wiring(draw):
    states = draw.choice([2, 2, 3, 4, 6])
    lights, buttons = draw.randint(1, 5), draw.randint(1, {2: 9, 3: 6, 4: 5, 6: 4}[states])
    return {"lights": [draw.randrange(states) for _ in range(lights)], "states": states,
            "steps": [[draw.choice([0, 0, 0, 1, 1, -1, 2]) for _ in range(lights)] for _ in range(buttons)],
            "direction": draw.choice(["up", "both"]), "costs": [draw.choice([1, 1, 2]) for _ in range(buttons)],
            "locked": [int(draw.random() < 0.1) for _ in range(buttons)],
            "goal": draw.choice(["off", "uniform", [draw.choice([0, 1, None]) for _ in range(lights)]])}


def every_solution(puzzle):
    """Pairs of a cost and presses, in order."""
    states, goal = puzzle["states"], puzzle["goal"]
    turns = [
        times - states if puzzle["direction"] == "both" and 2 * times > states else times for times in range(states)]
    found = []
    for presses in itertools.product(*([0] if locked else turns for locked in puzzle["locked"])):
        end = [(state + sum(times * steps[light] for times, steps in zip(presses, puzzle["steps"]))) % states
               for light, state in enumerate(puzzle["lights"])]
        wanted = [0] * len(end) if goal == "off" else [end[0]] * len(end) if goal == "uniform" else goal
        if all(want in (None, state) for want, state in zip(wanted, end)):
            found.append((sum(abs(times) * cost for times, cost in zip(presses, puzzle["costs"])), list(presses)))
    return sorted(found)


def ties(board):
    counts = [
        sum(presses) for presses in oracle.solutions(oracle.plus_wiring(len(board), len(board[0])), sum(board, []))]
    return min(counts), counts.count(min(counts))


def as_pack(levels):
    return "".join(json.dumps(level) + "\n" for level in levels)


class ListTest(ProgramTest):
    def test_lists_match_trying_everything(self):
        draw = random.Random(1)
        puzzles = [random_wiring(draw) for _ in range(250)]
        expected = [every_solution(puzzle) for puzzle in puzzles]
        for which, number in (("fewest", 1000), ("all", 7), ("all", 1000)):
            results = self.results("solve", "--list", which, "--number", number, stdin=as_pack(puzzles), status=1)
            for puzzle, solutions, result in zip(puzzles, expected, results, strict=True):
                tied = [presses for cost, presses in solutions if cost == solutions[0][0]]
                wanted = tied if which == "fewest" else [presses for _, presses in solutions]
                self.assertEqual((result.get("listed", []), int(result.get("fewest_solutions", 0))),
                                 (wanted[:number], len(tied)), puzzle)

    def test_ties_of_many_parts_multiply(self):
        puzzle = {"lights": [1] * 80, "buttons": [[light] for light in range(80)] * 2}
        result, = self.results("solve", "--list", "fewest", "--number", 3, stdin=json.dumps(puzzle))
        self.assertEqual(int(result["fewest_solutions"]), 2**80)
        self.assertEqual([presses[77:80] for presses in result["listed"]], [[0, 0, 0], [0, 0, 1], [0, 1, 0]])

    def test_the_join_lists_every_image_of_a_solution(self):
        result, = self.results("solve", "--size", 61, "--fill", "on", "--list", "fewest")
        listed = result["listed"]
        self.assertEqual((result["method"], len(listed)), ("join", int(result["fewest_solutions"])))
        for presses in listed:
            self.assertIn(presses[::-1], listed)
            self.assertIn([list(column) for column in zip(*presses)], listed)

    def test_what_cannot_be_listed_says_so(self):
        self.refusal("solve", "--board", "10/01", "--press", "lit", "--list", "all", mentions="lit")
        result, = self.results("solve", "--size", 383, "--fill", "on", "--list", "fewest", "--time-limit", 0.3,
                               status=3)
        self.assertNotIn("fewest_solutions", result)


class MakingLevelsTest(ProgramTest):
    def test_unique_and_symmetric_levels_over_a_range_of_pars(self):
        images = {
            "mirror": [lambda board: [row[::-1] for row in board]], "turn":
            [lambda board: [row[::-1] for row in board[::-1]]], "full":
            [lambda board: board[::-1], lambda board: [list(column) for column in zip(*board)]]}
        for symmetry, moves in images.items():
            levels = self.results("generate", "--size", 9, "--unique", "--symmetry", symmetry, "--par", "12..13",
                                  "--number", 4, "--seed", 1)
            self.assertEqual([ties(level["board"]) for level in levels], [(12, 1)] * 4 + [(13, 1)] * 4)
            self.assertEqual(len({str(level["board"]) for level in levels}), 8)
            self.assertTrue(all(move(level["board"]) == level["board"] for level in levels for move in moves))

    def test_it_is_proven_when_there_are_too_few(self):
        halves = itertools.product(itertools.product((0, 1), repeat=2), repeat=4)
        boards = [[[a, b, b, a] for a, b in half] for half in halves]
        solvable = [board for board in boards if oracle.solutions(oracle.plus_wiring(4, 4), sum(board, []))]
        wanted = [board for board in solvable if ties(board)[0] == 4]
        levels = self.results("generate", "--size", 4, "--symmetry", "mirror", "--par", 4, "--number", 99, "--seed", 1,
                              status=1)
        self.assertCountEqual([level["board"] for level in levels], wanted)
        self.refusal("generate", "--size", 4, "--symmetry", "mirror", "--pattern", "011", mentions="mirror")

    def test_every_rule_gives_levels_that_check_confirms(self):
        for rules in ({"board": HEXAGON, "pattern": "hex", "states": 3, "direction":
                       "both"}, {"board": ["0000"] * 3, "press": "lit"},
                      {"board": ["000"] * 3, "costs": [[1, 2, 1], [2, 3, 2], [1, 2, 1]], "locked":
                       "000/010/000"}, {"board": ["0000"] * 4, "goal": "?00?/0000/0000/?00?"
                                        }, {"lights": [0] * 3, "states": [3, 4, 5], "steps": "1,1,0/0,1,1/1,0,-1"}, {
                                            "lights": [3] * 3, "states": 7, "goal": 3, "steps": "1,1,0/0,1,-1/0,0,1",
                                            "ends": "stop", "direction": "both"}):
            with self.subTest(rules):
                model = self.write("model.json", json.dumps(rules))
                for par in (["--par", 5], []):
                    pack = self.output("generate", model, *par, "--number", 5, "--seed", 2, "--json")
                    self.assertIn("5 pars confirmed: no faults", self.output("check", stdin=pack))
                self.output("check", stdin=self.output("generate", model))

    def test_forbid_mirrored_counts_shapes(self):
        lone_lights = [{"board": HEXAGON[:place] + "1" + HEXAGON[place + 1:], "pattern": "hex"}
                       for place, cell in enumerate(HEXAGON) if cell == "0"]
        audits = json_lines(run("check", "--json", "--forbid", "mirrored", stdin=as_pack(lone_lights)).stdout)
        self.assertEqual([audit["index"] for audit in audits if "mirrored" not in audit["faults"]], [1, 2, 5, 10])
        corners = [{"board": board, "costs": "12/12"} for board in ("10/00", "01/00", "00/10", "10/00")]
        audits = self.results("check", "--forbid", "mirrored", stdin=as_pack(corners), status=1)
        self.assertEqual([(audit["faults"], audit.get("duplicate_of")) for audit in audits],
                         [([], None), ([], None), (["mirrored"], 1), (["duplicate"], 1)])

    def test_forbid_not_unique(self):
        levels = self.results("generate", "--size", 4, "--number", 40, "--seed", 1)
        audits = self.results("check", "--forbid", "not-unique", stdin=as_pack(levels), status=1)
        self.assertEqual(["not-unique" in audit["faults"] for audit in audits],
                         [ties(level["board"])[1] > 1 for level in levels])

    def test_analyze_takes_a_rule_or_names_it(self):
        rules = {"lights": [0] * 4, "states": 4, "steps": [[1, 2, 0, 0], [0, -1, 1, 0], [2, 0, 0, 2], [1, 1, 1, 1]],
                 "locked": [0, 0, 0, 1], "goal": [0, None, 1, 0], "direction": "up"}
        pars = [
            every_solution({**rules, "lights": lights, "costs": [1] * 4})[:1]
            for lights in itertools.product(range(4), repeat=4)]
        pars = [found[0][0] for found in pars if found]
        analysis, = self.results("analyze", "--distribution", stdin=json.dumps(rules))
        self.assertEqual(list(map(int, analysis["distribution"])), [pars.count(par) for par in range(max(pars) + 1)])
        self.assertEqual(int(analysis["solvable_one_in"]) * len(pars), 4**4)
        self.assertEqual(self.results("analyze", "--steps", "1,1", "--states", "4,6")[0]["solvable_one_in"], "2")
        self.refusal("analyze", "--size", 3, "--press", "lit", mentions="lit")
        self.refusal("analyze", "--size", 2, "--costs", "12/21", "--distribution", mentions="costs")

    def test_a_sheet_has_whole_pages_and_names_stay_text(self):
        name = '<script>"&'
        levels = [{**level, "name": name}
                  for level in self.results("generate", "--size", 5, "--par", 3, "--number", 30, "--seed", 1)]
        for marks, discs in (([], 0), (["--presses"], 90)):
            self.output("draw", "--output", self.folder / "sheet.svg", *marks, stdin=as_pack(levels))
            sheet = xml.dom.minidom.parse(str(self.folder / "sheet.svg"))
            words = [text.firstChild.data for text in sheet.getElementsByTagName("text")]
            self.assertEqual((words.count(name), words.count("par 3"), len(sheet.getElementsByTagName("circle"))),
                             (30, 30, discs))
            self.assertEqual(sheet.documentElement.getAttribute("height"), f"{3 * 297}mm")

    def test_a_faulty_pack_leaves_the_sheet_as_it_was(self):
        sheet = self.write("sheet.svg", "as it was")
        self.refusal("draw", "--output", sheet, stdin="11\n11\n\n11\n1\n", mentions="line 5")
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()],
                         [("sheet.svg", "as it was")])

    def test_a_long_sheet_and_wide_symmetries_take_little_memory(self):
        self.need_address_limits()
        pack = '{"board": ["110", "001", "011"], "par": 4}\n' * 40_000
        self.output("draw", "--output", self.folder / "sheet.svg", stdin=pack, address_space=32 << 20)
        wide = ["check", "--fill", "on", "--pattern", "row-col", "--forbid", "mirrored", "--threads", 1]
        self.output(*wide, "--size", 150, "--max-memory", "32M", address_space=64 << 20)
        self.assertEqual(self.results(*wide, "--size", 900, "--time-limit", 0.1, status=3)[0]["stopped_by"], "time")

    def test_a_large_answer_is_drawn_small(self):
        self.output("solve", "--size", 200, "--fill", "on", "--output", self.folder / "large.svg")
        self.assertLess((self.folder / "large.svg").stat().st_size, 100_000)


if __name__ == "__main__":
    unittest.main()
