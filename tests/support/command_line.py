"""Runs trailview's commands in this process, and checks how each one ends."""

import json
from typing import NamedTuple

from trailview.cli.main import run


class Ending(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments, code=0):
        """`code` is the exit code to expect. None is for generated input, where any will do but a crash will not."""
        actual = run([str(argument) for argument in arguments])
        ending = Ending(actual, *self._capture.readouterr())
        assert "internal error" not in ending.err, ending.err
        assert code is None or ending.code == code, ending
        return ending

    def json(self, *arguments, code=0):
        return json.loads(self(*arguments, "--json", code=code).out)

    def refusal(self, *arguments):
        """The one line with which a command is refused."""
        ending = self(*arguments, code=2)
        assert ending.out == "", ending
        assert ending.err.count("\n") == 1, ending
        return ending.err

    def every_event(self, path, *options):
        """The events of all the pages of a window."""
        page = self.json("window", path, *options)
        events = page["events"]
        while page["next"]:
            page = self.json("window", path, *options, "--after", page["next"])
            assert 0 < len(page["events"]) <= 500
            events += page["events"]
        return events
