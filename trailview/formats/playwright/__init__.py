"""Playwright traces. The reader and the demo are imported on use, so that other bundles do not pay for them."""

from __future__ import annotations

from trailview.files.source import Source
from trailview.formats.api import Format, Reader
from trailview.formats.playwright.names import NAME
from trailview.formats.playwright.recognition import match_file, match_folder, owns


def _open(source: Source, *, lenient: bool) -> Reader:
    from trailview.formats.playwright.reader import PlaywrightReader

    return PlaywrightReader(source)


def _demo(*, passing: bool = False) -> dict[str, bytes]:
    from trailview.formats.playwright.demo.checkout import generate

    return generate(passing=passing)


FORMAT = Format(
    name=NAME,
    noun="a Playwright trace",
    suffixes=(),
    match_file=match_file,
    open=_open,
    demo=_demo,
    match_folder=match_folder,
    owns=owns,
    ranks_candidates=False,
    usual_roots=("test-results",),
)
