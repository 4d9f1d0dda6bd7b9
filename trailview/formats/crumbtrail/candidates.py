"""The recorder's ranked candidates, in the recorder's words."""

from __future__ import annotations

from trailview.formats.crumbtrail.wording import Payload, first_of, joined, words
from trailview.model.attachments import Fields, fields_of
from trailview.model.overview import Candidate
from trailview.text.colours import without_colours
from trailview.text.jsonio import as_dict, as_list, as_text
from trailview.text.time_units import as_time

_LONGEST_TITLE = 2000


def candidate_of(row: Payload) -> Candidate:
    anchor = as_dict(row.get("anchor"))
    return Candidate(
        id=words(row, "id"),
        title=title_of(row),
        severity=words(row, "severity"),
        t=as_time(anchor.get("t")),
        message=without_colours(as_text(anchor.get("message"))) or None,
        frame=as_text(anchor.get("frame")) or None,
        window=_window(as_dict(row.get("evidenceWindow"))),
        link=as_text(anchor.get("requestId")) or None,
        fields=_fields(row, anchor),
        minified_frame=as_text(anchor.get("minifiedFrame")) or None,
    )


def title_of(row: Payload) -> str:
    """The manifest's copy of a candidate has no title."""
    if title := without_colours(as_text(row.get("title"))):
        return title[:_LONGEST_TITLE]
    detector = words(row, "detector").replace("_", " ")
    return joined(detector, first_of(as_dict(row.get("anchor")), "message", "url"))


def is_severe(row: Payload) -> bool:
    return row.get("severity") in ("high", "critical")


def _window(window: Payload) -> tuple[float, float] | None:
    start = as_time(window.get("start"))
    end = as_time(window.get("end"))
    if start is None or end is None:
        return None
    return start, end


def _fields(row: Payload, anchor: Payload) -> Fields:
    support = words(row, "support")
    if row.get("occurrences"):
        support = joined(support, words(row, "occurrences"), "times")
    return fields_of(
        ("request", words(anchor, "method", "url", "status", "errorCode")),
        ("detector", _rating(row)),
        ("causality", _causality(row)),
        ("support", support),
    )


def _rating(row: Payload) -> str:
    pieces = [words(row, "detector")]
    if row.get("score") is not None:
        pieces.append(f"score {words(row, 'score')}")
    if row.get("confidence"):
        pieces.append(f"{words(row, 'confidence')} confidence")
    return ", ".join(filter(None, pieces))


def _causality(row: Payload) -> str:
    pieces = [words(row, "causalRole")]
    if row.get("rootCauseId"):
        pieces.append(f"of {words(row, 'rootCauseId')}")
    if causes := " ".join(map(as_text, as_list(row.get("causes")))):
        pieces.append(f"causing {causes}")
    return joined(*pieces)
