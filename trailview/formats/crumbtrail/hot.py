"""Markers and candidates from a session's small, derived files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.files.lines import TextFile, parse_object
from trailview.files.source import Source
from trailview.formats.api import fields_of
from trailview.formats.crumbtrail.wording import Payload, first_of, joined, words
from trailview.model.events import Level, status_level
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Candidate, Marker
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_number, as_status, as_text
from trailview.text.matching import without_origin

INDEX = "index.json"
# The producer writes these large members last, and nothing here needs them.
_BULK = re.compile(rb',\s*"(?:fullStackRequests|causalGraph)"\s*:')
_MARKER_LISTS = ("errs", "failedReqs", "consoleErrors", "navs")


def read_index(source: Source) -> Payload | None:
    """`index.json` without its bulk, which would take six times its size in memory."""
    if not source.has(INDEX):
        return None
    file, data, whole = TextFile(source, INDEX), bytearray(), False
    for block in file.blocks():
        data += block
        source.limits.check_file(file.where, max(len(data), source.size(INDEX) or 0))
        if not whole and (bulk := _BULK.search(data, max(0, len(data) - len(block) - 64))):
            try:
                head = jsonio.loads(bytes(data[: bulk.start()]) + b"}", source.limits.json_depth)
            except ValueError:
                head = None
            if isinstance(head, dict) and {"errs", "failedReqs", "stats"} <= head.keys():
                return _checked(source, head)
            whole = True  # Reordered by some tool: what is needed may come later.
    index = parse_object(source, INDEX, bytes(data))
    return index and _checked(source, index)


def _checked(source: Source, index: Payload) -> Payload:
    for name in _MARKER_LISTS:
        entries = index.get(name, [])
        if not isinstance(entries, list):
            source.notices.add(NoticeKind.DAMAGE, f"`{name}` is not a list; read without it", file=INDEX)
        elif unusable := sum(as_number(as_dict(entry).get("t")) is None for entry in entries):
            source.notices.add(NoticeKind.DAMAGE, f"{unusable} of `{name}` skipped: no time", file=INDEX)
    return index


def markers_of(errors: Json, requests: Json, console: Json = None, navigations: Json = None) -> tuple[Marker, ...]:
    def timed(entries: Json) -> Iterator[tuple[float, Payload]]:
        return ((entry["t"], entry) for entry in as_dicts(entries) if as_number(entry.get("t")) is not None)

    markers = [Marker(t, "error", words(entry, "msg").removeprefix("Uncaught ")) for t, entry in timed(errors)]
    for t, entry in timed(requests):
        status = as_status(entry.get("st", entry.get("status")))
        text = joined(
            status or "failed",
            first_of(entry, "m", "method"),
            words(entry, "url"),
            not status and first_of(entry, "msg", "message"),
        )
        markers.append(Marker(t, "request", text, status_level(status) if status >= 400 else Level.ERROR))
    markers += [Marker(t, "console", words(entry, "msg")) for t, entry in timed(console)]
    markers += [
        Marker(t, "navigation", without_origin(words(entry, "to")), Level.INFO) for t, entry in timed(navigations)
    ]
    return tuple(sorted(markers, key=lambda marker: marker.t))


def candidate_of(row: Payload) -> Candidate:
    anchor, window = as_dict(row.get("anchor")), as_dict(row.get("evidenceWindow"))
    start, end = as_number(window.get("start")), as_number(window.get("end"))
    rating = (
        words(row, "detector"),
        row.get("score") is not None and f"score {words(row, 'score')}",
        row.get("confidence") and f"{words(row, 'confidence')} confidence",
    )
    causes = " ".join(map(as_text, as_list(row.get("causes"))))
    role = (
        words(row, "causalRole"),
        row.get("rootCauseId") and f"of {words(row, 'rootCauseId')}",
        causes and f"causing {causes}",
    )
    return Candidate(
        words(row, "id"),
        as_text(row.get("title"))[:2000]
        or joined(words(row, "detector").replace("_", " "), first_of(anchor, "message", "url")),
        words(row, "severity"),
        as_number(anchor.get("t")),
        as_text(anchor.get("message")) or None,
        as_text(anchor.get("frame")) or None,
        None if start is None or end is None else (start, end),
        as_text(anchor.get("requestId")) or None,
        fields=fields_of(
            ("request", words(anchor, "method", "url", "status", "errorCode")),
            ("detector", ", ".join(map(str, filter(None, rating)))),
            ("causality", joined(*role)),
            ("support", joined(words(row, "support"), row.get("occurrences") and f"{words(row, 'occurrences')} times")),
        ),
    )


def first_failure(index: Payload, candidates: Iterator[Payload]) -> str | None:
    """What makes a finalized session count as an issue for the producer's `getLatestIssue`."""
    markers = markers_of(index.get("errs"), index.get("failedReqs"), index.get("consoleErrors"))
    if markers:
        return next((marker for marker in markers if marker.level == Level.ERROR), markers[0]).text or "an error"
    return next(
        (
            candidate_of(row).title or "a severe candidate"
            for row in candidates
            if row.get("severity") in ("high", "critical")
        ),
        None,
    )
