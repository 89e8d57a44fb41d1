"""The installed module, as its users call it."""

import dataclasses
import doctest
import importlib.metadata
import os
import pickle
import random
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import xml.etree.ElementTree
import zlib
from pathlib import Path

import lightsout
import networkx
import numpy

DIAGONAL = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def after(board, presses, states=2):
    padded = numpy.pad(presses.astype(int), 1)
    return (board + presses + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]) % states


class Forms(unittest.TestCase):
    def test_every_form_of_a_board_gives_the_same_result(self):
        for puzzle in ("100/010/001", b"100\n010\n001\n", ["100", "010", "001"], DIAGONAL, {"board": DIAGONAL},
                       tuple(map(tuple, DIAGONAL)), [[bool(cell) for cell in row] for row in DIAGONAL],
                       list(numpy.array(DIAGONAL))):
            result = lightsout.solve(puzzle, time_limit=1)
            self.assertEqual((result.status, result.count, result.presses), ("optimal", 3, DIAGONAL), puzzle)
            self.assertTrue(lightsout.verify(puzzle, result).valid)

    def test_lists_give_the_same_with_and_without_json(self):
        def outcome(command, rows, **options):
            try:
                answer = command(rows, **options)
            except lightsout.Error as error:
                return error.code
            return {key: value for key, value in answer._keys().items() if key != "line"}

        rng = random.Random(1)
        boards = [[[rng.randrange(2) for _ in range(columns)] for _ in range(rows)]
                  for rows in (1, 2, 4, 5, 9) for columns in (1, 2, 4, 5, 33, 70)]
        odd = [[[]], [[True, False]], [[1, 2], [0, 0]], [[1, None], [0, 1]], [[1, -1]], [[1.0, 0]], [[1, 0], [1]],
               [[1, 256]], [["1", "0"]], [[1, 0], "10"]]
        for rows in boards + odd:
            for command in (lightsout.solve, lightsout.analyze):
                self.assertEqual(outcome(command, rows), outcome(command, rows, time_limit=60), rows)

    def test_an_array_gives_an_array(self):
        rng = numpy.random.default_rng(1)
        for shape in ((1, 1), (3, 8), (7, 67), (66, 9)):
            board = after(numpy.zeros(shape, int), rng.integers(2, size=shape))
            expected = lightsout.solve(board.tolist()).presses
            for dtype in (bool, "uint8", "int8", "int64", ">i4", "float32", object):
                for array in (board.astype(dtype), numpy.asfortranarray(board.astype(dtype))):
                    result = lightsout.solve(array)
                    self.assertEqual(result.presses.tolist(), expected, (shape, dtype))
            self.assertFalse(after(board, result.presses).any())
            self.assertTrue(lightsout.verify(board, result.presses).valid)

    def test_arrays_under_other_rules(self):
        board = after(numpy.zeros((4, 4), int), -numpy.eye(4, dtype=int), 5)
        result = lightsout.solve(-board % 5, states=5, direction="both")
        self.assertEqual(result.presses.tolist(), (-numpy.eye(4)).tolist())
        gears = lightsout.solve(numpy.array([1, 300]), states=[7, 1000], steps=numpy.ones((1, 2)))
        self.assertEqual(gears.presses.tolist(), [next(n for n in range(7000) if n % 7 == 6 and n % 1000 == 700)])
        holed = numpy.ma.masked_equal([[1, 9], [1, 1]], 9)
        self.assertEqual(lightsout.solve(holed).presses.tolist(), [[0, 0], [1, 0]])
        self.assertEqual(lightsout.solve(numpy.zeros((3, 3)), goal=numpy.eye(3)).count, 3)

    def test_a_graph_gives_a_dict_by_node(self):
        rng = random.Random(1)
        for seed in range(20):
            graph = networkx.relabel_nodes(networkx.gnp_random_graph(9, 0.2, seed), lambda node: (rng.random(), node))
            result = lightsout.solve(graph, fill="on")
            for node in graph:
                self.assertEqual(sum(result.presses[near] for near in (node, *graph[node])) % 2, 1)
            self.assertTrue(lightsout.verify(graph, result, fill="on").valid)
            self.assertTrue(lightsout.verify(graph, result.presses, fill="on").valid)
        path = networkx.path_graph("abc")
        self.assertEqual(lightsout.solve(path, board={"a": 1, "b": 1}).presses, {"a": 1, "b": 0, "c": 0})
        self.assertEqual(lightsout.solve(path, fill="on", press="lit").sequence, [["b", 1]])
        self.assertEqual(lightsout.solve(path, fill="on", costs={"b": 7}).cost, 7)
        self.assertEqual(lightsout.analyze(networkx.path_graph(2), quiet_patterns=True).quiet_patterns, [{0: 1, 1: 1}])


