"""The options, results and exit statuses of solve, and verify."""

import json
import struct
import unittest
import xml.dom.minidom
import zlib

from support import ProgramTest, needs_cases, read_sequence, run

DIAGONAL = "100/010/001"
UNSOLVABLE = "100/000"


class SolveTest(ProgramTest):
    def test_the_json_result(self):
        self.assertEqual(self.results("solve", "--board", DIAGONAL), [{
            "index": 1, "rows": 3, "columns": 3, "status": "optimal", "count": 3, "lower_bound": 3,
            "presses": [[1, 0, 0], [0, 1, 0], [0, 0, 1]], "nullity": 0, "solutions": "1", "method": "enumeration"}])
        result = self.results("solve", "--board", UNSOLVABLE, status=1)[0]
        self.assertEqual((result["status"], len(result["witnesses"])), ("unsolvable", 1))
        self.assertFalse({"count", "presses"} & set(result))
        self.assertEqual(self.results("solve", "--board", "11/11", "--goal", "uniform")[0]["goal"], 1)

    def test_people_get_a_grid_and_a_list(self):
        text = self.output("solve", "--board", DIAGONAL)
        self.assertIn("3 presses, proven fewest\n  Board    Presses\n  1 0 0    1 . .\n  0 1 0    . 1 .\n", text)
        self.assertIn("(1,1), (2,2), (3,3)", text)

    def test_people_get_the_witness_in_words(self):
        text = self.output("solve", "--board", "10", status=1)
        self.assertIn("even number of the marked lights, and 1 of them is on", text)
        self.assertTrue(text.endswith("  1 0      * *\n"))
        self.assertIn("multiple of 3", self.output("solve", "--board", "10", "--states", 3, status=1))

    def test_the_worst_status_wins_and_indexes_run_across_files(self):
        files = [self.write("a.txt", DIAGONAL), self.write("b.txt", UNSOLVABLE), self.folder / "missing.txt", "-"]
        self.assertEqual(self.output("solve", "--count", *files[:2], status=1), "3\nunsolvable\n")
        results = self.results("solve", *files, stdin=DIAGONAL, status=2)
        self.assertEqual([(result["index"], result["status"]) for result in results],
                         [(1, "optimal"), (2, "unsolvable"), (3, "error"), (4, "optimal")])

    def test_odd_file_names(self):
        for name in ("[a,b]", "-x"):
            self.write(name, DIAGONAL)
            self.assertEqual(self.output("solve", "--count", "--", name, cwd=self.folder), "3\n")
        self.refusal("solve", "", stdin=DIAGONAL, mentions="cannot open")

    def test_unproven_counts_are_never_bare(self):
        hard = ["solve", "--count", "--size", 383, "--fill", "on"]
        self.assertRegex(self.output(*hard, "--any"), r"^\d+\.\.\d+\n$")
        self.assertRegex(self.output(*hard, "--time-limit", 0.1, status=3), r"^(\d+\.\.\d+|unknown)\n$")

    def test_goals_and_rules_as_options(self):
        for options, count in [
                (["--board", "000/000/000", "--goal", DIAGONAL], 3), (["--board", "#./..", "--goal", "#./.."], 0),
                (["--board", "XO/OO", "--on", "X", "--goal", "10/00"], 0),
                (["--size", 3, "--fill", "off", "--goal", "on"], 5),
                (["--board", "1", "--states", 5], 4), (["--board", "1", "--states", 5, "--direction", "down"], 1),
                (["--board", "111", "--buttons", "0/1/2/0,1,2"], 1), (["--board", "110001011", "--size", 3], 4),
                (["--preset", "merlin", "--board", "111101111"], 0), (["--preset", "classic", "--fill", "on"], 15)]:
            with self.subTest(options):
                self.assertEqual(self.output("solve", "--count", *options), f"{count}\n")
        self.assertEqual(self.results("solve", "--preset", "cube", "--fill", "on")[0]["nullity"], 6)

    def test_bad_usage(self):
        for options in (["--fill", "on"], ["--size", "3..5"], ["--size", "0"], ["--size", "5..3"], ["--size", "3x"],
                        ["--states", "1"], ["--states", "3", "--states", "4"], ["--goal", "101"], ["--goal", "2"],
                        ["--wrap", "left"], ["--pattern", "11/11"], ["--buttons", "0,,1"], ["--preset", "maxi"],
                        ["--buttons", "0", "--wrap", "both"], ["--on", "x", "--off", "x"], ["--on", ""],
                        ["--threads", "-1"],
                        ["--time-limit", "-1"], ["--time-limit", "nan"], ["--max-memory", "lots"],
                        ["--count", "--json"],
                        ["--board", "1", "file.txt"], ["--board", ""], ["--fill", "2", "--size", "3"], ["--nonsense"]):
            with self.subTest(options):
                self.refusal("solve", *options, stdin=DIAGONAL, mentions="lightsout: ")
        self.refusal(mentions="solve")
        self.refusal("slove", mentions="solve")

    def test_help_and_version(self):
        self.assertRegex(self.output("--version"), r"^lightsout \d+\.\d+\.\d+\n$")
        for command in ([], ["solve"], ["verify"], ["judge"]):
            self.assertIn("Examples:", self.output(*command, "--help"))

    @needs_cases
    def test_published_counts_and_nullities(self):
        fewest, nullity = read_sequence("A075464"), read_sequence("A159257")
        counts = self.output("solve", "--count", "--size", "1..60", "--fill", "on").split()
        self.assertEqual(counts, [str(fewest[side]) for side in range(1, 61)])
        results = self.results("solve", "--any", "--size", "1..130", "--fill", "on")
        self.assertEqual([result["nullity"] for result in results], [nullity[side] for side in range(1, 131)])


