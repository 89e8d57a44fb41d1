"""The program among other processes: terminals, signals, failed writes and memory limits."""

import json
import os
import pty
import random
import resource
import select
import signal
import subprocess
import unittest

from support import PROGRAM, ProgramTest

ENDLESS = ["--size", "383", "--fill", "on", "--time-limit", "0", "--threads", "1"]


class ProcessTest(ProgramTest):
    def start(self, *arguments, **how):
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], **how)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def read_until(self, descriptor, wanted):
        seen = b""
        while wanted not in seen:
            self.assertTrue(select.select([descriptor], [], [], 120)[0], seen)
            seen += os.read(descriptor, 4096) or self.fail(seen)
        return seen

    def terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        return ours, theirs

    def test_colour_only_on_a_terminal(self):
        self.assertNotIn("\x1b", self.output("solve", "--board", "1"))
        for no_color, coloured in [("", True), ("1", False)]:
            ours, theirs = self.terminal()
            self.start("solve", "--board", "1", stdout=theirs,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
            self.assertEqual(b"\x1b[" in self.read_until(ours, b"(1,1)"), coloured)

    def test_progress_and_ctrl_c(self):
        ours, theirs = self.terminal()
        process = self.start("solve", "--count", *ENDLESS, stdout=subprocess.PIPE, stderr=theirs,
                             env={**os.environ, "TERM": "xterm"})
        self.read_until(ours, b"at least")
        process.send_signal(signal.SIGINT)
        self.assertRegex(process.stdout.read(), rb"^\d+\.\.\d+\n$")
        self.assertEqual(process.wait(), 3)

    def test_other_signals_act_as_ctrl_c(self):
        for number in (signal.SIGTERM, signal.SIGHUP):
            ours, theirs = self.terminal()
            process = self.start("solve", "--json", *ENDLESS, stdout=subprocess.PIPE, stderr=theirs)
            self.read_until(ours, b"at least")
            process.send_signal(number)
            self.assertEqual((json.loads(process.stdout.read())["stopped_by"], process.wait()), ("signal", 3))

    def test_a_signal_during_a_write_leaves_nothing_behind(self):
        process = self.start("solve", "--size", 100_000, "--fill", "on", "--any", "--output", self.folder / "huge.pbm",
                             stdout=subprocess.DEVNULL)
        while not any(self.folder.iterdir()):
            self.assertIsNone(process.poll())
        process.terminate()
        self.assertEqual((process.wait(), list(self.folder.iterdir())), (3, []))

    def test_finished_answers_do_not_wait_for_the_rest(self):
        process = self.start("solve", "--size", "1..100000", "--fill", "on", "--any", "--count", stdout=subprocess.PIPE)
        self.assertTrue(self.read_until(process.stdout.fileno(), b"\n").startswith(b"1\n"))

    def test_output_spares_the_puzzle_and_follows_a_dangling_link(self):
        puzzle = self.write("b.txt", "100\n010\n001\n")
        self.refusal("solve", puzzle, "--output", puzzle, mentions="overwrite")
        (self.folder / "link.txt").symlink_to("target.txt")
        self.output("solve", puzzle, "--output", self.folder / "link.txt")
        self.assertEqual(((self.folder / "link.txt").is_symlink(), (self.folder / "target.txt").exists()), (True, True))

    def test_many_sets_of_rules_keep_the_memory_limit(self):
        self.need_address_limits()
        draw = random.Random(1)
        wirings = "".join(
            json.dumps({"lights": [0] * 12, "buttons": [draw.sample(range(12), 3)
                                                        for _ in range(4000)]}) + "\n"
            for _ in range(64))
        self.output("solve", "--any", "--count", "--max-memory", "16M", stdin=wirings, address_space=64 << 20)
        shapes = "".join("/".join("".join(draw.choices("0_", k=6)) for _ in range(6)) + "\n" for _ in range(20_000))
        for command in (["check", "--allow", "already-solved", "--allow", "duplicate"], ["analyze"]):
            self.output(*command, "--max-memory", "4M", "--threads", 1, stdin=shapes, address_space=32 << 20)

    def test_a_large_result_is_verified_in_little_memory(self):
        self.need_address_limits()
        board = ["--size", 2000, "--fill", "on"]
        self.output("verify", *board, "-", stdin=self.output("solve", *board, "--any", "--json"),
                    address_space=32 << 20)

    def test_answers_come_before_the_input_ends_and_ctrl_c_ends_the_wait(self):
        process = self.start("solve", "--count", stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.DEVNULL, bufsize=0)
        process.stdin.write(b'{"board": "100/010/001"}\n')
        self.assertEqual(self.read_until(process.stdout.fileno(), b"\n"), b"3\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 3)

    def test_a_users_text_cannot_drive_the_terminal(self):
        hostile = "a\x1b[2J\x07\x9b\u202e\nb"
        done = self.refusal("solve", self.write(hostile, json.dumps([{"board": "1", "name": hostile}, {hostile: 1}])),
                            mentions="\\x1b")
        self.assertTrue((done.stdout + done.stderr).replace("\n", "").isprintable())
        self.assertEqual(self.results("solve", stdin=json.dumps({"board": "1", "name": hostile}))[0]["name"], hostile)
        self.assertEqual(self.results("solve", stdin=b"Caf\xe9 one\n10\n01")[0]["name"], "Caf\ufffd one")

    def test_failed_reads_and_writes(self):
        self.refusal("solve", self.folder, mentions="directory")
        with open("/dev/full", "wb") as full:
            for arguments in (["solve", "--board", "1"], ["judge", "lexue", "--generate", 10**12, "--seed", 1],
                              ["--help"]):
                process = self.start(*arguments, stdout=full, stderr=subprocess.PIPE)
                self.assertIn(b"cannot write", process.stderr.read())
                self.assertEqual(process.wait(), 2)

    def test_a_write_that_fails_halfway_leaves_the_file(self):
        path = self.write("out.txt", "before")
        process = self.start("solve", "--size", 100, "--fill", "on", "--output", path, stderr=subprocess.PIPE,
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertIn(b"cannot write", process.stderr.read())
        self.assertEqual((process.wait(), path.read_text(), list(self.folder.iterdir())), (2, "before", [path]))

    def test_refusals_name_the_limit(self):
        self.refusal("solve", "--size", "1x1000001", "--fill", "on", mentions="limit")
        self.refusal("solve", "--size", "1..1000001", "--fill", "on", mentions="limit")
        self.refusal("solve", "--size", 4001, "--fill", "on", "--wrap", "both", mentions="limit")
        self.refusal("solve", "--size", 20000, "--fill", "on", "--json", "--max-memory", "8M", mentions="--max-memory")
        for text in ("P4 20000 20000\n", "1" * 3_000_000, json.dumps([[1] * 1000] * 500)):
            self.refusal("solve", "--max-memory", "1M", stdin=text, mentions="--max-memory")

    def test_under_an_address_space_limit(self):
        self.need_address_limits()
        limit = {"address_space": 64 << 20}
        self.refusal("solve", stdin="P4 900000 900000\n", mentions="memory", **limit)
        self.refusal("solve", "--max-memory", "900G", stdin="P4 900000 900000\n", mentions="cut off", **limit)
        self.refusal("solve", "--max-memory", "900G", "--size", 90000, "--fill", "on", "--json", mentions="memory",
                     **limit)
        self.assertRegex(self.output("solve", "--size", 30000, "--fill", "on", "--count", **limit), r"^\d+\n$")


class MessagesTest(ProgramTest):
    def test_the_signal_that_stopped_the_reading_is_named(self):
        with subprocess.Popen([PROGRAM, "solve", "--count"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True) as process:
            process.stdin.write('{"board": ["1"]}\n')
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), "1\n")
            process.terminate()
            self.assertIn("stopped by SIGTERM", process.stderr.read())

    def test_help_fits_80_columns(self):
        for command in ("help", "solve", "verify", "parse", "judge", "check", "analyze", "generate", "draw"):
            self.assertEqual([line for line in self.output(command, "--help").splitlines() if len(line) > 80], [])


if __name__ == "__main__":
    unittest.main()