class Results(unittest.TestCase):
    def test_large_numbers_are_ints(self):
        self.assertEqual(lightsout.solve(size=79, fill="on", any=True).solutions, 2**64)
        wide = lightsout.solve({"lights": [1], "buttons": [[0]] * 20_000}, any=True)
        self.assertEqual(wide.solutions, 2**19_999)
        self.assertIn("20000 bits", repr(wide))
        self.assertEqual(sum(lightsout.analyze(size=4, distribution=True).distribution), 2**12)
        self.assertEqual(lightsout.solve(size=5, fill="on", list="fewest").fewest_solutions, 4)

    def test_an_unsolvable_puzzle_is_a_result(self):
        result = lightsout.solve("10")
        self.assertEqual((result.status, result.count, result.witnesses), ("unsolvable", None, [[[1, 1]]]))
        self.assertTrue(lightsout.verify("10", result).valid)

    def test_verify_rejects_a_wrong_claim(self):
        result = lightsout.solve(DIAGONAL)
        self.assertTrue(lightsout.verify(DIAGONAL, result, fewest=True).valid)
        result.count = 2
        self.assertFalse(lightsout.verify(DIAGONAL, result).valid)
        self.assertFalse(lightsout.verify(DIAGONAL, [[0] * 3] * 3).valid)

    def test_packs_and_ranges_give_lists(self):
        levels = lightsout.generate(size=(4, 5), par=6, number=3, seed=1)
        results = lightsout.solve(levels)
        self.assertEqual([result.count for result in results], [6, 6, 6])
        self.assertEqual([verdict.valid for verdict in lightsout.verify(levels, results)], [True] * 3)
        self.assertEqual([audit.faults for audit in lightsout.check(levels + levels[:1])], [[], [], [], ["duplicate"]])
        self.assertEqual([result.count for result in lightsout.solve(size=range(1, 6), fill="on")], [1, 4, 5, 4, 15])
        self.assertEqual(lightsout.parse("10\n01\n\n1"), [{"board": [[1, 0], [0, 1]]}, {"board": [[1]]}])

    def test_a_result_draws_itself_and_pickles(self):
        result = lightsout.solve({"name": "<b>&", "board": DIAGONAL})
        self.assertTrue(xml.etree.ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg"))
        self.assertIsNone(lightsout.solve("10")._repr_svg_())
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)

    def test_bad_input_raises_an_error_that_names_no_flag(self):
        self.assertTrue(issubclass(lightsout.Error, ValueError))
        for puzzle, options, cause in (
                ("12/00", {}, "states"), ("1", {"colour": 1}, "colour"), ("1", {"time_limit": -1}, "time_limit"),
                (numpy.array([[0, 2]]), {}, "states"), (numpy.array([[0, -1]]), {}, r"-1 at \[0, 1\]"),
                (numpy.array([[2**40]]), {}, "no state"), (numpy.array([[0.5]]), {}, "whole"),
                (numpy.zeros((2,) * 4), {}, "dimensions"), (networkx.DiGraph([(0, 1)]), {}, "directed"),
                (networkx.path_graph(2), {"board": {7: 1}}, "no node 7"), (object(), {}, "object"),
                ("10/00\n\n11/10", {}, "several")):
            with self.assertRaisesRegex(lightsout.Error, cause) as caught:
                lightsout.solve(puzzle, **options)
            self.assertNotIn("--", str(caught.exception))


class Threads(unittest.TestCase):
    def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
        for endless in (lambda: lightsout.solve(size=159, fill="on", time_limit=60),
                        lambda: lightsout.generate(size=1000, number=10**4, seed=1)):
            start = time.monotonic()
            timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
            with self.assertRaises(KeyboardInterrupt):
                timer.start()
                endless()
            self.assertLess(time.monotonic() - start, 30)