class OutputTest(ProgramTest):
    def solve_to(self, name, *options, **how):
        self.output("solve", "--output", self.folder / name, *options, **how)
        return (self.folder / name).read_bytes()

    def test_text_and_a_summary_only(self):
        self.assertEqual(self.solve_to("out.txt", "--board", DIAGONAL), b"100\n010\n001\n")
        self.assertNotIn("presses", self.results("solve", "--board", DIAGONAL, "--output", self.folder / "out.txt")[0])

    def test_png_has_one_pixel_a_cell(self):
        for options, header, pixels in [(["--board", DIAGONAL], (3, 3, 1), b"\0\x7f\0\xbf\0\xdf"),
                                        (["--board", "1", "--states", 3], (1, 1, 8), b"\0\0")]:
            data = self.solve_to("out.png", *options)
            self.assertEqual(struct.unpack(">IIB", data[16:25]), header)
            self.assertEqual(zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:]), pixels)

    def test_a_name_in_svg_stays_text(self):
        name = '</text><script>alert("&")</script>'
        drawing = xml.dom.minidom.parseString(
            self.solve_to("out.svg", stdin=json.dumps({"name": name + "\x00\uffff", "board": DIAGONAL})))
        self.assertTrue(drawing.getElementsByTagName("title")[0].firstChild.data.startswith(name))
        self.assertEqual([len(drawing.getElementsByTagName(tag)) for tag in ("script", "circle")], [0, 3])

    def test_a_failed_run_leaves_the_file(self):
        path = self.write("out.pbm", "before")
        for text, status in [(UNSOLVABLE, 1), ("10/1", 2), (f"{DIAGONAL}\n{DIAGONAL}", 2),
                             ('{"board": ["1"], "states": 3}', 2)]:
            self.output("solve", "--output", path, stdin=text, status=status)
            self.assertEqual((path.read_text(), list(self.folder.iterdir())), ("before", [path]))
        self.refusal("solve", "--board", "1", "--output", self.folder / "out.gif", mentions=".png")
        self.refusal("solve", "--board", "1", "--output", self.folder / "no" / "out.txt", mentions="cannot write")

    def test_a_large_pbm_is_written_without_holding_the_presses(self):
        for puzzle in (["--size", "1500x1601"], ["--size", 19], ["--size", 19, "--goal", "uniform"]):
            text = self.solve_to("out.txt", *puzzle, "--fill", "on").split()
            size = (len(text[0]) + 7) // 8
            pixels = b"".join(int(row.ljust(8 * size, b"0"), 2).to_bytes(size, "big") for row in text)
            self.assertEqual(self.solve_to("out.pbm", *puzzle, "--fill", "on"),
                             f"P4\n{len(text[0])} {len(text)}\n".encode() + pixels)
        large = ["--size", 8000, "--fill", "on", "--any", "--max-memory", "2M"]
        self.assertEqual(len(self.solve_to("out.pbm", *large)), len("P4\n8000 8000\n") + 8_000_000)
        self.refusal("solve", *large, "--output", self.folder / "out.png", mentions="--max-memory")

    def test_a_link_is_written_through(self):
        target = self.write("target.txt", "before")
        (self.folder / "link.txt").symlink_to(target)
        self.solve_to("link.txt", "--board", "1")
        self.assertEqual(target.read_text(), "1\n")


