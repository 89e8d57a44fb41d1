"""Boards as programs, spreadsheets and contest problems write them, and graph6."""

import unittest

from support import ProgramTest, json_lines, run

BOARD = [[1, 1, 0], [0, 0, 1], [0, 1, 1]]
PLAIN = "110\n001\n011\n"


class TextFormsTest(ProgramTest):
    def parsed(self, text, *options):
        return json_lines(self.output("parse", *options, stdin=text))

    def assert_boards(self, boards, texts, *options):
        for text in texts:
            with self.subTest(text=text):
                puzzles = self.parsed(text, *options)
                self.assertEqual([puzzle["board"] for puzzle in puzzles], boards)

    def assert_refused(self, mentions, texts, *options):
        for text in texts:
            with self.subTest(text=text):
                self.refusal("solve", "--count", *options, stdin=text, mentions=mentions)

    def test_lists_of_rows(self):
        self.assert_boards([BOARD], [
            "grid = [[1,1,0],[0,0,1],[0,1,1]]", "[[1, 1, 0],\n [0, 0, 1],\n [0, 1, 1],\n]\n",
            "[[1,1,0],[0,0,1],[0,1,1]];", "int a[3][3] = {{1,1,0}, {0,0,1}, {0,1,1}};",
            "int[][] a = new int[][]{{1,1,0},{0,0,1},{0,1,1}};", '{"110", "001", "011"}',
            "['110',  # top\n '001',\n '011']", "((1,1,0),(0,0,1),(0,1,1))",
            "[[True, True, False], [False, False, True], [False, True, True]]",
            "[[1. 1. 0.]\n [0. 0. 1.]\n [0. 1. 1.]]",
            "array([[1, 1, 0],\n       [0, 0, 1],\n       [0, 1, 1]], dtype=int8)",
            "[[1 1\n  0]\n [0 0\n  1]\n [0 1\n  1]]", "A = [1 1 0; 0 0 1; 0 1 1];",
            "b = [1 1 0\n     0 0 1\n     0 1 1]", "b = [1,1,0;\r\n0,0,1;\r\n0,1,1;\r\n]",
            'const rows = [\n  "##.", // one\n  "..#",\n  ".##",\n];'])
        self.assert_boards([BOARD, [[1]]],
                           ["a = [1 1 0; 0 0 1; 0 1 1]\nb = [[1]]", "[[[1 1 0] [0 0 1] [0 1 1]] [[1]]]"])

    def test_a_list_in_doubt_is_refused(self):
        self.assert_refused("line ", [
            "b = [1 1 0\n0 0 1\n0 1 1", "b = [1 1 0; 0 0 1; 0 1 1]'", "np.rot90([[1, 0], [0, 0]])",
            "[[1 0 ... 1]\n [0 0 ... 1]]", "[110\n 001\n 011]", "[[1 1 0]\n [0 1]]", "[1 0 0 1]",
            "x = [[1, 0], [0, 0]] * 2"])
        self.assert_refused("line 3", ["a = [[1, 0],\n     [0, 1],\n     [0, 2]]"])

    def test_separators_comments_and_wide_digits(self):
        self.assert_boards([BOARD], [
            "1 1 0; 0 0 1; 0 1 1", "1,1,0;0,0,1;0,1,1;", "1 1 0;\n0 0 1;\n0 1 1", "110 // top\n001// two\n011 //3",
            "１１０\n００１\n０１１", "\t1\t1\t0\n\t0\t0\t1\n\t0\t1\t1"])
        self.assert_refused("empty", ["x\t\t\n\tx\t\n\t\tx\n", "x\t\tx\nx\t\tx", "x\tx\t\nx\tx\tx"])
        self.assert_refused("empty", ["x\tx\t\n\tx\tx"], "--size", 2)
        self.assert_refused("empty cells", ["x\t\t\nx\t\t\nx\t\t\n"])

    def test_one_number_is_a_side_or_a_count(self):
        self.assert_boards([BOARD],
                           ["3\n" + PLAIN, "3\n\n" + PLAIN, "1\n3 3\n" + PLAIN, "1\n3\n" + PLAIN, "Level\n3\n" + PLAIN])
        self.assert_boards([BOARD, BOARD],
                           [f"3\n{PLAIN}3\n{PLAIN}", f"2\n3 3\n{PLAIN}\n3 3\n{PLAIN}", f"2\n3\n{PLAIN}3\n{PLAIN}"])
        self.assert_boards([BOARD, BOARD], [f"2\n{PLAIN}{PLAIN}", f"3\n{PLAIN}3\n{PLAIN}"], "--size", 3)
        self.assert_boards([[[1] * 10] * 10], ["10\n" + "1111111111\n" * 10])
        self.assert_boards([[[1], [1]]], ["1\n1"])
        self.assert_boards([[[2, 2], [1, 0]]], ["2\n2 2\n1 0"], "--states", 3)
        self.assert_refused("counts 3 boards", [f"3\n3 3\n{PLAIN}3 3\n{PLAIN}"])
        self.assertNotIn("--states", self.refusal("solve", stdin="2\n" + PLAIN, mentions="count").stderr)

    def test_cells_of_two_digits(self):
        self.assert_boards([[[10, 11], [11, 10]]], ["10 11\n11 10", "a b\nb a", "10,b/b,10"], "--states", 13, "--size",
                           "2x2")
        self.assert_boards([[[10, 11, 0], [1, 12, 2]]], ["10 11 0\n1 12 2", "2 3\n10 11 0\n1 12 2"], "--states", 13)

    def test_a_row_is_never_passed_over(self):
        self.assert_refused(
            "line 1", ["Start: 0 1 1\n1 0 0\n1 0 1", "first row=0,1,1\n1,0,0\n1,0,1", "row one (0 1 1)\n100\n101"])
        self.assert_refused("title", [f"{title}\n{PLAIN}" for title in ("on,off,on", "off off on")])
        self.assert_boards([BOARD],
                           [f"{title}\n{PLAIN}" for title in ("Level 12", "My first level", "[Intro]", "par = [4]")])
        self.assert_boards([BOARD], ["第一关\n".encode("gbk") + PLAIN.encode()])

    def test_hexagons(self):
        self.assert_boards([[[None, 1, 1], [1, 0, 1], [0, 1, None]]],
                           [" 1 1\n1 0 1\n 0 1", "11/101/01", "_11\n101\n01_"], "--pattern", "hex")
        self.assert_refused("hexagon", ["11\n101\n0110", "11\n101\n0"], "--pattern", "hex")

    def test_advice_fits_the_cause(self):
        self.assertNotIn("--on",
                         self.refusal("solve", stdin="<pack>\n<level>101</level>\n</pack>", mentions="XML").stderr)
        self.assertNotIn("no faults", run("check", stdin=PLAIN + "\n11\n1").stdout)
        self.assertEqual(self.parsed("00000", "--states", 4, "--goal", "01230")[0]["goal"], [[0, 1, 2, 3, 0]])
        self.assertEqual(
            self.parsed(PLAIN, "--pattern", ".#./#.#/.#.")[0]["pattern"], [[0, 1, 0], [1, 0, 1], [0, 1, 0]])
        self.assertEqual(run("solve", stdin="1?\n10\n\n" * 25).stderr.count("\n"), 11)

    def test_flip_and_pbm_are_read_as_their_makers_do(self):
        self.assert_boards([[[1, 0], [0, 1]]],
                           ["2:edb7,9", "P1\n2 2\n1 0 0 1\nPuzzle 1, by nobody", "P1 2 2 1001 2nd try"])
        self.assert_boards([[[1]]], ["P1\n1 1 1\n", "1x1:f,f"])
        self.assert_boards([[[0, 1], [1, 0]]], ["P1 2 2 1001"], "--invert")
        self.assert_refused("--invert", ["P1 2 2 1001"], "--on", "0")
        self.assert_refused("4294967297", ["P1 4294967297 1 1"])
        records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", "Flip"), ("PARAMS", "3x2r"),
                   ("CPARAMS", "2x3r"), ("SEED", "12 "), ("DESC", "810204081,c0"), ("NSTATES", "1"), ("STATEPOS", "1")]
        self.assert_boards([[[1, 1], [0, 0], [0, 0]]],
                           ["".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)])

    def test_graph6(self):
        path, = self.parsed(">>graph6<<Bg\n", "--fill", "on")
        self.assertEqual((path["lights"], [sorted(lights) for lights in path["buttons"]]),
                         ([1] * 3, [[0, 1], [0, 1, 2], [1, 2]]))
        complete = "~?@E" + "~" * 402 + "w"  # on 70 vertices
        self.assertEqual(
            self.output("solve", "--count", "--format", "graph6", "--fill", "on", stdin=f"IheA@GUAo\n{complete}"),
            "3\n1\n")
        self.assertEqual(self.results("analyze", "--format", "graph6", stdin="Bw")[0]["nullity"], 2)
        self.assertEqual(self.output("solve", "--count", "--fill", "on", stdin='{"edges": [[0, 1], [1, 2]]}'), "1\n")
        self.assert_refused("--fill", ["Bw\nBg"], "--format", "graph6")
        self.assert_refused("graph6", ["Bww", ";Bc", "B!"], "--format", "graph6", "--fill", "on")


if __name__ == "__main__":
    unittest.main()
