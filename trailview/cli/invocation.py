"""The options that every command takes, and the way every command answers."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.output import json_reply, print_document, print_lines, print_notices
from trailview.files.limits import NO_LIMITS, Limits
from trailview.files.source import Source
from trailview.formats.locate import default_place, locate
from trailview.formats.walking import Found
from trailview.model.json import Json
from trailview.model.notices import Notice
from trailview.render.lines import Line
from trailview.text.times import Clock, find_zone

ANY_PATH = click.Path(readable=False, allow_dash=True)  # Checked where it is opened, with better words.


class Invocation(NamedTuple):
    clock: Clock
    no_limits: bool
    lenient: bool
    as_json: bool
    ascii_only: bool

    @property
    def limits(self) -> Limits:
        return NO_LIMITS if self.no_limits else Limits()

    def open(self, path: str) -> Bundle:
        return Bundle.open(path, lenient=self.lenient, no_limits=self.no_limits)

    def locate(self, path: str | None) -> Found | Source:
        return default_place(self.limits) if path is None else locate(path, self.limits)

    def reply(
        self,
        notices: Iterable[Notice | str],
        answer: Callable[[], dict[str, Json]],
        lines: Callable[[], Iterable[Line]],
    ) -> None:
        """Print one of the two forms. Notices are taken last, since making the answer can add some."""
        if self.as_json:
            body = answer()
            notices = list(notices)
            print_document(json_reply(body, notices)[0] + "\n")
        else:
            print_lines(lines(), ascii_only=self.ascii_only)
        print_notices(notices)


def command(name: str) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command whose function gets an `Invocation` first, and returns its exit code."""

    def decorate(function: Callable[..., int | None]) -> click.Command:
        @functools.wraps(function)
        def invoke(tz: str, no_limits: bool, lenient: bool, as_json: bool, ascii_only: bool, **own: Any) -> int | None:
            return function(Invocation(Clock(find_zone(tz)), no_limits, lenient, as_json, ascii_only), **own)

        made = click.command(name)(invoke)
        made.params += [
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
            click.Option(
                ["--tz"], default="UTC", metavar="ZONE", help="Show times in an IANA zone, or `local`. UTC unless told."
            ),
            click.Option(["--ascii", "ascii_only"], is_flag=True, help="Use ASCII characters only."),
            click.Option(["--lenient"], is_flag=True, help="Read a pikopod bundle that pikopod would refuse."),
            click.Option(["--no-limits"], is_flag=True, help="Lift the size limits."),
        ]
        return made

    return decorate
