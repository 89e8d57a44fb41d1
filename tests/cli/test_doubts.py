"""Input that must be read as its writer meant it, or refused with what to type for each meaning."""

import json
import random
import unittest

from support import ProgramTest, json_lines, needs_cases, read_cases, run

BOARD = [[1, 1, 0], [0, 0, 1], [0, 1, 1]]
PLAIN = "110\n001\n011\n"


def rows_of(puzzle):
    return "/".join("".join("_" if cell is None else str(cell) for cell in row) for row in puzzle["board"])


class ReadingTest(ProgramTest):
    def parsed(self, text, *options):
        return json_lines(self.output("parse", *options, stdin=text))

    def assert_read(self, boards, texts, *options):
        for text in texts:
            with self.subTest(text=text):
                self.assertEqual([rows_of(puzzle) for puzzle in self.parsed(text, *options)], boards.split())

    def meanings(self, text, word, *options):
        """The puzzles that come of following each reading of a refusal."""
        error, = json_lines(self.refusal("parse", *options, stdin=text, mentions=word).stdout)
        meant = []
        for reading in error["readings"]:
            added = [part for key, value in reading["options"].items()
                     for part in ("--" + key.replace("_", "-"), value)]
            meant.append(self.parsed(reading.get("text", text), *options, *added))
        return meant

    def assert_doubt(self, text, word, boards, *options):
        with self.subTest(text=text):
            self.assertEqual([rows_of(puzzles[0]) for puzzles in self.meanings(text, word, *options)], boards.split())


