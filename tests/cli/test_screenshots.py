"""Boards are read from PNG and JPEG screenshots, and what cannot be read is refused."""

import json
import pathlib
import random
import struct
import subprocess
import sys
import unittest
import zlib

from support import CASES, ProgramTest, json_lines, needs_cases, read_cases, run

BOARD = [[1, 0, 0, 1, 1], [0, 1, 0, 0, 0], [1, 1, 0, 1, 0], [0, 0, 1, 0, 1]]
OTHER_BOARD = [[0, 1, 1], [1, 0, 0], [1, 0, 1]]
DARK_YELLOW_RED = [(50, 50, 60), (255, 220, 0), (200, 30, 30)]


def png_file(width, height, lines):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(b"".join(b"\0" + line for line in lines))) + chunk(b"IEND", b""))


class Picture:
    """Flat squares on a white page, which need no drawing library."""

    def __init__(self, width, height):
        self.width = width
        self.lines = [bytearray(b"\xff" * 3 * width) for _ in range(height)]

    def with_board(self, board, left, top, pitch, gap=4, colours=DARK_YELLOW_RED, shading=0):
        side = pitch - gap
        for row, states in enumerate(board):
            for column, state in enumerate(states):
                x, y = left + column * pitch + gap // 2, top + row * pitch + gap // 2
                for down, line in enumerate(self.lines[y:y + side]):
                    colour = bytes(round(part * (1 - shading * down / side)) for part in colours[state])
                    line[3 * x:3 * (x + side)] = colour * side
        return self

    def png(self):
        return png_file(self.width, len(self.lines), self.lines)


def python_with_pillow():
    """Debian's packages serve its own Python, which need not be the one that runs the tests."""
    for python in filter(lambda path: pathlib.Path(path).exists(), (sys.executable, "/usr/bin/python3")):
        if subprocess.run([python, "-c", "import PIL, numpy"], capture_output=True).returncode == 0:
            return python
    return None


def verdict(folder, label):
    """"right", "asked", "wrong" or "refused". Where the label leaves open which colour is on, any naming is right."""
    def is_right(answer, any_naming):
        read = ["".join(map(str, row)) for row in answer.get("board", [])]
        if label["board"] is None or list(map(len, read)) != list(map(len, label["board"])):
            return False
        ours, theirs = "".join(read), "".join(label["board"])
        return ours == theirs or (any_naming and len(set(zip(ours, theirs))) == len(set(ours)) == len(set(theirs)))

    def parse(*options):
        return json.loads(run("parse", folder / label["file"], *options).stdout)

    answer = parse()
    if "board" in answer:
        return "right" if is_right(answer, not label.get("polarity_clear")) else "wrong"
    choices = (parse("--colours", reading["options"]["colours"]) for reading in answer.get("readings", []))
    return "asked" if any(is_right(choice, True) for choice in choices) else "refused"


class OptionsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.png = Picture(300, 260).with_board(BOARD, 50, 60, 40).png()
        self.image = self.write("shot.png", self.png)

    def board(self, *arguments, **how):
        return json.loads(self.output("parse", *arguments, **how))["board"]

    def test_the_board_is_found_and_its_box_serves_as_a_crop(self):
        box = json.loads(self.output("parse", self.image))["x-crop"]
        for found, drawn in zip(box, (50, 60, 200, 160)):
            self.assertAlmostEqual(found, drawn, delta=2)
        self.assertEqual(self.board(self.image, "--crop", ",".join(map(str, box)), "--size", "4x5"), BOARD)

    def test_the_format_is_told_from_the_content(self):
        self.assertEqual(self.board(self.write("board.txt", self.png)), BOARD)
        self.assertEqual(self.board(stdin=self.png), BOARD)

    def test_solve_shows_the_board_that_it_read(self):
        said = self.output("solve", stdin=Picture(200, 200).with_board(OTHER_BOARD, 25, 25, 50).png())
        self.assertIn("  0 1 1\n  1 0 0\n  1 0 1\n", said)

    def test_invert_exchanges_on_and_off(self):
        self.assertEqual(self.board(self.image, "--invert"), [[1 - state for state in row] for row in BOARD])
        self.refusal("solve", self.image, "--on", "#", mentions="--invert")

    def test_size_or_crop_chooses_between_two_boards(self):
        picture = Picture(520, 260).with_board(BOARD, 30, 50, 40).with_board(OTHER_BOARD, 330, 60, 50)
        image = self.write("two.png", picture.png())
        self.assertEqual(self.board(image, "--size", "4x5"), BOARD)
        self.assertEqual(self.board(image, "--size", "3x3"), OTHER_BOARD)
        self.assertEqual(self.board(image, "--crop", "0,0,270,260"), BOARD)
        self.assertEqual(self.board(image, "--crop", "300,20,220,220"), OTHER_BOARD)

    def test_size_and_crop_together_read_what_no_search_would(self):
        self.assertEqual(self.board(self.image, "--crop", "50,60,80,40", "--size", "1x2"), [BOARD[0][:2]])

    def test_the_order_of_three_colours_is_asked_for(self):
        board = [[0, 1, 2, 0], [2, 2, 0, 1], [1, 0, 1, 2], [0, 2, 1, 1]]
        image = self.write("three.png", Picture(240, 240).with_board(board, 40, 40, 40).png())
        self.assertNotIn("--crop", self.refusal("solve", image, mentions="--colours").stderr)
        self.assertEqual(self.board(image, "--colours", "black,yellow,red"), board)
        with_holes = self.board(image, "--colours", "black,yellow,hole=red")
        self.assertEqual(with_holes, [[None if cell == 2 else cell for cell in row] for row in board])

    def test_one_cell_of_a_third_colour_is_not_taken_for_the_pointer(self):
        board = [[1, 0, 0, 1, 1], [0, 1, 0, 0, 0], [1, 1, 0, 2, 0], [0, 0, 1, 0, 1]]
        picture = Picture(300, 260).with_board(board, 50, 60, 40, colours=[(60, 60, 60), (40, 90, 230), (255, 220, 0)])
        self.refusal("solve", self.write("lone.png", picture.png()), mentions="3 colours")

    def test_the_shading_of_each_cell_is_not_taken_for_uneven_light(self):
        board = [[0, 1, 0, 1], [1, 0, 0, 0], [1, 0, 0, 1], [1, 0, 1, 1]]
        picture = Picture(440, 440).with_board(board, 20, 20, 100, gap=0, shading=0.3)
        corners = "20,21,420,20,420,420,21,420"
        self.assertEqual(self.board(self.write("shaded.png", picture.png()), "--crop", corners, "--size", "4"), board)

    def test_four_corners_say_which_way_is_up(self):
        upside_down = self.board(self.image, "--crop", "250,220,50,220,50,60,250,60", "--size", "4x5")
        self.assertEqual(upside_down, [row[::-1] for row in BOARD[::-1]])

    def test_the_overlay_is_the_picture_with_marks(self):
        png = Picture(200, 200).with_board(OTHER_BOARD, 25, 25, 50).png()
        self.output("solve", self.write("three.png", png), "--overlay", self.folder / "out.png")
        written = (self.folder / "out.png").read_bytes()
        self.assertEqual(written[:24], png[:24])  # the signature and the size
        self.assertNotEqual(written, png)

    def test_a_board_with_no_grid_lines(self):
        board = [[0] * 5, [0, 0, 0, 1, 0], [0, 0, 1, 1, 1], [1, 0, 0, 1, 0], [1, 1, 0, 0, 0]]
        self.assertEqual(self.board(stdin=Picture(300, 300).with_board(board, 50, 50, 40, gap=0).png()), board)

    def test_images_with_no_board_name_the_options_that_help(self):
        rng = random.Random(12)
        noise = png_file(200, 200, [rng.randbytes(600) for _ in range(200)])
        for png in (Picture(200, 200).png(), Picture(1, 1).png(), Picture(3000, 2).png(), noise):
            self.refusal("solve", stdin=png, mentions="--crop")

    def test_hints_that_cannot_hold_are_refused(self):
        self.refusal("solve", self.image, "--crop", "400,0,50,50", mentions="300 x 260")
        self.refusal("solve", self.image, "--crop", "0,0,4,4", "--size", 5, mentions="too few pixels")
        self.refusal("solve", self.image, "--size", 201, mentions="200")
        self.refusal("solve", self.image, "--states", 9, mentions="at most 8 states")

    def test_damaged_images_are_refused(self):
        middle = len(self.png) // 2
        for png in (self.png[:8], self.png[:middle], self.png[:middle] + bytes(20) + self.png[middle + 20:]):
            self.refusal("solve", stdin=png, mentions="the PNG image is damaged")
        self.refusal("solve", stdin=b"\xff\xd8\xff\xe0" + bytes(50), mentions="the JPEG image is damaged")

    def test_oversized_images_are_refused_from_their_header(self):
        frame = b"\xff\xc0" + struct.pack(">HBHHB", 11, 8, 8000, 8000, 1) + b"\x01\x11\x00"
        scan = b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00"
        for image in (png_file(8000, 8000, []), b"\xff\xd8" + frame + scan):
            self.refusal("solve", stdin=image, mentions="8000 x 8000 pixels, and the limit is 50 million")
        self.refusal("solve", "--max-memory", "64M", stdin=png_file(7000, 7000, []), mentions="reading the image")


class AccuracyTest(ProgramTest):
    def render(self, first_seed, count, kind):
        python = python_with_pillow()
        if python is None:
            self.skipTest("no Python has Pillow and NumPy")
        renderer = pathlib.Path(__file__).with_name("rendered_boards.py")
        subprocess.run([python, renderer, self.folder, str(first_seed), str(count), "measure", kind], check=True)
        return json_lines((self.folder / "labels.jsonl").read_text())

    def test_rendered_boards_and_a_cut_jpeg(self):
        labels = self.render(5000, 20, "screenshots")
        verdicts = [verdict(self.folder, label) for label in labels if label["board"]]
        self.assertGreaterEqual(verdicts.count("right") + verdicts.count("asked"), 0.85 * len(verdicts), verdicts)
        self.assertLessEqual(verdicts.count("wrong"), 0.1 * len(verdicts), verdicts)
        jpeg = min(self.folder.glob("*.jpg")).read_bytes()
        self.refusal("solve", stdin=jpeg[:len(jpeg) * 2 // 3], mentions="the JPEG image is damaged")

    @needs_cases
    def test_real_screenshots(self):
        for label in read_cases("screenshots/labels.jsonl"):
            with self.subTest(label["file"]):
                self.assertIn(verdict(CASES / "screenshots", label),
                              ("right", "asked") if label["board"] else ("refused",))

    @needs_cases
    def test_awkward_pictures(self):
        for label in read_cases("pictures/labels.jsonl"):
            with self.subTest(label["file"]):
                read = json.loads(self.output("parse", CASES / "pictures" / label["file"], *label.get("options", [])))
                rows = ["".join("_" if cell is None else str(cell) for cell in row) for row in read["board"]]
                self.assertEqual(rows, label["board"])

    def test_rendered_photos(self):
        verdicts = [verdict(self.folder, label) for label in self.render(6000, 7, "photos") if label["board"]]
        self.assertGreaterEqual(verdicts.count("right") + verdicts.count("asked"), 0.8 * len(verdicts), verdicts)


if __name__ == "__main__":
    unittest.main()