class VerifyTest(ProgramTest):
    def test_every_form_of_answer(self):
        puzzle = self.write("puzzle.txt", DIAGONAL)
        for answer in ("100\n010\n001\n", "3 3\n1 0 0\n0 1 0\n0 0 1", "100010001", "x../.x./..x", "P1 3 3 100010001",
                       "[[1,0,0],[0,1,0],[0,0,1]]", self.output("solve", "--json", puzzle)):
            with self.subTest(answer):
                text = self.output("verify", puzzle, "-", stdin=answer)
                self.assertIn("3 presses; the goal is reached", text)
                self.assertTrue(text.endswith("000\n000\n000\n"))

    def test_wrong_presses(self):
        text = self.output("verify", "--board", DIAGONAL, "-", stdin="100/000/000", status=1)
        self.assertIn("1 press; the goal is not reached", text)
        self.assertTrue(text.endswith("010\n110\n001\n"))

    def test_presses_that_do_not_fit(self):
        for answer in ("", "10\n01\n00", "100", "100\n010\n001\n000", "100/010\n100/010", "020/000", "010/000",
                       "(1,2)", "{}"):
            with self.subTest(answer):
                self.assertEqual(self.refusal("verify", "--board", "1_0/010", "-", stdin=answer, mentions="").stdout,
                                 "")

    def test_presses_as_solve_shows_them(self):
        for answer, count in [("1 . .\n. 1 .\n. . 1", 3), ("(1,1), (2,2),\n  (3,3)", 3), ("(1, 1) (2, 2) x3 (3, 3)", 5),
                              ("3 0 0\n0 1 0\n0 0 11", 15), ("[[3,0,2],[0,1,0],[0,0,1]]", 7), ("300/010/001", 5)]:
            self.assertIn(f" {count} presses; the goal is reached",
                          self.output("verify", "--board", DIAGONAL, "-", stdin=answer))
        self.assertIn("locked", self.output("verify", "--board", "0", "--locked", "1", "-", stdin="2", status=1))

    def test_a_limit_is_blamed_only_when_no_answer_is_within_it(self):
        dials = ["solve", "--states", "997,1009,1013,1019", "--board", "0,0,0,0", "--goal", "1,1,1,1"]
        self.assertEqual(self.results(*dials, "--steps", "1,1,1,1/1,2,3,4", "--any")[0]["presses"], [1, 0])
        gears = ["solve", "--states", "999983,999979,999961,999959", "--board", "0,0,0,0", "--goal", "5,77777,123456,9",
                 "--steps", "1,1,1,1/1,2,3,4/4,1,3,2/2,7,1,1/3,3,1,5/1,6,2,3"]
        self.assertLess(self.results(*gears, "--time-limit", 0.2, status=3)[0]["count"], 10**6)
        self.refusal(*dials, "--steps", "1,2,3,4", mentions="2147483646")

    def test_each_button_is_listed_up_to_its_own_turn(self):
        for direction, listed in [("up", [[1, 2, 0], [0, 1, 1], [1, 0, 2], [0, 2, 3], [1, 1, 4], [0, 0, 5]]),
                                  ("both", [[0, 0, -1], [0, 1, 1], [1, -1, 0], [1, 0, 2], [0, -1, 3], [1, 1, -2]])]:
            result, = self.results("solve", "--states", "2,3", "--board", "1,1", "--steps", "1,0/0,1/1,1", "--list",
                                   "all", "--direction", direction)
            self.assertEqual(result["listed"], sorted(listed, key=lambda counts: (sum(map(abs, counts)), counts)))

    def test_written_presses_read_back(self):
        for puzzle in ({"board": ["11", "00", "21"], "states": 3, "pattern": "1"},
                       {"board": ["1_1", "111"], "pattern": "1"},
                       {"lights": [1, 11], "buttons": [[0], [1], [0, 1]], "states": 12}, {"board": ["1", "1", "1"]}):
            path = self.write("puzzle.json", json.dumps(puzzle))
            self.output("solve", path, "--output", self.folder / "presses.txt")
            self.output("verify", path, self.folder / "presses.txt")
        self.output("verify", "--board", "011/101/110", "--on", "0", "-", stdin=DIAGONAL)

    def test_witnesses(self):
        for options in (["--board", UNSOLVABLE], ["--board", "10", "--states", "4", "--goal", "uniform"]):
            result = json.loads(run("solve", "--json", *options).stdout)
            self.assertIn("witnesses prove", self.output("verify", *options, "-", stdin=json.dumps(result)))
            result["witnesses"][-1][0][0] ^= 1
            self.assertIn("do not prove", self.output("verify", *options, "-", stdin=json.dumps(result), status=1))


if __name__ == "__main__":
    unittest.main()
