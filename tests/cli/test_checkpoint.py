"""solve --checkpoint, and with LIGHTSOUT_MPI set to an mpirun command line that lacks only `-n`, the same on ranks."""

import json
import os
import pathlib
import shlex
import signal
import subprocess
import time
import unittest

from support import PROGRAM, ROOT, ProgramTest

SHORT = ["--size", "79", "--fill", "on", "--time-limit", "0", "--json"]
LONG = ["--size", "123", "--fill", "on", "--time-limit", "0", "--json"]


class CheckpointCase(ProgramTest):
    def start_until_saved(self, command, path):
        """Returns the process once it has saved some work."""
        process = subprocess.Popen([*command, "--checkpoint", path], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                   stdin=subprocess.DEVNULL)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        while not (path.exists() and path.stat().st_size > 10_000):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process


class CheckpointTest(CheckpointCase):
    def test_a_killed_proof_resumes_on_other_threads(self):
        path = self.folder / "proof"
        self.start_until_saved([PROGRAM, "solve", *SHORT, "--threads", "1"], path).kill()
        expected = self.output("solve", *SHORT)
        self.assertEqual(self.output("solve", *SHORT, "--threads", 3, "--checkpoint", path), expected)
        finished = path.read_bytes()
        self.assertEqual(self.output("solve", *SHORT, "--checkpoint", path), expected)
        self.assertEqual(path.read_bytes(), finished)

    def test_a_signal_saves_and_answers(self):
        process = self.start_until_saved([PROGRAM, "solve", *LONG, "--threads", "1"], self.folder / "proof")
        process.send_signal(signal.SIGTERM)
        self.assertEqual((json.loads(process.stdout.read())["stopped_by"], process.wait()), ("signal", 3))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["proof"])

    def test_a_file_in_use_is_refused(self):
        path = self.folder / "proof"
        self.start_until_saved([PROGRAM, "solve", *LONG, "--threads", "1"], path)
        self.refusal("solve", *LONG, "--checkpoint", path, mentions="in use")

    def test_a_file_that_cannot_be_written_ends_the_run(self):
        path = self.folder / "proof"
        process = self.start_until_saved([PROGRAM, "solve", *LONG, "--threads", "1"], path)
        while process.poll() is None:  # a save that is under way may still replace the file
            path.chmod(0o444)
            time.sleep(0.01)
        self.assertEqual((json.loads(process.stdout.read())["status"], process.wait()), ("feasible", 2))
        self.refusal("solve", *LONG, "--checkpoint", path, mentions="cannot write")

    def test_a_finished_proof_of_version_1_1_needs_no_more_work(self):
        saved = (ROOT / "tests" / "cli" / "saved" / "all-on-79.proof").read_bytes()
        path = self.write("proof", saved)
        [result] = self.results("solve", *SHORT[:-1], "--max-memory", "8M", "--checkpoint", path)
        self.assertEqual(result["count"], 2629)
        self.assertEqual(path.read_bytes(), saved)

    def test_a_wrong_file_is_refused_and_left_alone(self):
        path = self.folder / "proof"
        board = ["--size", "39", "--fill", "on"]
        self.output("solve", *board, "--checkpoint", path)
        whole = path.read_bytes()
        self.refusal("solve", *board, "--goal", "uniform", "--checkpoint", path, mentions="another puzzle")
        flipped = [whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1:] for place in range(24, len(whole), 7)]
        faulty = [(data, "damaged") for data in (*flipped, whole[:-1], whole[:-8], whole[:20], whole + b"\0")]
        for data, mentions in [
                *faulty, (b"110\n001\n011\n", "not a checkpoint"), (whole[:16] + b"\2" + whole[17:], "version 2")]:
            path.write_bytes(data)
            self.refusal("solve", *board, "--checkpoint", path, mentions=mentions)
            self.assertEqual(path.read_bytes(), data)
        self.refusal("solve", "--size", "1..2", "--fill", "on", "--checkpoint", self.folder / "new",
                     mentions="one puzzle")


@unittest.skipUnless("LIGHTSOUT_MPI" in os.environ, "it is run by .ci/mpi")
class RanksTest(CheckpointCase):
    def command(self, ranks, *arguments):
        return [*shlex.split(os.environ["LIGHTSOUT_MPI"]), str(ranks), "solve", "--threads", "1", *map(str, arguments)]

    def on_ranks(self, ranks, *arguments, status=0, stdin=""):
        done = subprocess.run(self.command(ranks, *arguments), input=stdin, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def test_ranks_give_the_programs_output(self):
        pack = "".join(
            self.output("generate", *rules, "--seed", 1, "--json")
            for rules in (["--size", 3], ["--size", 79], ["--size", 39, "--states", 3],
                          ["--size", 27, "--pattern", "row-col"], ["--size", 39]))
        self.assertEqual(self.on_ranks(3, "--json", stdin=pack), self.output("solve", "--json", stdin=pack))
        self.assertRegex(self.on_ranks(2, "--size", 123, "--fill", "on", "--count", "--time-limit", 1, status=3),
                         r"^\d+\.\.\d+\n$")
        self.assertEqual(self.on_ranks(2, "--board", "1/10", "--count", status=2), "error\n")

    def test_a_rank_is_killed_and_the_proof_resumes(self):
        puzzle = self.write("puzzle.json", self.output("generate", "--size", 79, "--seed", 2))
        path = self.folder / "proof"
        job = self.start_until_saved(self.command(3, puzzle, "--json"), path)
        ranks = [
            int(rank)
            for task in pathlib.Path(f"/proc/{job.pid}/task").iterdir()
            for rank in (task / "children").read_text().split()]
        self.assertEqual(len(ranks), 3)
        os.kill(max(ranks), signal.SIGKILL)
        self.assertNotEqual(job.wait(60), 0)
        self.assertEqual(self.on_ranks(2, puzzle, "--json", "--checkpoint", path),
                         self.output("solve", puzzle, "--json"))


if __name__ == "__main__":
    unittest.main()
