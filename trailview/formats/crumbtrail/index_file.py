"""Reading `index.json` without its bulk, which would take six times its size in memory."""

from __future__ import annotations

import re

from trailview.files.lines import TextFile, parse_object
from trailview.files.source import Source
from trailview.formats.crumbtrail.names import INDEX
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.notices import NoticeKind
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_number

# The producer writes these large members last, and nothing here needs them.
_BULK = re.compile(rb',\s*"(?:fullStackRequests|causalGraph)"\s*:')
_BULK_OVERLAP = 64  # Its name may begin in the block before.
_NEEDED = {"errs", "failedReqs", "stats"}
_MARKER_LISTS = ("errs", "failedReqs", "consoleErrors", "navs")


def read_index(source: Source) -> Payload | None:
    if not source.has(INDEX):
        return None
    index = _read_up_to_the_bulk(source)
    if index is not None:
        _check_marker_lists(source, index)
    return index


def _read_up_to_the_bulk(source: Source) -> Payload | None:
    file = TextFile(source, INDEX)
    source.limits.check_file(file.where, source.size(INDEX))
    data = bytearray()
    is_reordered = False  # By some tool, so that what is needed may come after the bulk.
    for block in file.blocks():
        searched = max(len(data) - _BULK_OVERLAP, 0)
        data += block
        source.limits.check_file(file.where, len(data))
        bulk = None if is_reordered else _BULK.search(data, searched)
        if bulk:
            head = _object_of(bytes(data[: bulk.start()]) + b"}", source.limits.json_depth)
            if head.keys() >= _NEEDED:
                return head
            is_reordered = True
    return parse_object(source, INDEX, bytes(data))


def _object_of(data: bytes, depth: int) -> Payload:
    try:
        return as_dict(jsonio.loads(data, depth))
    except ValueError:
        return {}  # The name stood inside another value. Parsing the whole file reports any damage.


def _check_marker_lists(source: Source, index: Payload) -> None:
    for name in _MARKER_LISTS:
        entries = index.get(name, [])
        if not isinstance(entries, list):
            source.notices.add(NoticeKind.DAMAGE, f"`{name}` is not a list; read without it", file=INDEX)
            continue
        untimed = [entry for entry in entries if as_number(as_dict(entry).get("t")) is None]
        if untimed:
            source.notices.add(NoticeKind.DAMAGE, f"{len(untimed)} of `{name}` skipped: no time", file=INDEX)
