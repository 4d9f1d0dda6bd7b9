"""The options that every command takes, and the way every command answers."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.config import find_config
from trailview.cli.options import ANY_PATH
from trailview.cli.output import print_document, print_lines, print_notices
from trailview.cli.terminal import needs_ascii
from trailview.export.replies import JsonObject, serialise
from trailview.files.limits import NO_LIMITS, Limits
from trailview.files.source import Source
from trailview.formats.locate import default_place, locate
from trailview.formats.walking import Found
from trailview.model.config import Config
from trailview.model.notices import Notice, NoticeKind
from trailview.render.lines import Line
from trailview.text.times import Clock, find_zone

CommandFunction = Callable[..., int]
"""Takes an `Invocation` and then its own options, and returns the exit code."""


class Invocation(NamedTuple):
    clock: Clock
    no_limits: bool
    lenient: bool
    as_json: bool
    ascii_only: bool
    config: Config

    @property
    def limits(self) -> Limits:
        return NO_LIMITS if self.no_limits else Limits()

    @property
    def escapes_json(self) -> bool:
        """Whether JSON is kept to ASCII. Only the output decides this: `--ascii` is for what people read."""
        return needs_ascii(sys.stdout)

    def open(self, path: str) -> Bundle:
        return Bundle.open(path, lenient=self.lenient, no_limits=self.no_limits, config=self.config)

    def locate(self, path: str | None) -> Found | Source:
        if path is None:
            return default_place(self.limits)
        return locate(path, self.limits)

    def reply(
        self, notices: Iterable[Notice], *, json: Callable[[], JsonObject], lines: Callable[[], Iterable[Line]]
    ) -> None:
        """Make and print one of the two forms. Notices are taken last, since making the answer can add some."""
        if self.as_json:
            answer = json()
            notices = self.with_settings(notices)
            print_document(serialise(answer, notices, ascii_only=self.escapes_json).text + "\n")
        else:
            print_lines(lines(), ascii_only=self.ascii_only)
            notices = self.with_settings(notices)
        print_notices(notices)

    def with_settings(self, notices: Iterable[Notice]) -> list[Notice]:
        """The settings file is named once, however many bundles were opened."""
        others = [notice for notice in notices if notice.kind is not NoticeKind.SETTINGS]
        return [*others, *self.config.notices]


def command(name: str) -> Callable[[CommandFunction], click.Command]:
    """Like `click.command`, but adds the common options and hands them over as one `Invocation`."""

    def decorate(function: CommandFunction) -> click.Command:
        @functools.wraps(function)
        def invoke(**options: Any) -> int:
            call = Invocation(
                clock=Clock(find_zone(options.pop("tz"))),
                no_limits=options.pop("no_limits"),
                lenient=options.pop("lenient"),
                as_json=options.pop("as_json"),
                ascii_only=options.pop("ascii_only"),
                config=find_config(options.pop("config_file"), options.pop("sources")),
            )
            return function(call, **options)

        made = click.command(name)(invoke)
        made.params += _common_options()
        return made

    return decorate


def _common_options() -> list[click.Option]:
    return [
        click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
        click.Option(
            ["--tz"], default="UTC", metavar="ZONE", help="Show times in an IANA zone, or `local`. UTC unless told."
        ),
        click.Option(["--ascii", "ascii_only"], is_flag=True, help="Use ASCII characters only."),
        click.Option(["--lenient"], is_flag=True, help="Read a pikopod bundle that pikopod would refuse."),
        click.Option(["--no-limits"], is_flag=True, help="Lift the size limits."),
        click.Option(
            ["--config", "config_file"], type=ANY_PATH, metavar="FILE", help="Use this, not the nearest trailview.toml."
        ),
        click.Option(
            ["--source", "sources"],
            type=ANY_PATH,
            multiple=True,
            metavar="DIR",
            help="A folder with the app's source files or source maps. May be repeated.",
        ),
    ]
