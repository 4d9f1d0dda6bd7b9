"""Lines for events: the one-line form, and the detail."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.events.folding import Row, face_of
from trailview.events.index import EventIndex
from trailview.model.attachments import Part
from trailview.model.events import Level, Role
from trailview.render.attachments import part_lines
from trailview.render.json_tree import json_lines
from trailview.render.lines import BLANK, Line, Span, line, padded
from trailview.render.overview import LEVEL_SIGNS, LEVEL_STYLES, field_lines
from trailview.render.styles import Style
from trailview.text.times import Clock

_ROLE_STYLES = {
    Role.ACTION: Style.ACTION,
    Role.INPUT: Style.ACTION,
    Role.NAVIGATION: Style.ACTION,
    Role.STEP: Style.ACTION,
    Role.NOTE: Style.ACTION,
    Role.REQUEST: Style.NETWORK,
    Role.RESPONSE: Style.NETWORK,
    Role.EXCHANGE: Style.NETWORK,
    Role.SPAN: Style.NETWORK,
    Role.WRITE: Style.DATABASE,
}
_QUIET_ROLES = (Role.BACKGROUND, Role.SERVER, Role.ENVIRONMENT)
_LABEL_WIDTH = 7


def sentence_spans(index: EventIndex, number: int, *, aligned: bool = True) -> tuple[Span, Span]:
    """An event's label and its text. `aligned` pads short labels to a column."""
    shape = index.shape(number)
    fact = index.fact(number)
    label = fact.wording.label
    if aligned and len(label) < _LABEL_WIDTH:
        label = padded(label, _LABEL_WIDTH)
    label_style, text_style = _sentence_styles(shape.role, shape.level)
    return (f"{label} ", label_style), (fact.wording.text, text_style)


def _sentence_styles(role: Role, level: Level) -> tuple[Style, Style]:
    if level > Level.INFO:
        return LEVEL_STYLES[level], LEVEL_STYLES[level]
    text_style = Style.DIM if role in _QUIET_ROLES else Style.PLAIN
    return _ROLE_STYLES.get(role, Style.DIM), text_style


def event_line(index: EventIndex, number: int, clock: Clock) -> Line:
    return _timed_line(index, number, clock, sentence_spans(index, number))


def _timed_line(index: EventIndex, number: int, clock: Clock, sentence: Sequence[Span]) -> Line:
    level = index.shape(number).level
    return line(
        (clock.time(index.times[number]), Style.DIM),
        (f" {LEVEL_SIGNS[level]} ", LEVEL_STYLES[level]),
        *sentence,
        target=number,
    )


def row_line(index: EventIndex, row: Row, clock: Clock) -> Line:
    first = _timed_line(index, row.events[0], clock, sentence_spans(index, face_of(index, row)))
    note = _row_note(row)
    if not note:
        return first
    return first._replace(right=((note, Style.ACCENT),))


def _row_note(row: Row) -> str:
    if len(row.events) > 1:
        return f"×{len(row.events)}"
    if row.intruder:
        return "hidden"
    if row.unfolded:
        return "▾"
    return ""


def detail_lines(
    index: EventIndex,
    number: int,
    clock: Clock,
    *,
    stack: Sequence[Line] = (),
    with_fields: bool = True,
    shown_already: Part | None = None,
) -> list[Line]:
    """What the event means, and then all of it as JSON."""
    event = index.event(number)
    fact = index.fact(number)
    lines = [
        line(*sentence_spans(index, number, aligned=False), hang=2),
        line((f"@{number} · {event.kind} · {clock.stamp(event.t)}", Style.DIM)),
        *stack,
    ]
    if with_fields:
        lines += field_lines(fact.attachments.fields, clock=clock)
    for part in fact.attachments.parts:
        if part != shown_already:
            lines += part_lines(part)
    lines.append(BLANK)
    lines += json_lines(index.expanded(number), fact.attachments.marks)
    return lines
