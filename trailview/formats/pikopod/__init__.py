"""pikopod incident bundles. The reader and the demo are imported on use, so that other bundles do not pay for them."""

from __future__ import annotations

from trailview.files.source import Source
from trailview.formats.api import Format, Reader
from trailview.formats.pikopod.names import NAME
from trailview.formats.pikopod.recognition import match_file


def _open(source: Source, *, lenient: bool) -> Reader:
    from trailview.formats.pikopod.reader import PikopodReader

    return PikopodReader(source, lenient=lenient)


def _demo(*, passing: bool = False) -> dict[str, bytes]:
    from trailview.formats.pikopod.demo import generate

    return generate(passing=passing)


FORMAT = Format(
    name=NAME,
    noun="a pikopod incident",
    suffixes=(".json",),
    match_file=match_file,
    open=_open,
    demo=_demo,
    is_sequence=False,
)
