"""check, analyze and generate, end to end."""

import math
import os
import re
import shutil
import subprocess
import unittest

import oracle
from support import CASES, PROGRAM, ROOT, ProgramTest, json_lines, needs_cases, read_sequence, run


def fewest(board):
    presses = oracle.best(oracle.plus_wiring(len(board), len(board[0])), sum(board, []))
    return None if presses is None else sum(presses)


class CheckTest(ProgramTest):
    PACK = ('{"board": ["010", "111", "010"], "par": 1}\n'
            '{"board": ["010", "111", "010"], "par": 2}\n'
            '{"board": ["100", "010", "001"], "par": 2}\n'
            '{"board": ["000", "000", "000"]}\n'
            '{"lights": [1, 0, 0], "buttons": [[0, 1], [1, 2]], "par": 1}\n')

    def test_each_fault(self):
        results = self.results("check", stdin=self.PACK, status=1)
        self.assertEqual([result["faults"] for result in results],
                         [[], ["par-too-high", "duplicate"], ["par-too-low"], ["already-solved"], ["unsolvable"]])
        self.assertEqual([result.get("count") for result in results], [1, 1, 3, 0, None])
        self.assertEqual(results[1]["duplicate_of"], 1)
        self.assertIn(results[4]["repair"], ([1, 1, 0], [1, 0, 1]))
        self.assertTrue(results[4]["repair_optimal"])

    def test_allowed_faults_are_reported_and_pass(self):
        allow = [f"--allow={fault}" for fault in ("par-too-high", "par-too-low", "already-solved", "duplicate")]
        self.output("check", *allow, stdin=self.PACK, status=1)
        self.assertIn("line 5: unsolvable", self.output("check", *allow, "--allow=unsolvable", stdin=self.PACK))
        self.refusal("check", "--allow", "ugly", stdin=self.PACK, mentions="par-too-high")

    def test_duplicates_across_files_and_bad_levels(self):
        self.write("a.txt", "11\n11\n\n10\n00\n")
        self.write("b.txt", "1\x1b\n00\n\n10\n00\n")
        report = self.refusal("check", "a.txt", "b.txt", cwd=self.folder, mentions="b.txt:1").stdout
        self.assertIn("b.txt:4: duplicate of a.txt:4", report)
        results = self.results("check", "a.txt", "b.txt", cwd=self.folder, status=2)
        self.assertEqual([result["status"] for result in results], ["optimal", "optimal", "error", "optimal"])

    def test_names_stay_text(self):
        self.assertNotIn("\x1b", self.output("check", stdin='{"name": "\\u001b[2J", "board": ["00"]}', status=1))

    def test_a_repair_keeps_holes(self):
        [result] = self.results("check", "--board", "10_/___/_00", status=1)
        self.assertEqual([[cell is None for cell in row] for row in result["repair"]],
                         [[False, False, True], [True, True, True], [True, False, False]])

    def test_undecided_par(self):
        made = run("generate", "--size", 123, "--seed", 1, "--json", "--time-limit", 0.3)
        self.assertEqual(made.returncode, 3, made.stderr)
        self.assertNotIn("par", made.stdout)
        for par, status, faults in ((6000, 3, []), (1, 1, ["par-too-low"]), (15000, 1, ["par-too-high"])):
            level = f'{{"par": {par},' + made.stdout[1:]
            [result] = self.results("check", "--time-limit", 0.3, stdin=level, status=status)
            self.assertEqual((result["status"], result["faults"]), ("feasible", faults))

    @needs_cases
    def test_tiger(self):
        results = self.results("check", CASES / "levels" / "tiger.jsonl", status=1)
        self.assertEqual(sum(result["count"] == result["par"] for result in results), 1050)
        self.assertEqual([result["faults"] for result in results if result["faults"]], [["duplicate"]] * 36)


class AnalyzeTest(ProgramTest):
    def test_large_counts(self):
        [free] = self.results("analyze", "--size", 10, "--distribution")
        self.assertEqual(free["distribution"], [str(math.comb(100, presses)) for presses in range(101)])
        [tied] = self.results("analyze", "--size", 17, "--distribution")
        self.assertEqual((tied["solvable_one_in"], sum(map(int, tied["distribution"]))), ("4", 2 ** 287))
        self.assertEqual(tied["distribution"][:30], [str(math.comb(289, presses)) for presses in range(30)])

    def test_a_pack_gives_each_set_of_rules_once(self):
        results = self.results("analyze", stdin="11\n11\n\n10\n00\n\n111\n111\n")
        self.assertEqual([(result["index"], result["nullity"]) for result in results], [(1, 0), (3, 2)])

    def test_refusals(self):
        self.refusal("analyze", "--size", 19, "--distribution", mentions="out of reach")
        self.refusal("analyze", "--size", 39, "--quiet-patterns", "--max-memory", "8K", mentions="--max-memory")
        self.refusal("analyze", "--preset", "cube", "--distribution", "--time-limit", 0.01, mentions="--time-limit")

    def test_stopped(self):
        [result] = self.results("analyze", "--size", 1000000, "--time-limit", 0.001, status=3)
        self.assertEqual((result["status"], result.get("nullity")), ("unknown", None))

    @needs_cases
    def test_published_distributions(self):
        for preset, name in (("classic", "A079873"), ("2000", "A079875")):
            [result] = self.results("analyze", "--preset", preset, "--distribution", "--time-limit", 0)
            self.assertEqual(dict(enumerate(map(int, result["distribution"]))), read_sequence(name))
            self.assertEqual(result["worst_case"], max(read_sequence(name)))

    @needs_cases
    def test_published_nullities(self):
        for wrap, name, last in (("none", "A159257", 3000), ("both", "A165738", 90)):
            results = self.results("analyze", "--size", f"1..{last}", "--wrap", wrap)
            self.assertEqual({result["rows"]: result["nullity"] for result in results},
                             {side: nullity for side, nullity in read_sequence(name).items() if side <= last})