class NewFormsTest(ReadingTest):
    def test_tables(self):
        body = "| 1 | 1 | 0 |\n| 0 | 0 | 1 |\n| 0 | 1 | 1 |\n"
        heads = ["|   |   |   |", "| a | b | c |", "| 1 | 2 | 3 |", "| left | middle | right |", "|Col 1|Col 2|Col 3|"]
        self.assert_read("110/001/011", [f"{head}\n|---|:-:|--:|\n{body}" for head in heads] + [
            body, "Level 1\n" + body, "|110|\n|001|\n|011|", "| 1 1 0 |\n| 0 0 1 |\n| 0 1 1 |", "1|1|0\n0|0|1\n0|1|1",
            "| 1 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |\n| 0 | 1 | 1 |", "|1|1|0|\n|-|-|-|\n|0|0|1|\n|0|1|1|",
            "a | b | c\n--|---|--\n1 | 1 | 0\n0 | 0 | 1\n0 | 1 | 1",
            "| | A | B | C |\n|-|-|-|-|\n| **1** | x | x | . |\n| **2** | . | . | x |\n| **3** | . | x | x |",
            "+-+-+-+\n|1|1|0|\n+-+-+-+\n|0|0|1|\n+-+-+-+\n|0|1|1|\n+-+-+-+",
            "┌───────┐\n│ ■ ■ □ │\n│ □ □ ■ │\n│ □ ■ ■ │\n└───────┘"])
        self.assert_read("110/000/011", ["|xx-|\n|---|\n|-xx|", "|x|x|-|\n|-|-|-|\n|-|x|x|"])
        self.assert_read("110/001/011 111/000/111", ["|110|001|011|\n|111|000|111|", f"{body}\n|111|\n|000|\n|111|"])
        for text in ("| x |   |\n|---|---|\n|   | x |", "| 11|\n|11 |"):
            self.refusal("solve", stdin=text, mentions="empty")

    def test_labels(self):
        spaced = ["1 1 0", "0 0 1", "0 1 1"]
        texts = [head + "".join(f"{left}{row}\n" for left, row in zip(lefts, spaced))
                 for head in ("", "  a b c\n", "  0 1 2\n", "  1 2 3\n", "Level 1\n  A B C\n")
                 for lefts in (["0 ", "1 ", "2 "], ["1 ", "2 ", "3 "], ["1: ", "2: ", "3: "], ["a ", "b ", "c "],
                               [""] * 3)]
        self.assert_read("110/001/011", texts + [
            ",a,b,c\n1,1,1,0\n2,0,0,1\n3,0,1,1", "  abc\n1 ##.\n2 ..#\n3 .##",
            "\t0\t1\t2\n0\t1\t1\t0\n1\t0\t0\t1\n2\t0\t1\t1",
            "    0 1 2\n  +------\n0 | O O .\n1 | . . O\n2 | . O O"])
        self.assert_read("120/001/211", ["  0 1 2\n0 1 2 0\n1 0 0 1\n2 2 1 1"], "--states", 3)
        self.assert_read("012/100/211", ["0 1 2\n1 0 0\n2 1 1"], "--states", 3)
        self.assert_read("01/10/01", ["0 1\n1 0\n0 1"])
        self.assert_doubt("0 1 2\n1 0 2\n2 2 0\n0 1 1", "label", "102/220/011 012/102/220/011", "--states", 3)
        self.assert_doubt("| 0 | 1 |\n|---|---|\n| 1 | 0 |\n| 1 | 1 |", "label", "10/11 01/10/11")
        self.assert_doubt("0 1 2\n1 0 0\n0 1 1", "label", "100/011 012/100/011")

    def test_any_board_survives_its_frame(self):
        rng = random.Random(1)
        for _ in range(40):
            rows, columns = rng.randint(2, 12), rng.randint(3, 12)
            board = [[rng.choice("01") for _ in range(columns)] for _ in range(rows)]
            labelled = [["", *map(str, range(1, columns + 1))], *([str(row + 1), *board[row]] for row in range(rows))]
            table = ["| " + " | ".join(row) + " |" for row in labelled]
            self.assert_read("/".join(map("".join, board)), [
                "\n".join(map(" ".join, board)), "\n".join("".join(f"{cell:>3}" for cell in row) for row in labelled),
                "\n".join([table[0], "|---" * (columns + 1) + "|", *table[1:]])])

    def test_a_count_of_bare_boards(self):
        for count in (1, 2, 3, 4, 10, 11):
            for board in (PLAIN, "##.\n..#\n.##\n"):
                self.assert_read("110/001/011 " * count, [f"{count}\n" + "\n".join([board] * count)])
        self.assert_read("110/001 " * 3, ["3\n" + "110\n001\n\n" * 3])
        self.refusal("solve", stdin=f"4\n{PLAIN}\n{PLAIN}", mentions="count")

    def test_lit_cells(self):
        keys = '{"rows": 3, "columns": 3, "lit": %s}'
        self.assert_read("110/001/011", [keys % [0, 1, 5, 7, 8], keys % [[0, 0], [0, 1], [1, 2], [2, 1], [2, 2]],
                                         '{"rows": 3, "columns": 3, "board": "110001011"}'])
        self.assert_read("110/001/011", [""], "--size", 3, "--lit", "0,1,5,7,8")
        self.assert_read("110/001/011", [""], "--size", 3, "--lit", "1,2,6,8,9", "--number-from", 1)
        for text, word in [(keys % [9], "from 0"), (keys % [[0, 3]], "3x3"), ('{"lit": [1]}', "rows"),
                           ('{"rows": 2, "columns": 2, "board": ["1"]}', "2x2")]:
            self.refusal("solve", stdin=text, mentions=word)

    def test_named_lights(self):
        text = '{"edges": [["hall", "den"], ["den", "attic"]], "lit": ["attic", "den"]}'
        result, = self.results("solve", stdin=text)
        self.assertEqual((result["nodes"], result["presses"]), (["hall", "den", "attic"], [0, 0, 1]))
        self.assertTrue(self.output("solve", stdin=self.output("parse", stdin=text)).endswith(": attic\n"))
        self.refusal("solve", stdin=text.replace('["attic"', '["loft"'), mentions="loft")

    def test_sparse6(self):
        edges = [[0, 1], [0, 2], [1, 2], [5, 6]]
        self.assertEqual(self.parsed(">>sparse6<<:Fa@x^\n", "--fill", "on"),
                         self.parsed(json.dumps({"edges": edges}), "--fill", "on"))

    def test_a_no_break_space_is_a_space(self):
        texts = [json.dumps({"board": BOARD}, indent=1), " " + json.dumps(BOARD) + " ", f"grid = {BOARD} ;",
                 "[[1 1 0]\n [0 0 1]\n [0 1 1]]"]
        self.assert_read("110/001/011", [text.replace(" ", "\xa0") for text in texts])
        self.assertEqual(self.parsed('{"name":\xa0"a\xa0b", "board": ["1"]}')[0]["name"], "a\xa0b")

    def test_a_board_in_place_of_a_file(self):
        self.refusal("solve", "100/010/001", mentions="--board 100/010/001")
        self.assertNotIn("--board", self.refusal("solve", "level.txt", mentions="cannot open").stderr)


