"""Flip, bitmasks and PBM."""

import os
import random
import shutil
import subprocess
import unittest

import oracle
from support import ProgramTest, run

FLIP = shutil.which("sgt-flip", path=os.environ.get("PATH", "") + ":/usr/games")


def to_hex(bits):
    text = "".join(map(str, bits))
    text += "0" * (-len(text) % 4)
    return "".join(f"{int(text[start:start + 4], 2):x}" for start in range(0, len(text), 4))


def description(buttons, lights):
    return to_hex(int(light in moved) for moved in buttons for light in range(len(lights))) + "," + to_hex(lights)


def save_file(position, steps, game="Flip"):
    """A dark board 3 wide and 2 high, on which each button moves its own light."""
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1"), ("GAME", game),
               ("PARAMS", "3x2r"), ("DESC", description([[cell] for cell in range(6)], [0] * 6)),
               ("NSTATES", str(len(steps) + 1)), ("STATEPOS", str(position)), *steps]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


class FlipTest(ProgramTest):
    def test_width_comes_first_and_a_matrix_row_is_a_button(self):
        buttons = [[0, 1], [1], [2, 5], [3], [4], [5]]
        game = "3x2:" + description(buttons, [1, 0, 0, 0, 0, 1])
        for text in (game, game.upper().replace("X", "x"), "https://example.org/flip.html#" + game):
            self.assertEqual(self.results("solve", stdin=text)[0]["presses"], [[1, 1, 0], [0, 0, 1]])

    def test_a_save_file_is_solved_from_its_position(self):
        steps = [("MOVE", "M0,0"), ("RESTART", "x"), ("MOVE", "M2,0"), ("SOLVE", "S001000"), ("MOVE", "M0,1")]
        for position, lit in [(1, []), (2, [0]), (3, []), (4, [2]), (5, [2]), (6, [2, 3])]:
            presses = self.results("solve", stdin=save_file(position, steps).replace("\n", "\r\n"))[0]["presses"]
            self.assertEqual(sum(presses, []), [int(cell in lit) for cell in range(6)])

    def test_refusals(self):
        save = save_file(2, [("MOVE", "M0,0")])
        for text, mentions in [
                ("5x5c#123", "Game > Specific"), ("2x2:edb,9", "matrix"), ("2x2:edb7,99", "grid"),
                ("2x2:edb7", "cut off"),
                ("99999x99999:0,0", "matrix"), (save[:-2], "cut off"), (save[:save.index("MOVE")], "cut off"),
                (save_file(2, [("MOVE", "M3,0")]), "M3,0"), (save_file(1, [], game="Net"), "Net")]:
            with self.subTest(text):
                self.refusal("solve", stdin=text, mentions=mentions)
        self.refusal("solve", "--states", 3, stdin="2x2:edb7,9", mentions="--states")

    @unittest.skipUnless(FLIP, "sgt-flip is not installed")
    def test_ids_that_flip_prints(self):
        for size in ("3x3c", "5x5c", "4x7c", "5x5r", "6x3r", "2x5r"):
            ids = subprocess.run([FLIP, "--generate", "8", size + "#1"], capture_output=True, text=True,
                                 check=True).stdout
            results = self.results("solve", stdin=ids)
            self.assertEqual(len(results), 8)
            for line, result in zip(ids.split(), results):
                cells = int(size[0]) * int(size[2])
                matrix, lights = ([int(bit) for digit in field for bit in f"{int(digit, 16):04b}"]
                                  for field in line.split(":")[1].split(","))
                buttons = [[light for light in range(cells) if matrix[cell * cells + light]] for cell in range(cells)]
                self.assertEqual(result["columns"], int(size[0]))
                self.assertEqual(sum(result["presses"], []), oracle.best(buttons, lights[:cells]))


class BitsTest(ProgramTest):
    def lights(self, data, *options):
        """Where a press moves only its own light, the presses are the board."""
        return [result["presses"] for result in self.results("solve", "--pattern", "1", *options, stdin=data)]

    def test_bitmasks_of_any_length(self):
        number = random.Random(1).getrandbits(195)
        board = [[number >> (row * 65 + column) & 1 for column in range(65)] for row in range(3)]
        self.assertEqual(self.lights(f"// two\n{number}, {number:#X}", "--format", "bitmask", "--size", "3x65"),
                         [board] * 2)

    def test_a_bad_bitmask_keeps_its_place(self):
        done = run("solve", "--count", "--format", "bitmask", "--size", 3, stdin="419 512 -1 0x 0110 1.0 0")
        self.assertEqual((done.stdout.split(), done.returncode), (["4"] + ["error"] * 5 + ["0"], 2))
        self.refusal("solve", "--format", "bitmask", stdin="1", mentions="--size")

    def test_pbm_at_widths_around_a_word(self):
        for width in (1, 7, 8, 9, 63, 64, 65, 130):
            board = [random.Random(width + row).choices((0, 1), k=width) for row in range(3)]
            rows = ["".join(map(str, row)) for row in board]

            def raw(padding):
                size = (width + 7) // 8
                return b"".join(int(row.ljust(size * 8, padding), 2).to_bytes(size, "big") for row in rows)

            images = [f"P4\n{width} 3\n".encode() + raw("0"), f"P4 # note\n{width}\t3 ".encode() + raw("1"),
                      f"P4\r\n{width} 3\r\n".encode() + raw("0"), f"P1\n# note\n{width} 3\n{' '.join(rows)}\n".encode()]
            self.assertEqual(self.lights(b"".join(images)), [board] * 4)
            self.output("solve", "--pattern", "1", "--output", self.folder / "out.pbm", stdin=images[1])
            self.assertEqual((self.folder / "out.pbm").read_bytes(), images[0])

    def test_pbm_refusals(self):
        for data, mentions in [
                (b"P4\n8 2\n\xff", "cut off"), (b"P4\n8 1\n\xff\x20", "more data"), (b"P1\n2 2\n101", "cut off"),
                (b"P1\n2 1\n101", "more data"), (b"P1\n2 1\n12", "'2'"), (b"P1\n0 1\n", "width"), (b"P4\n", "width"),
                (b"P5\n1 1\n255\n\0", "PBM"), (b"P4\n1000001 1\n", "limit"), (b"GIF89a", "GIF"),
                (b"P4\n18446744073709551617 1\n\x80", "limit")]:
            with self.subTest(data):
                self.refusal("solve", stdin=data, mentions=mentions)
                self.refusal("solve", self.write("bad.pbm", data), mentions=mentions)


if __name__ == "__main__":
    unittest.main()