class GenerateTest(ProgramTest):
    def test_hard_pars(self):
        for side, par, number in ((5, 15, 100), (9, 35, 30)):
            levels = self.results("generate", "--size", side, "--par", par, "--number", number, "--seed", 1)
            self.assertEqual(len({str(level["board"]) for level in levels}), number)
            self.assertEqual({level["par"] for level in levels}, {par})
            self.assertEqual({fewest(level["board"]) for level in levels}, {par})

    def test_a_seed_is_pinned(self):
        pinned = {"--size 4": "0110 1110 0000 0101",
                  "--size 5 --par 15": "11000 01110 10111 00001 01011",
                  "--size 3 --states 4 --goal uniform --par 9":
                  '{"board":[[0,0,0],[2,0,0],[2,3,2]],"states":4,"goal":"uniform","par":9}'}
        for options, board in pinned.items():
            for threads in (1, 2):
                self.assertEqual(self.output("generate", *options.split(), "--seed", 7, "--threads", threads).split(),
                                 board.split())

    def test_a_seed_is_pinned_where_a_hard_board_is_made_from_tied_answers(self):
        pairs = "/".join(f"{index % 30},{(index + 1 + index // 30 * 6) % 30}" for index in range(70))
        [level] = self.results("generate", "--size", "1x30", "--buttons", pairs, "--par", 13, "--seed", 7)
        self.assertEqual("".join(map(str, level["board"][0])), "011110010101011101010001110010")

    def test_what_is_written_holds_its_rules_and_symbols(self):
        torus = self.output("generate", "--size", 5, "--wrap", "both", "--par", 5, "--seed", 1)
        self.assertEqual(self.output("solve", "--count", stdin=torus), "5\n")
        self.assertEqual(self.output("generate", "--size", 4, "--seed", 7, "--on", "X", "--off", ".").split(),
                         [".XX.", "XXX.", "....", ".X.X"])
        self.assertNotIn("\x1b", self.refusal("generate", "--size", 3, "--symbols", "a,\x1b", mentions="x1b").stderr)

    def test_a_drawn_seed_is_shown_and_more_boards_only_add(self):
        drawn = run("generate", "--size", 5, "--number", 3)
        seed = re.search(r"seed (\d+)", drawn.stderr)[1]
        self.assertTrue(self.output("generate", "--size", 5, "--number", 9, "--seed", seed).startswith(drawn.stdout))

    def test_output_reads_back(self):
        for rules in ("--preset merlin", "--preset cube", "--size 1x7", "--size 3 --states 12 --direction down",
                      "--buttons 0,1/1,2,2/0,3/3/1 --states 4 --goal uniform", "--size 4 --wrap both --pattern king"):
            make = ("generate", *rules.split(), "--number", 4, "--par", 3, "--seed", 1)
            audits = self.results("check", stdin=self.output(*make, "--json"))
            self.assertEqual([(audit["count"], audit["par"]) for audit in audits], [(3, 3)] * 4, rules)
            self.assertEqual(self.output("solve", "--count", *rules.split(), stdin=self.output(*make)), "3\n" * 4)

    def test_requests_that_cannot_be_met(self):
        for options, reason in (("--size 9 --par 50", "no board has par 50"),
                                ("--size 5 --par 15 --number 7351", "only 7350 boards"),
                                ("--size 19 --par 1 --number 362", "at most 361 boards"),
                                ("--size 5 --number 8388608", "only 8388607"),
                                ("--size 9 --par 39 --time-limit 0.1", "--time-limit")):
            done = run("generate", *options.split())
            self.assertEqual((done.returncode, done.stdout), (1, ""), options)
            self.assertIn(reason, done.stderr)

    def test_refusals(self):
        self.refusal("generate", mentions="--size")
        self.refusal("generate", "--size", 5, "--number", 0, mentions="--number")
        self.refusal("generate", "--size", 9, "--number", 10 ** 9, "--max-memory", "1G", mentions="--max-memory")

    def test_each_size_of_a_range(self):
        levels = json_lines(self.output("generate", "--size", "3..5", "--number", 2, "--json"))
        self.assertEqual([len(level["board"]) for level in levels], [3, 3, 4, 4, 5, 5])
        self.assertEqual([level["par"] for level in levels], [fewest(level["board"]) for level in levels])


class WalkThroughTest(ProgramTest):
    @unittest.skipUnless(shutil.which("jq"), "jq is missing")
    def test_commands_print_what_the_page_shows(self):
        page = (ROOT / "docs" / "levels.md").read_text()
        steps = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.DOTALL)
        self.assertGreater(len(steps), 5)
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        for commands, shown in steps:
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", commands], cwd=self.folder, text=True,
                                  capture_output=True, env={**os.environ, "PATH": path})
            self.assertEqual((done.returncode, done.stderr, done.stdout), (0, "", shown), commands)
