"""`judge --test` on solutions with planted bugs, and on the two examples."""

import os
import pathlib
import re
import shlex
import signal
import subprocess
import tempfile
import time
import unittest

from support import PROGRAM, ROOT, ProgramTest
from test_judge import DIALECTS, expected_output

SOURCES = {"bugs": ROOT / "tests" / "cli" / "programs" / "planted_bugs.cpp",
           "lexue": ROOT / "examples" / "lexue.cpp", "nbut1264": ROOT / "examples" / "nbut1264.cpp"}


def sections(report):
    """The report's first line under "verdict", and the text under each of its headings."""
    verdict, *parts = re.split(r"\n([A-Z][a-z ]+):\n", report)
    return {"verdict": verdict.strip(), **dict(zip(parts[::2], parts[1::2]))}


def is_running(pid):
    """A process that has been ended may stay as a zombie until somebody reaps it."""
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class HarnessTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(suffix=" with a space")
        cls.addClassCleanup(folder.cleanup)
        cls.programs = {name: os.path.join(folder.name, name) for name in SOURCES}
        # The judges' compilers are old, so the examples keep to C++11.
        for name, source in SOURCES.items():
            subprocess.run(["c++", "-std=c++11", "-O1", "-Wall", "-Wextra", "-Werror", source,
                            "-o", cls.programs[name]], check=True)

    def report(self, dialect, words, *options, status=1):
        return sections(self.output("judge", dialect, "--seed", 1, "--test", shlex.join(map(str, words)), *options,
                                    status=status))

    def test_memory_is_held_to_the_judges_limit(self):
        greedy = ["/usr/bin/python3", "-c",
                  "import os, sys; kept = b'1' * (200 << 20); sys.exit(os.system(sys.argv[1]))",
                  shlex.quote(self.programs["lexue"])]
        self.assertIn("memory limit of 64 MB", self.report("lexue", greedy, "--generate", 1)["verdict"])
        self.report("lexue", greedy, "--generate", 1, "--max-memory", "1G", "--time-limit", 20, status=0)

    def test_a_process_that_leaves_its_group_is_ended(self):
        pids = self.folder / "pids"
        self.report("poj1753", ["sh", "-c", f"setsid sh -c 'echo $$ >>{pids}; exec sleep 60' & sleep 0.05"])
        self.assertEqual([pid for pid in pids.read_text().split() if is_running(pid)], [])

    def test_a_crash_is_seen_when_sigchld_was_ignored(self):
        done = subprocess.run([PROGRAM, "judge", "lexue", "--test", "sh -c 'kill -SEGV $$'"], capture_output=True,
                              text=True, preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertIn("crashed", done.stdout)

    def failure(self, dialect, bug, verdict="wrong answer"):
        """Checks that the report is true of the planted program, and returns its input and the report."""
        words = [self.programs["bugs"], dialect, bug]
        report = self.report(dialect, words)
        self.assertIn(verdict, report["verdict"])
        text = report["The smallest failing input found"]
        self.assertEqual(report["Expected"], expected_output(dialect, text))
        if verdict == "wrong answer":
            self.assertEqual(report["Got"], subprocess.run(words, input=text, capture_output=True, text=True).stdout)
            self.assertNotEqual(report["Got"], report["Expected"])
        return text, report

    def script(self, text):
        return ["sh", self.write("solution.sh", text)]

    def assert_ends(self, pid):
        for _ in range(1000):
            if not is_running(pid):
                return
            time.sleep(0.01)
        self.fail(f"process {pid} is still running")

    def test_the_examples_pass(self):
        for dialect in ("lexue", "nbut1264"):
            self.assertEqual(self.report(dialect, [self.programs[dialect]], status=0),
                             {"verdict": "Passed: 200 cases agree."})

    def test_every_dialect_passes_its_own_answers(self):
        # A build with sanitizers takes more memory than POJ 1222 allows.
        for dialect in (*DIALECTS, "aoc2025-10"):
            self.assertEqual(self.report(dialect, [PROGRAM, "judge", dialect], "--generate", 12,
                                         "--max-memory", "1G", status=0),
                             {"verdict": "Passed: 12 cases agree."})

    def test_space_at_the_end_of_a_line_is_no_fault(self):
        self.report("lexue", [self.programs["bugs"], "lexue", "trailing-space"], "--generate", 10, status=0)

    def test_rows_and_columns_exchanged(self):
        text, report = self.failure("lexue", "exchanged")
        # A square or a single row reads the same either way, so no smaller board can show this.
        self.assertEqual(sorted(text.split()[:2]), ["2", "3"])
        board = "/".join(text.split()[2:])
        self.output("verify", "--board", board, "--fewest", "-", stdin=report["The fewest presses"])

    def test_any_solution_in_place_of_the_fewest(self):
        text, report = self.failure("lexue", "any-solution")
        self.assertLessEqual(len("".join(text.split()[2:])), 6)
        self.assertGreater(int(report["Got"]), int(report["Expected"]))
        self.assertEqual(self.failure("nbut1264", "any-solution")[1]["Expected"], "1\n")

    def test_one_colour_only(self):
        self.assertEqual(self.failure("nbut1264", "one-colour")[0], "****\n" * 4)

    def test_a_fault_that_needs_two_cases_keeps_two(self):
        for bug in ("not-reset", "one-case"):
            self.assertEqual(len(self.failure("nbut1264", bug)[0].split()), 8)

    def test_the_largest_size_is_tried(self):
        solution = self.script('read -r size\necho "$size" >>"$1"\n{ echo "$size"; cat; } | "$2" judge lexue\n')
        self.report("lexue", [*solution, self.folder / "sizes", PROGRAM], "--generate", 10, status=0)
        sizes = [tuple(map(int, line.split())) for line in (self.folder / "sizes").read_text().splitlines()]
        self.assertEqual((len(sizes), sizes[0], sizes[-1]), (10, (1, 1), (16, 16)))
        self.assertEqual(sizes, sorted(sizes, key=lambda size: size[0] * size[1]))

    def test_a_crash(self):
        text, report = self.failure("lexue", "crash", "crashed (Abort")
        self.assertEqual((len("".join(text.split()[2:])), report["On standard error"]), (3, "about to crash\n"))
        self.failure("lexue", "exit-status", "exit status 7")

    def test_a_hang_is_ended_with_all_that_it_started(self):
        report = self.report("lexue", [*self.script('sleep 600 &\necho $! >>"$1"\nwait\n'), self.folder / "pids"])
        self.assertIn("time limit of 1 s", report["verdict"])
        self.assertEqual(report["The smallest failing input found"], "1 1\n0\n")
        for pid in (self.folder / "pids").read_text().split():
            self.assert_ends(pid)

    def test_output_is_shown_as_text_and_cut_short(self):
        self.assertLess(len(self.failure("lexue", "flood", "far too much")[1]["Got"]), 1000)
        self.assertEqual(self.report("lexue", ["printf", r"\033[2J\377"])["Got"], "\\x1b[2J\\xff\n")

    def test_a_failing_machine_is_shrunk_to_one_button(self):
        report = self.report("aoc2025-10", ["printf", r"0\n0\n"])
        self.assertRegex(report["The smallest failing input found"], r"\A\[[.#]+\] \([\d,]+\) \{[01,]+\}\n\Z")
        self.assertIn(report["Expected"], ("0\n1\n", "1\n0\n", "1\n1\n"))

    def test_ctrl_c_ends_the_program_under_test(self):
        os.mkfifo(self.folder / "pid")
        words = [*self.script('echo $$ >"$1"\nexec sleep 600\n'), self.folder / "pid"]
        with subprocess.Popen([PROGRAM, "judge", "aoc2025-10", "--seed", "1", "--test", shlex.join(map(str, words))],
                              stdout=subprocess.PIPE, text=True) as harness:
            pid = int((self.folder / "pid").read_text())
            harness.send_signal(signal.SIGINT)
            self.assertIn("Stopped after 0 cases", harness.communicate()[0])
        self.assertEqual(harness.returncode, 3)
        self.assert_ends(pid)

    def test_the_command_gets_no_shell(self):
        self.assertEqual(sections(self.output("judge", "lexue", "--test", "echo $HOME '*  \"' >x; y", cwd=self.folder,
                                              status=1))["Got"], '$HOME *  " >x; y\n')

    def test_a_command_that_cannot_run_is_refused(self):
        for command, mentions in [("", "empty"), ("'./mine", "quote"), ("no-such-solution", "put ./ before"),
                                  ("./no-such-solution", "cannot run"), (str(SOURCES["lexue"]), "cannot run")]:
            self.refusal("judge", "lexue", "--seed", 1, "--test", command, mentions=mentions)
        self.refusal("judge", "lexue", "--test", "true", "--generate", 0, mentions="--generate")


if __name__ == "__main__":
    unittest.main()
