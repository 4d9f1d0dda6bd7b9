"""The options with which the user adds to the privacy rules, or takes from them."""

from __future__ import annotations

import functools
import unicodedata
from collections.abc import Iterable
from typing import Any

import click

from trailview.cli.invocation import CommandFunction, Invocation
from trailview.cli.options import ANY_PATH
from trailview.cli.value_lists import values_by_line
from trailview.model.privacy import Confidence
from trailview.optional import MEDIA, NAMES
from trailview.privacy.rules import Entry, Rules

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
        to_find = [Entry(value, "--also", f"value {number}") for number, value in enumerate(also, 1)]
        to_find += _listed_in(also_from, "--also-from")
        to_leave = _listed_in(allow_from, "--allow-from")
        rules = Rules(
            also=_spellings(to_find),
            allow=_spellings(to_leave),
            entries=(*to_find, *to_leave),
            min_confidence=_CONFIDENCES[min_confidence],
        )
        return function(call, rules=rules.under(call.config.privacy), **own)

    return invoke


def extra_options(function: CommandFunction) -> CommandFunction:
    """Goes below `rules_options`, and adds to its `rules`."""

    @click.option("--ocr", is_flag=True, help="Read the text in pictures and video too. Needs the media extra.")
    @click.option("--names", is_flag=True, help="Add the people and places that a model finds. Needs the names extra.")
    @functools.wraps(function)
    def invoke(call: Invocation, *, rules: Rules, ocr: bool, names: bool, **own: Any) -> int:
        if ocr:
            MEDIA.require("--ocr")
        if names:
            NAMES.require("--names")
        return function(call, rules=rules._replace(reads_pictures=ocr, finds_names=names), **own)

    return invoke


def field_options(function: CommandFunction) -> CommandFunction:
    """Goes below `rules_options`, and adds to its `rules`."""

    @click.option("--drop", multiple=True, metavar="FIELD", help="Replace this field, whatever it holds.")
    @click.option("--strict", is_flag=True, help="Replace all but the structure.")
    @click.option("--keep", multiple=True, metavar="FIELD", help="With --strict, leave this field to the rules.")
    @functools.wraps(function)
    def invoke(
        call: Invocation, *, rules: Rules, drop: tuple[str, ...], strict: bool, keep: tuple[str, ...], **own: Any
    ) -> int:
        rules = rules._replace(drop=rules.drop + drop, keep=rules.keep + keep, is_strict=rules.is_strict or strict)
        return function(call, rules=rules, **own)

    return invoke


def _listed_in(paths: Iterable[str], option: str) -> list[Entry]:
    return [
        Entry(value, f"{option} {path}", f"line {number}")
        for path in paths
        for number, value in values_by_line(path).items()
    ]


def _spellings(entries: Iterable[Entry]) -> tuple[str, ...]:
    """As listed, and with accents composed, as they nearly always are in a bundle."""
    spellings = (spelling for entry in entries for spelling in (entry.value, unicodedata.normalize("NFC", entry.value)))
    return tuple(dict.fromkeys(spellings))
