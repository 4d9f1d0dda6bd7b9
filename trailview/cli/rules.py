"""The options with which the user adds to the privacy rules, or takes from them."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from trailview.cli.invocation import CommandFunction, Invocation
from trailview.cli.options import ANY_PATH
from trailview.errors import TrailviewError
from trailview.files.limits import Limits
from trailview.files.lines import TextFile
from trailview.files.source import Member, lone
from trailview.model.privacy import Confidence
from trailview.privacy.rules import Rules

_CONFIDENCES = {confidence.word: confidence for confidence in Confidence}


def rules_options(function: CommandFunction) -> CommandFunction:
    """Adds the options, and hands them to the command as one argument, `rules`."""

    @click.option("--also", multiple=True, metavar="TEXT", help="One more value to find. May be repeated.")
    @click.option("--also-from", multiple=True, type=ANY_PATH, metavar="FILE", help="More values to find, one a line.")
    @click.option("--allow-from", multiple=True, type=ANY_PATH, metavar="FILE", help="Values to leave, one a line.")
    @click.option(
        "--min-confidence",
        type=click.Choice(list(_CONFIDENCES)),
        default=Confidence.LOW.word,
        help="Leave findings below this (low).",
    )
    @functools.wraps(function)
    def invoke(
        call: Invocation,
        *,
        also: tuple[str, ...],
        also_from: tuple[str, ...],
        allow_from: tuple[str, ...],
        min_confidence: str,
        **own: Any,
    ) -> int:
        rules = Rules(
            also=also + _values_in(also_from),
            allow=_values_in(allow_from),
            min_confidence=_CONFIDENCES[min_confidence],
        )
        return function(call, rules=rules, **own)

    return invoke


def _values_in(paths: Iterable[str]) -> tuple[str, ...]:
    rows = [row.strip() for path in paths for row in _read_text(path).split("\n")]
    return tuple(row for row in rows if row)


def _read_text(path: str) -> str:
    """Decoded as a bundle's files are, so that a BOM or UTF-16 does no harm."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise TrailviewError(f"{path}: {error.strerror}; give a file with one value on each line") from None
    source = lone(path, Limits(), path, Member.holding(data), None)
    return TextFile(source, path).read().decode("utf-8", "replace")
