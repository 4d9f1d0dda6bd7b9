"""The formats that trailview reads. Of two that are equally sure of a bundle, the earlier one gets it."""

from __future__ import annotations

from trailview.formats import crumbtrail, har, mcec, pikopod, playwright
from trailview.formats.api import Format

FORMATS: list[Format] = [
    crumbtrail.FORMAT,
    mcec.FORMAT,
    pikopod.FORMAT,
    har.FORMAT,
    playwright.FORMAT,
]


def format_named(name: str) -> Format:
    return {format_.name: format_ for format_ in FORMATS}[name]
