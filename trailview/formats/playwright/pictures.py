"""The frames of the screen, and the pictures that a test attached."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from trailview.formats.playwright.trace import Trace
from trailview.model.timing import Timing
from trailview.text.jsonio import as_dicts, as_text


def timings_of(trace: Trace) -> dict[str, Timing]:
    """By the names of their members, in time order. The browser sends a frame only when the screen changes."""
    frames = sorted(_frames(trace))
    timings = {name: Timing(t, end) for (t, name), (end, _next) in pairwise(frames)}
    timings.update((name, Timing(t)) for t, name in [*frames[-1:], *_attached(trace)])
    return timings


def _frames(trace: Trace) -> Iterator[tuple[float, str]]:
    for context in trace.libraries:
        for _line, frame, _dom in context.of_type("screencast-frame"):
            name = trace.members.named_by(frame)
            t = trace.time_of(context, frame.get("timestamp"))
            if name is not None and t is not None:
                yield t, name


def _attached(trace: Trace) -> Iterator[tuple[float, str]]:
    for context in trace.contexts:
        for _line, after, _dom in context.of_type("after"):
            t = trace.time_of(context, after.get("endTime"))
            pictures = [each for each in as_dicts(after.get("attachments")) if _is_a_picture(each.get("contentType"))]
            names = [name for name in map(trace.members.named_by, pictures) if name and not trace.members.is_stub(name)]
            if t is not None:
                yield from ((t, name) for name in names)


def _is_a_picture(media_type: object) -> bool:
    return as_text(media_type).startswith("image/")
