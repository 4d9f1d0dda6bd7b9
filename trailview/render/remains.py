"""Lines for what would stay in a copy."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.privacy.remains import RemainingValue, Remains
from trailview.render.lines import BLANK, Line, line
from trailview.render.overview import section
from trailview.render.styles import Style
from trailview.text.words import counted

_ADVICE = "Remove a value with --also, a field with --drop, or all but the structure with --strict."


def remains_lines(remains: Remains) -> Iterator[Line]:
    values = sum(len(field.values) for field in remains.fields)
    yield line((f"{counted(values, 'value')} in {counted(len(remains.fields), 'field')} would stay", Style.BOLD))
    for field in remains.fields:
        yield BLANK
        yield section(field.field)
        yield from map(_value_line, field.values)
    if remains.unread:
        yield BLANK
        yield section("Not read", "a scrub leaves these out unless you pass --keep-media")
        for name in remains.unread:
            yield line(f"  {name}")
    yield BLANK
    yield line((_ADVICE, Style.DIM))


def _value_line(value: RemainingValue) -> Line:
    others = len(value.literals) - 1
    note = f"  and {others:,} like it" if others else ""
    return line((f"{value.count:>6,}  ", Style.DIM), value.text, (note, Style.DIM))
