"""MCEC evidence bundles. The reader and the demo are imported on use, so that other bundles do not pay for them."""

from __future__ import annotations

from trailview.files.source import Source
from trailview.formats.api import Format, Reader
from trailview.formats.mcec.names import NAME
from trailview.formats.mcec.recognition import match_file, match_folder, owns


def _open(source: Source, *, lenient: bool) -> Reader:
    from trailview.formats.mcec.reader import McecReader

    return McecReader(source)


def _demo(*, passing: bool = False) -> dict[str, bytes]:
    from trailview.formats.mcec.demo import generate

    return generate(passing=passing)


FORMAT = Format(
    name=NAME,
    noun="an MCEC run",
    suffixes=(),
    match_file=match_file,
    open=_open,
    demo=_demo,
    match_folder=match_folder,
    owns=owns,
)
