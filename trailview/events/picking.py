"""An index of only some kinds of event, picked from a stream by their bytes."""

from __future__ import annotations

import re
from collections.abc import Set

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.files.lines import Chunk, TextFile
from trailview.files.lines.picking import MAY_BE_DAMAGED, LinePicker
from trailview.model.events import NO_TIME
from trailview.model.facts import Kinds
from trailview.model.notices import Notices


def events_of_kinds(file: TextFile, kinds: Kinds, wanted: Set[str]) -> EventIndex | None:
    """With numbers of their own, and perhaps a few of other kinds. None where the stream shows damage."""
    names = "|".join(map(re.escape, sorted(wanted)))
    picker = LinePicker(rf'"k"[ \t]*:[ \t]*"(?:(?:{names})"|[^"\n]*\\)|{MAY_BE_DAMAGED}')
    flaws = Notices()
    builder = EventBuilder(kinds, file.name, flaws, file.source.limits, NO_TIME)
    for chunk in file.record_chunks():
        if lines := [line for _row, line in picker.lines_in(chunk.data)]:
            builder.add(Chunk(builder.line_count + 1, len(lines), b"\n".join(lines) + b"\n"))
    events = builder.snapshot()
    if file.damage or not file.lines or list(flaws):
        return None
    return events
