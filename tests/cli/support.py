"""Runs the program named by the environment variable LIGHTSOUT, for the end-to-end tests."""

import json
import os
import pathlib
import resource
import subprocess
import tempfile
import unittest

PROGRAM = os.path.abspath(os.environ["LIGHTSOUT"])
ROOT = pathlib.Path(__file__).resolve().parents[2]
CASES = pathlib.Path(os.environ.get("LIGHTSOUT_CASES", ROOT.parent / "shared" / "cases"))

needs_cases = unittest.skipUnless(CASES.is_dir(), "the folder of outside cases is missing")


def run(*arguments, stdin="", address_space=None, cwd=None):
    """Returns the finished process, with its output as text. `stdin` is text or bytes."""
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))

    done = subprocess.run([PROGRAM, *map(str, arguments)], input=stdin.encode() if isinstance(stdin, str) else stdin,
                          capture_output=True, timeout=300, cwd=cwd, preexec_fn=limit if address_space else None)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def read_cases(name):
    return json_lines((CASES / name).read_text(encoding="utf-8"))


def read_sequence(name):
    """An OEIS table of the outside cases, as a dictionary from n to the term."""
    lines = (CASES / "oeis" / f"{name}.txt").read_text().splitlines()
    return dict(map(int, line.split()) for line in lines if line and not line.startswith("#"))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def output(self, *arguments, status=0, **how):
        """The standard output of a run that must end with `status`."""
        done = run(*arguments, **how)
        self.assertEqual(done.returncode, status, done.stderr + done.stdout[:2000])
        return done.stdout

    def results(self, *arguments, status=0, **how):
        return json_lines(self.output(*arguments, "--json", status=status, **how))

    def refusal(self, *arguments, mentions, **how):
        """Checks that a run ends with status 2 and one message that holds `mentions`, and returns the process."""
        done = run(*arguments, **how)
        self.assertEqual(done.returncode, 2, done.stderr + done.stdout[:2000])
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)
        self.assertIn(mentions, done.stderr)
        return done

    def need_address_limits(self):
        if run("--version", address_space=1 << 30).returncode != 0:
            self.skipTest("a sanitizer build cannot run under an address-space limit")
