"""Text boards as people type and save them."""

import unittest

from support import ProgramTest, json_lines, needs_cases, read_cases, run

PLAIN = "110\n001\n011\n"


class TextTest(ProgramTest):
    def answers(self, text, *options):
        """Shape, presses and status stand for the board that was read. An error is None."""
        results = json_lines(run("solve", "--json", *options, stdin=text).stdout)
        keys = ("status", "rows", "columns", "presses", "witnesses")
        return [None if result["status"] == "error" else [result.get(key) for key in keys] for result in results]

    def assert_read_as(self, boards, texts, *options, states=2):
        expected = [board and self.answers(f'{{"board": "{board}", "states": {states}}}')[0] for board in boards]
        self.assertEqual([answer is None for answer in expected], [board is None for board in boards])
        for text in texts:
            with self.subTest(text=text):
                self.assertEqual(self.answers(text, "--states", states, *options), expected)

    def assert_refused(self, mentions, texts, *options):
        for text in texts:
            with self.subTest(text=text):
                done = self.refusal("solve", "--count", *options, stdin=text, mentions=mentions)
                self.assertEqual(done.stdout, "error\n")

    def test_encodings_and_line_ends(self):
        ends = [PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\u2028", "\x85", " \t\n  ")]
        encodings = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        self.assert_refused("save it as UTF-8", [PLAIN.encode(name) for name in encodings[1:]])
        self.assert_refused("damaged", [PLAIN.encode("utf-16")[:-1]])
        encoded = [("\ufeffÉtage 🙂\n" + PLAIN).encode(name) for name in encodings]
        self.assert_read_as(["110/001/011"], ends + encoded + [PLAIN.strip(), PLAIN + "\x1a", b"\xc9tage\n110/001/011"])

    def test_separators(self):
        spaced = [separator.join("110") + "\n" + separator.join("001") + "\n" + separator.join("011")
                  for separator in (" ", "   ", "\t", ",", ", ", ";", "\xa0", "，")]
        self.assert_read_as(["110/001/011"], spaced + [
            '"1","1","0"\n"0","0","1"\n"0","1","1"\n', "Level 1,,,\n,,,\n,1,1,0\n,0,0,1\n,0,1,1\n,,,\n",
            "3,3,\n1,1,0\n0,0,1\n0,1,1\n", "110/001/011", "|110|001|011|", "1 1 0 / 0 0 1 / 0 1 1", "3 3/110/001/011",
            "3 3\n110/001/011\n", "3 3\n110 001 011\n", "3 3\n\n110\n\n001\n\n011\n\n"])

    def test_an_empty_cell_is_not_dropped(self):
        self.assert_refused("empty", ["1,,1\n1,,1\n", "1,1,\n,1,1\n", "110//011"])

    def test_pairs_of_symbols(self):
        pairs = ["#.", "*.", "x.", "X.", "o.", "O.", "x-", "o#", "O#", "■□", "●○"]
        boards = [PLAIN.translate(str.maketrans("10", pair)) for pair in pairs]
        self.assert_read_as(["110/001/011"], boards + ["xX.\n..x\n.XX\n", "# # .\n. . #\n. # #\n"])

    def test_named_symbols(self):
        self.assert_read_as(["110/001/011"], ["bbw\nwwb\nwbb", "A\nbb.\n..b\n.bb", "BBw\nwwB\nwBB"], "--on", "b")
        self.assert_read_as(["110/001/011"], ["bbw\nwwb\nwbb"], "--off", "w")
        self.assert_read_as(["110/001/011"], ["001\n110\n100"], "--on", "0")
        self.assert_read_as(["110/001/011"], ["OOo\nooO\noOO"], "--on", "O")
        self.assert_read_as(["11_/001/011"], ["⬜️⬜️?\n⬛️⬛️⬜️\n⬛️⬜️⬜️"], "--on", "⬜️", "--hole", "?")
        self.assert_refused("stray", ["bbw\nwwb\nw.b"], "--on", "b")

    def test_symbols_in_doubt(self):
        self.assert_refused("--on",
                            ["xo\nox", "*#\n#*", "bw\nwb", "##\n##", "# #\n# #", "oO\nOo", "# * *\n* * *\n* * *"])
        for text in ("bwwb\nbbwb\nbwwb\nbwww", "*##*\n**#*\n*##*\n*###"):
            self.assertEqual(self.output("solve", "--count", "--goal", "uniform", stdin=text), "4\n")
        self.assert_refused("--states", ["121\n212", "120\n201"], "--goal", "uniform")

    def test_symbols_are_settled_once_a_file(self):
        self.assert_read_as(["11/11", "10/01"], ["##\n##\n\n#.\n.#\n"])
        self.assert_read_as(["00/00", "10/01"], ["##\n##\n\nO#\n#O\n"])
        self.assert_read_as(["10/01", None], ["#.\n.#\n\nO#\n#O\n", "10\n01\n\nx.\n.x\n"])

    def test_letters_are_states_from_ten(self):
        self.assert_read_as(["ab0/1z9"], ["AB0\n1Z9", "Level 1\na b 0\n1 z 9"], states=36)
        self.assert_refused("--states", ["ab0\n1c9"], "--states", 12)

    def test_comments(self):
        self.assert_read_as(["110/001/011"], [
            "// a\n110\n// b\n001\n011\n// c", "# a\n110\n# 1 0\n001\n011\n#\n", "# - - -\nxx.\n..x\n.xx\n",
            "# my board\n##.\n..#\n.##\n", f"```text\n{PLAIN}```\n"])

    def test_titles_become_names(self):
        self.assertEqual(self.results("solve", stdin="P1\n" + PLAIN)[0]["name"], "P1")
        for title in ("Level 12", "Level 100", "A", "L1", "#1", "foo", "1. Easy", "第1关", "[Intro]", "5x5 easy", "a/b"):
            for text in (f"{title}\n{PLAIN}", f"{title}\n\n3 3\n{PLAIN}", f"Pack of mine\n\n{title}\n110/001/011"):
                with self.subTest(text=text):
                    self.assertEqual([(r["name"], r["count"]) for r in self.results("solve", stdin=text)], [(title, 4)])
        results = self.results("solve", stdin=f"Level 1\n{PLAIN}Level 2\n{PLAIN}")
        self.assertEqual([(r["name"], r["line"]) for r in results], [("Level 1", 2), ("Level 2", 6)])

    def test_a_mistyped_row_or_size_line_is_no_title(self):
        firsts = ["11O", "l10", "OOO", "1?0", "a10", "11", "1100", "110x", "1 1 O", "xx.", "???", "110 top row",
                  "3x3", "3 x 3", "4", "3 3 3", "3 O", "-3 3", "3*3", "0 3", "3 3 easy", "e 3", "a0/01",
                  "NaN,1,0", "n/a 1 0", "about 1;1;0", "1,1,0,notes",
                  "Level 1: 110/001/011"]
        self.assert_refused("line ", [f"{first}\n{PLAIN}" for first in firsts])
        self.assert_refused("line 2", ["110\nabc\n011", "110\n0|1\n011", "3 3\nabc\n001\n011"])
        self.assert_read_as([None, "110/001/011"], ["a1011\n\n" + PLAIN])
        self.assert_refused("line 4", [PLAIN + "the end", "Level 1\n110\n001\ne011", "Level 1\n1,1\n0,0\nNaN,1"])
        self.assert_read_as([None, "10/01"], ["Level 1\n11000\n00100\ne01100\n\nLevel 2\n10\n01"])
        self.assert_refused("line 2", ["1\t1\t0\n#\t0\t1\n0\t1\t1"])

    def test_a_size_line_that_lies(self):
        self.assert_refused("size line", [
            "3 3\n110\n001", "2 3\n" + PLAIN, "3 2\n" + PLAIN, "2 3\n\n110\n\n001\n\n011", "3 3", "99999 99999\n1\n"])

    def test_shapes_in_doubt(self):
        self.assert_refused("--size", ["110\n\n001\n\n011", "1/1/0\n0/0/1", "1\n0\n\n1\n1",
                                       "110 001 011", "110 101", "10 01\n11 00"])
        both_ways = "2 2\n1 0\n0 1\n"
        self.assert_refused("--size", [both_ways], "--states", 3)
        self.assert_read_as(["10/01"], [both_ways], "--size", 2, states=3)
        self.assert_read_as(["22/10/01"], [both_ways], "--size", "3x2", states=3)
        self.assert_read_as(["22/10"], ["2 2\n1 0\n"], states=3)
        self.assert_read_as(["1/", "0/"], ["1 1\n1\n1 1\n0\n"])
        self.assert_read_as(["110/", "011/"], ["1 3\n110\n\n1 3\n011\n"])

    def test_size_fixes_the_shape(self):
        self.assert_read_as(["110/001/011", "111/000/111"], [
            "110001011111000111", "110 001 011\n111 000 111", "1100\n0101\n1111\n0001\n11", PLAIN + "111\n000\n111",
            "3 3\n110\n001\n011\n3 3\n111000111", "First\n110001011\nSecond\n111\n\n000\n\n111",
            "|1|1|0|\n|0|0|1|\n|0|1|1|\n111/000/111"], "--size", 3)
        self.assert_refused("--size", ["4 4\n1100\n0011\n0110\n1111", "110\n001", "110\n00\n011\n" + PLAIN], "--size",
                            3)

    def test_size_with_rows_that_look_like_size_lines(self):
        self.assert_read_as(["22/10", "01/22", "22/11", "00/22"], [
            "2 2\n1 0\n\n0 1\n2 2\n\n2 2\n1 1\n\n0 0\n2 2\n", "2 2\n22\n10\n2 2\n01\n22\n2 2\n22\n11\n2 2\n00\n22\n"
        ], "--size", 2, states=3)
        self.assert_refused("size line or cells", ["2 2\n1 0\n0 1\n" * 2], "--size", 2, "--states", 3)

    def test_a_fault_leaves_the_other_boards_in_place(self):
        boards = ["110/001/011", None, "111/000/111"]
        middles = ["110\n00\n011", "110\n0001\n011", "110\n0?1\n011"]
        texts = [f"{PLAIN}\n{middle}\n\n111\n000\n111" for middle in middles]
        self.assert_read_as(boards, texts + ["110/001/011\n110/00/011\n111/000/111",
                                             f"3 3\n{PLAIN}3 3\n110\n3 3\n111\n000\n111"])
        self.assert_read_as(boards, texts + ["110001011\n11000101\n111000111"], "--size", 3)

    def test_nothing_to_read(self):
        self.assert_refused("empty", ["", "\n \n", "\ufeff", "// only this\n", b"\xff\xfe"])

    def test_messages_name_the_file_and_line(self):
        path = self.write("pack.txt", PLAIN + "\n110\n00\n011\n")
        self.refusal("solve", path, mentions=f"{path}:6: row 2 has 2 cells")

    @needs_cases
    def test_outside_cases(self):
        for case in read_cases("typed.jsonl") + read_cases("flip/ids.jsonl") + read_cases("flip/saves.jsonl"):
            with self.subTest(case["name"]):
                arguments = ["solve", "--count", *case.get("options", []), self.write("case", case["text"])]
                if "counts" in case:
                    self.assertEqual(self.output(*arguments).split(), list(map(str, case["counts"])))
                else:
                    self.refusal(*arguments, mentions=case.get("mentions", ""))


if __name__ == "__main__":
    unittest.main()