class DoubtsTest(ReadingTest):
    def test_one_line(self):
        for text in ("110001011", "1 1 0 0 0 1 0 1 1", "Level 1\n##...#.##", '{"board": "110001011"}'):
            self.assert_doubt(text, "--size", "110/001/011 110001011")
        self.assert_read("110001011", ["1 9\n110001011", '{"board": ["110001011"]}'])
        self.assert_read("110001011", ["110001011"], "--buttons", "0,8")
        self.assert_read("1100", ["1100"])

    def test_a_blank_line_inside_a_square(self):
        for text in ("110\n\n001\n011", "1,1,0\n0,0,1\n,,\n0,1,1"):
            self.refusal("solve", stdin=text, mentions="--size 3x3")
        self.assert_read("1100/0011 1111/0000", ["1100\n0011\n\n1111\n0000"])

    def test_a_start_and_a_goal(self):
        goal = "010\n111\n000\n"
        for text in (f"Start:\n{PLAIN}\nGoal:\n{goal}", f"Initial state\n{PLAIN}Final state\n{goal}",
                     f"{PLAIN}\nTarget\n{goal}", f"目标：\n{goal}\n初始：\n{PLAIN}",
                     f"start = {BOARD}\ngoal = [[0,1,0],[1,1,1],[0,0,0]]"):
            with self.subTest(text):
                one, two = self.meanings(text, "--goal")
                self.assertEqual((one, len(two)), ([{"board": BOARD, "goal": [[0, 1, 0], [1, 1, 1], [0, 0, 0]]}], 2))
        self.assert_read("110/001/011 010/111/000", [f"Level 1\n{PLAIN}\nFinal level\n{goal}"])
        self.assert_read("110/001/011 010/111/000 11/11", [f"Start\n{PLAIN}\nGoal\n{goal}\nBonus\n11\n11"])

    def test_edges_with_no_light_0(self):
        meant = self.meanings('{"edges": [[1, 2], [2, 3]]}', "from 0", "--fill", "on")
        self.assertEqual([puzzles[0]["lights"] for puzzles in meant], [[1] * 3, [1] * 4])
        self.assertEqual(len(self.parsed('{"lights": [1, 1, 1], "edges": [[1, 2]]}')[0]["lights"]), 3)

    def test_blanks_that_may_be_cells(self):
        self.assert_doubt("11\n 11\n  11", "hole", "11__/_11_/__11 1100/0110/0011 11/11/11")
        self.assert_doubt("1 0\n  1 1\n0 1", "hole", "10_/_11/01_ 100/011/010 10/11/01")
        self.assert_read("110/001/011", ["110\n    001\n    011", "1 1 0\n 0 0 1\n0 1 1", "3 3\n110\n 001\n011"])
        self.assert_doubt("1,1,\n1,1,", "empty", "110/110 11/11")
        self.assert_doubt(",\n1,1\n1,1", "empty", "00/11/11 11/11")
        self.assert_read("11/11", ["1 1;\n1 1;", "2,2,\n1,1,\n1,1,"])

    def test_characters_in_pairs(self):
        self.assert_doubt("██░░\n░░██", "pairs", "10/01 1100/0011", "--on", "█")
        self.assert_doubt("##....\n..####\n##..##", "pairs", "100/011/101 110000/001111/110011")
        self.assert_read("10/01", ["██░░\n░░██"], "--on", "█", "--size", 2)
        self.assert_read("1100/0011", ["1100\n0011", "##..\n..##"])

    def test_a_row_that_looks_like_a_comment_or_a_title(self):
        self.assert_doubt("# 1 #\n1 0 1\n# 1 #", "--hole", "_1_/101/_1_ 101")
        self.assert_doubt("on,off,on\n0,1,0\n1,1,1", "title", "010/010/111 101/010/111 010/111")
        self.assert_read("110/001/011",
                         [f"{title}\n{PLAIN}" for title in ("Level 101", "foo", "# 1 0 1", "on,off,on\n")])
        self.assert_read("110/001/011", ["My first level\n" + PLAIN], "--states", 3)

    def test_symbols_named_for_numbers(self):
        self.assert_read("110/001/011", ["[[0,0,1],[1,1,0],[1,0,0]]", "a = [0 0 1; 1 1 0; 1 0 0]"], "--on", "0")
        self.assert_read("110/001/011", [json.dumps({"board": BOARD})], "--on", "1", "--off", "0")
        self.refusal("solve", "--on", "0", stdin=json.dumps({"board": BOARD}), mentions="--on")
        self.refusal("solve", "--on", "0", "--format", "bitmask", "--size", 3, stdin="5", mentions="--on")

    def test_buttons_that_look_like_a_matrix(self):
        keys = {"lights": [1, 0], "buttons": [[1, 1], [0, 1]]}
        self.assertEqual([puzzles[0]["steps"] for puzzles in self.meanings(json.dumps(keys), "steps")],
                         [[[1, 1], [0, 1]], [[0, 2], [1, 1]]])
        for mark in ({"warnings": ["as parse wrote it"]}, {"par": 1}, {"x-page": {"layout": "row"}}):
            again = self.output("parse", stdin=json.dumps(keys | mark, separators=(",", ":")))
            self.assertEqual(self.parsed(again)[0]["steps"], [[0, 2], [1, 1]])

    @needs_cases
    def test_outside_cases(self):
        for case in read_cases("misread.jsonl") + read_cases("pasted.jsonl"):
            with self.subTest(case["name"]):
                done = run("solve", "--count", *case.get("options", []), stdin=case["text"])
                if "counts" in case or done.returncode != 2:
                    self.assertEqual(done.stdout.split(), list(map(str, case.get("counts") or case["or_counts"])))
                else:
                    self.assertIn(case["mentions"], done.stderr)


if __name__ == "__main__":
    unittest.main()
