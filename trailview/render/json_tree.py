"""A JSON value as readable lines: stacks unfolded, JSON inside strings opened, base64 as its size."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping

from trailview.model.json import EMPTY, Json, JsonPath
from trailview.render.lines import Line, Span
from trailview.text.jsonio import opened
from trailview.text.words import byte_size

_PIECE = 1000  # Long text is split, so that drawing a line never costs more than this many characters.
_INLINE = 44
_BASE64 = re.compile(r"(?:data:[\w/+.-]+;base64,)?(?=[^a-z]*[a-z])(?=[^A-Z]*[A-Z])[A-Za-z0-9+/]{200,}={0,2}")
_MOST_OPENINGS = 8


def path_text(path: JsonPath) -> str:
    """A path as the filter grammar spells it."""
    return ".".join(map(str, path))


def json_lines(value: Json, marks: Mapping[JsonPath, str] = EMPTY, root: JsonPath = ()) -> list[Line]:
    """`marks` adds a note to the values at its paths; a path that leads nowhere is shown as missing."""
    return list(_Tree(marks, root).lines("", value, (), 0, "", 0))


def text_lines(text: str, style: str = "", indent: int = 0, path: str = "") -> Iterator[Line]:
    for row in text.split("\n"):
        row = row.removesuffix("\r").expandtabs(4)
        for start in range(0, len(row) or 1, _PIECE):
            yield Line(((" " * indent + row[start : start + _PIECE], style),), (), indent + 2, None, path, text)


def _dump(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


class _Tree:
    def __init__(self, marks: Mapping[JsonPath, str], root: JsonPath) -> None:
        self._marks, self._root = marks, root
        self._marked_parents = {path[:length] for path in marks for length in range(len(path))}

    def lines(self, name: str, value: Json, path: JsonPath, depth: int, comma: str, openings: int) -> Iterator[Line]:
        indent = "  " * min(depth, 20)
        where = path_text(self._root + path)
        mark = self._marks.get(path)
        notes: tuple[Span, ...] = ((f"  ‹{mark}›", "warn"),) if mark else ()

        def row(text: str, *more: Span) -> Line:
            return Line(((indent + text, "json"), *more), (), len(indent) + 2, None, where, value)

        inner = opened(value) if openings < _MOST_OPENINGS else value
        if inner is not value:
            notes += (("  JSON in a string", "dim"),)
            openings += 1
        if isinstance(inner, dict | list):
            if path not in self._marked_parents and (short := _inline(inner)):
                yield row(f"{name}{short}{comma}", *notes)
                return
            opening, closing = "{}" if isinstance(inner, dict) else "[]"
            yield row(name + opening, *notes)
            yield from self._members(inner, path, depth + 1, openings)
            yield row(closing + comma)
        elif isinstance(inner, str) and _BASE64.fullmatch(inner):
            yield row(name, (f"base64, {byte_size(len(inner.rstrip('=')) * 3 // 4)}", "dim"), *notes)
        elif isinstance(inner, str) and ("\n" in inner or len(inner) > _PIECE):
            yield row(name, *notes)
            yield from text_lines(inner, "string", len(indent) + 2, where)
        else:
            yield row(f"{name}{_dump(inner)}{comma}", *notes)

    def _members(
        self, value: dict[str, Json] | list[Json], path: JsonPath, depth: int, openings: int
    ) -> Iterator[Line]:
        members: list[tuple[str | int, Json]] = [*value.items()] if isinstance(value, dict) else [*enumerate(value)]
        for position, (key, member) in enumerate(members, 1):
            name = f"{_dump(key[:_PIECE])}: " if isinstance(key, str) else ""
            yield from self.lines(name, member, (*path, key), depth, "," * (position < len(members)), openings)
        if path in self._marked_parents:
            present = {key for key, _ in members}
            for marked, note in self._marks.items():
                if marked[: len(path)] == path and len(marked) > len(path) and marked[len(path)] not in present:
                    yield Line((("  " * depth + path_text(marked[len(path) :]), "dim"), (f"  ‹{note}›", "warn")))


def _inline(value: dict[str, Json] | list[Json]) -> str:
    """A small, flat container on one line, or nothing."""
    members = value.values() if isinstance(value, dict) else value
    if len(value) > 6 or any(isinstance(member, dict | list | str) and member != "" for member in members):
        return ""
    text = _dump(value)
    return text if len(text) <= _INLINE else ""
