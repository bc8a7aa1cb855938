"""Runs command lines in this process, as a user would type them."""

import json
import shlex
import subprocess
import sys
from io import StringIO
from typing import NamedTuple

from scorekeeper.cli.app import run
from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.shell_lines import split_line

# shlex would take the backslashes out of a Windows path.
split = split_line if sys.platform == "win32" else shlex.split


class Answer(NamedTuple):
    status: int
    out: str
    err: str


class Runner:
    def __init__(self, location, club=None):
        self.location = str(location)
        self._clubs = {self.location: club} if club else {}

    def run(self, line):
        out, err = StringIO(), StringIO()
        invocation = Invocation(self.location, "en", out=out, err=err, clubs=dict(self._clubs))
        try:
            status = run(split(line), invocation)
        finally:
            for place, club in invocation.clubs.items():
                if place not in self._clubs:
                    club.close()
        return Answer(status, out.getvalue(), err.getvalue())

    def text(self, line):
        answer = self.run(line)
        assert answer.status == 0, answer
        return answer.out

    def __call__(self, line):
        """The JSON answer of a command that must succeed."""
        [payload] = self.text(f"--json {line}").splitlines()
        return json.loads(payload)

    def refuses(self, line, code):
        """The message of a command that must be refused with this code."""
        answer = self.run(f"--json {line}")
        assert answer.status == 1, answer
        error = json.loads(answer.out)["error"]
        assert error["code"] == code, error
        return error["message"]

    def command(self, line):
        """The arguments that run a line in a process of its own."""
        return [sys.executable, "-m", "scorekeeper", "--db", self.location, *split(line)]

    def process(self, line, **options):
        return subprocess.run(self.command(line), capture_output=True, check=False, **options)
