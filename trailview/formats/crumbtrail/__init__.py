"""Crumbtrail sessions. The reader and the demo are imported on use, so that other bundles do not pay for them."""

from __future__ import annotations

from trailview.files.source import Source
from trailview.formats.api import Format, Reader
from trailview.formats.crumbtrail.names import LIVE_FOLDER, NAME
from trailview.formats.crumbtrail.recognition import match_file, match_folder, owns


def _open(source: Source, *, lenient: bool) -> Reader:
    from trailview.formats.crumbtrail.reader import CrumbtrailReader

    return CrumbtrailReader(source)


def _demo(*, passing: bool = False) -> dict[str, bytes]:
    from trailview.formats.crumbtrail.demo import generate

    return generate(passing=passing)


FORMAT = Format(
    name=NAME,
    noun="a Crumbtrail session",
    suffixes=(".ndjson", ".ndjson.zst", ".ndjson.gz"),
    match_file=match_file,
    open=_open,
    demo=_demo,
    match_folder=match_folder,
    owns=owns,
    usual_roots=(".crumbtrail/sessions",),
    live_folder=LIVE_FOLDER,
)
