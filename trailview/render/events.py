"""Lines for events: the one-line form, and the detail."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from trailview.events.folding import Row
from trailview.events.index import EventIndex
from trailview.model.attachments import Http, Part, Picture, RowChange
from trailview.model.events import Level, Role
from trailview.model.facts import Fact
from trailview.render.json_tree import json_lines, text_lines
from trailview.render.lines import BLANK, Line, Span, line, padded
from trailview.render.overview import LEVEL_SIGNS, LEVEL_STYLES, field_lines, section
from trailview.stacks.parsing import own_frame
from trailview.text import jsonio
from trailview.text.times import Clock
from trailview.text.words import clip, one_line

_ROLE_STYLES = {
    Role.ACTION: "action", Role.INPUT: "action", Role.NAVIGATION: "action", Role.STEP: "action", Role.NOTE: "action",
    Role.REQUEST: "net", Role.RESPONSE: "net", Role.EXCHANGE: "net", Role.SPAN: "net", Role.WRITE: "db",
}  # fmt: skip
_QUIET_ROLES = (Role.BACKGROUND, Role.SERVER, Role.ENVIRONMENT)
_LABEL_WIDTH = 7


def sentence_spans(index: EventIndex, number: int, *, aligned: bool = True) -> tuple[Span, Span]:
    shape, fact = index.shape(number), index.fact(number)
    alarm = LEVEL_STYLES[shape.level] if shape.level > Level.INFO else ""
    label = (
        padded(fact.wording.label, _LABEL_WIDTH)
        if aligned and len(fact.wording.label) < _LABEL_WIDTH
        else fact.wording.label
    )
    return (f"{label} ", alarm or _ROLE_STYLES.get(shape.role, "dim")), (
        fact.wording.text,
        alarm or ("dim" if shape.role in _QUIET_ROLES else ""),
    )


def event_line(index: EventIndex, number: int, clock: Clock) -> Line:
    level = index.shape(number).level
    sign = (f" {LEVEL_SIGNS[level]} ", LEVEL_STYLES[level])
    return line((clock.time(index.times[number]), "dim"), sign, *sentence_spans(index, number), target=number)


def row_line(index: EventIndex, row: Row, clock: Clock) -> Line:
    note = f"×{len(row.events)}" if len(row.events) > 1 else "hidden" if row.intruder else "▾" if row.unfolded else ""
    return event_line(index, row.events[0], clock)._replace(right=((note, "accent"),) if note else ())


def detail_lines(index: EventIndex, number: int, clock: Clock, *, with_fields: bool = True) -> list[Line]:
    """What the event means, and then all of it as JSON."""
    event, fact = index.event(number), index.fact(number)
    lines = [
        line(*sentence_spans(index, number, aligned=False), hang=2),
        line((f"@{number} · {event.kind} · {clock.stamp(event.t)}", "dim")),
        *_stack_lines(fact),
        *field_lines(fact.attachments.fields if with_fields else (), 0, clock),
    ]
    for part in fact.attachments.parts:
        lines += _part_lines(part)
    return [*lines, BLANK, *json_lines(index.expanded(number), fact.attachments.marks)]


def _stack_lines(fact: Fact) -> Iterator[Line]:
    own = own_frame(fact.frames)
    frames = fact.frames[:200] if fact.problem else (own,) if own else ()
    for is_own, run in groupby(frames, lambda frame: own is None or own_frame([frame]) is not None):
        listed = list(run)
        if not is_own and len(listed) > 1:  # The JSON below has them all.
            yield line((f"  {len(listed)} frames in libraries and the runtime", "dim"))
            continue
        for frame in listed:
            text = str(frame) + (f":{frame.column}" if frame.column else "")
            yield Line((("  at ", "dim"), (text, "bold" if frame is own else "dim")), hang=5, value=text)


def _part_lines(part: Part) -> list[Line]:
    if isinstance(part, Picture):
        return [line(("picture ", "accent"), part.name, ("  v shows it", "dim"), hang=2, target=part)]
    if isinstance(part, RowChange):
        return [BLANK, *_row_change_lines(part)]
    if isinstance(part, Http):
        return [BLANK, *_http_lines(part)]
    body = text_lines(part.value) if isinstance(part.value, str) else json_lines(part.value, part.marks)
    return [BLANK, section(part.title), *(row._replace(path="") for row in body)]


def _row_change_lines(change: RowChange) -> Iterator[Line]:
    before, after = change
    yield section(
        "Row",
        "before → after" if before and after else "inserted" if after else "deleted" if before else "not recorded",
    )
    width = min(max(map(len, {**before, **after}), default=0), 20)
    for name, value in {**before, **after}.items():
        old, new = (one_line(jsonio.dumps(side[name]), 300) if name in side else "" for side in (before, after))
        spans: list[Span] = (
            [(old, "removed"), (" → ", "dim"), (new, "added")] if old and new and old != new else [(old or new, "")]
        )
        yield Line(((f"  {padded(name, width)}  ", "dim"), *spans), hang=width + 4, value=value)


def _http_lines(http: Http) -> Iterator[Line]:
    yield line(
        (clip(f"{http.method} {http.url}", 2000) if http.method else f"HTTP {http.status or 'no answer'}", "title"),
        hang=2,
    )
    if http.note:
        yield line((f"‹{http.note}›", "warn"))
    for name in dict.fromkeys((*http.headers, *(str(path[0]) for path in http.header_marks if path))):
        value, mark = jsonio.as_text(http.headers.get(name)), http.header_marks.get((name,))
        yield Line(
            ((f"{clip(name, 200)}: ", "key"), (clip(value, 1000), ""), (f"  ‹{mark}›" if mark else "", "warn")),
            hang=2,
            value=value,
        )
    body = jsonio.opened(http.body)
    if body is not None:
        lines = (
            text_lines(clip(body, 20_000))
            if isinstance(body, str) and not http.body_marks
            else json_lines(body, http.body_marks)
        )
        yield from (row._replace(path="") for row in lines)