class PreparedSolver(unittest.TestCase):
    def test_a_batch_gives_what_each_board_gives_alone(self):
        boards = numpy.random.default_rng(1).integers(0, 2, (300, 5, 5))
        solver = lightsout.Solver(size=5)
        for batch in (solver.solve_many(boards, threads=3), lightsout.solve(boards)):
            for board, status, count, presses in zip(boards, batch.status, batch.count, batch.presses):
                alone = solver.solve(board)
                self.assertEqual((status, count), (alone.status, -1 if alone.count is None else alone.count))
                self.assertEqual(after(board, presses).any(), status == "unsolvable")

    def test_a_matrix_of_steps_decodes_syndromes(self):
        rng = numpy.random.default_rng(2)
        ring = numpy.eye(60, dtype=int) + numpy.roll(numpy.eye(60, dtype=int), 1, axis=1)
        faults = rng.random((50, 60)) < 0.3
        batch = lightsout.Solver(steps=ring).solve_many(faults @ ring % 2)
        self.assertEqual(batch.count.tolist(), [min(count, 60 - count) for count in faults.sum(axis=1)])
        self.assertTrue((batch.presses @ ring % 2 == faults @ ring % 2).all())

    def test_a_bad_board_of_a_batch_is_named(self):
        boards = numpy.zeros((4, 5, 5), int)
        boards[2, 0, 0] = 7
        self.assertRaisesRegex(lightsout.Error, "board 2", lightsout.Solver(size=5).solve_many, boards)
        self.assertRaisesRegex(lightsout.Error, "shape", lightsout.Solver(size=4).solve_many, boards)


class Pictures(unittest.TestCase):
    def test_a_picture_is_a_path_or_bytes(self):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        cells = numpy.kron(numpy.array(DIAGONAL) * 200 + 40, numpy.pad(numpy.ones((44, 44)), 3))
        lines = b"".join(b"\0" + line.tobytes() for line in numpy.pad(cells, 25).astype(numpy.uint8))
        png = (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 200, 200, 8, 0, 0, 0, 0)) +
               chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b""))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.png")
            path.write_bytes(png)
            for picture in (png, path):
                self.assertEqual(lightsout.solve(picture, colours="dark,light").presses, DIAGONAL)


class Manual(unittest.TestCase):
    def test_the_examples_give_what_they_show(self):
        docs = Path(__file__).resolve().parents[2] / "docs"
        manual = (docs / "python.md").read_text() + (docs / "decoding.md").read_text()
        examples = doctest.DocTestParser().get_doctest(manual.replace("```", ""), {}, "manual", None, 0)
        failed, attempted = doctest.DocTestRunner().run(examples)
        self.assertEqual(failed, 0)
        self.assertGreater(attempted, 10)


class OthersConventionsTest(unittest.TestCase):
    def test_arrays_of_other_makes(self):
        board = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        as_pillow_gives = (numpy.array(board, numpy.uint8) * 255).view(bool)
        for array in (as_pillow_gives, numpy.matrix(board)):
            self.assertEqual(lightsout.solve(array).presses.tolist(), board)

    def test_views_sets_and_ranges(self):
        path = networkx.path_graph(4)
        for puzzle in (path.edges, {"edges": path.edges}):
            self.assertEqual(lightsout.solve(puzzle, fill="on").presses, [1, 0, 0, 1])
        self.assertTrue(lightsout.verify(path, {0, 3}, fill="on").valid)
        self.assertFalse(lightsout.verify(path, {0, 1, 2, 3}, fill="on").valid)
        self.assertRaisesRegex(lightsout.Error, "no order", lightsout.verify, ["10"], {0, 1})
        self.assertEqual([level["par"] for level in lightsout.generate(size=3, par=range(2, 5))], [2, 3, 4])

    def test_results_are_plain_data(self):
        first, second = (lightsout.solve(numpy.eye(3, dtype=int)) for _ in range(2))
        self.assertEqual(first, second)
        self.assertNotEqual(first, lightsout.solve(numpy.ones((3, 3), int)))
        self.assertEqual(dataclasses.asdict(first)["count"], 3)
        self.assertEqual(lightsout.__version__, importlib.metadata.version("lightsout-solver"))

    def test_a_daemon_thread_may_search_through_the_exit(self):
        script = """if True:
            import lightsout, threading, time
            class Slow:
                def __del__(self, sleep=time.sleep):
                    sleep(0.5)
            kept = Slow()
            for work in (lightsout.solve, lightsout.check):
                threading.Thread(target=work, kwargs={"size": 123, "fill": "on"}, daemon=True).start()
            time.sleep(0.3)"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
