"""A JSON value as readable lines: stacks unfolded, JSON inside strings opened, base64 as its size."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trailview.model.json import EMPTY, Json, JsonPath
from trailview.render.lines import Line, Span
from trailview.render.styles import Style
from trailview.text.jsonio import opened
from trailview.text.words import byte_size

_PIECE = 1000  # Long text is split, so that drawing a line never costs more than this many characters.
_INDENT = 2
_DEEPEST_INDENT = 20
_LONGEST_INLINE = 44
_MOST_INLINE_MEMBERS = 6
_MOST_OPENINGS = 8
_BASE64 = re.compile(r"(?:data:[\w/+.-]+;base64,)?(?=[^a-z]*[a-z])(?=[^A-Z]*[A-Z])[A-Za-z0-9+/]{200,}={0,2}")

_dump = json.JSONEncoder(ensure_ascii=False).encode  # `json.dumps` would build an encoder for each value.

_Container = dict[str, Json] | list[Json]


def json_lines(value: Json, marks: Mapping[JsonPath, str] = EMPTY, root: JsonPath = ()) -> list[Line]:
    """`marks` adds a note to the values at its paths; a path that leads nowhere is shown as missing."""
    return list(_Tree(marks, root).lines(_Node(value)))


def text_lines(text: str, style: Style = Style.PLAIN, indent: int = 0, path: str = "") -> Iterator[Line]:
    for stored_row in text.split("\n"):
        row = stored_row.removesuffix("\r").expandtabs(4)
        for start in range(0, max(len(row), 1), _PIECE):
            piece = " " * indent + row[start : start + _PIECE]
            yield Line(((piece, style),), hang=indent + _INDENT, path=path, value=text)


class _Node(NamedTuple):
    """A value, and where it stands in the tree."""

    value: Json
    path: JsonPath = ()
    comma: str = ""
    openings: int = 0  # How many strings of JSON it lies inside.

    @property
    def indent(self) -> int:
        return _INDENT * min(len(self.path), _DEEPEST_INDENT)

    @property
    def label(self) -> str:
        """`"key": ` for a member of an object."""
        if self.path and isinstance(self.path[-1], str):
            return f"{_dump(self.path[-1][:_PIECE])}: "
        return ""


class _Tree:
    def __init__(self, marks: Mapping[JsonPath, str], root: JsonPath) -> None:
        self._marks = marks
        self._root = root
        self._marked_parents = {path[:length] for path in marks for length in range(len(path))}

    def lines(self, node: _Node) -> Iterator[Line]:
        notes = []
        if mark := self._marks.get(node.path):
            notes.append(_note(mark))
        content = opened(node.value) if node.openings < _MOST_OPENINGS else node.value
        if content is not node.value:
            notes.append(("  JSON in a string", Style.DIM))
            node = node._replace(openings=node.openings + 1)
        if isinstance(content, dict | list):
            return self._container_lines(node, content, notes)
        return self._scalar_lines(node, content, notes)

    def _scalar_lines(self, node: _Node, content: Json, notes: list[Span]) -> Iterator[Line]:
        if isinstance(content, str) and _BASE64.fullmatch(content):
            size = len(content.rstrip("=")) * 3 // 4
            yield self._line(node, node.label, (f"base64, {byte_size(size)}", Style.DIM), *notes)
        elif isinstance(content, str) and ("\n" in content or len(content) > _PIECE):
            yield self._line(node, node.label, *notes)
            yield from text_lines(content, Style.STRING, indent=node.indent + _INDENT, path=self._full_path(node))
        else:
            yield self._line(node, node.label + _dump(content) + node.comma, *notes)

    def _container_lines(self, node: _Node, content: _Container, notes: list[Span]) -> Iterator[Line]:
        holds_a_mark = node.path in self._marked_parents
        if not holds_a_mark and _fits_inline(content):
            yield self._line(node, node.label + _dump(content) + node.comma, *notes)
            return
        opening, closing = "{}" if isinstance(content, dict) else "[]"
        members = _members_of(content)
        yield self._line(node, node.label + opening, *notes)
        for position, (key, member) in enumerate(members, 1):
            comma = "," if position < len(members) else ""
            yield from self.lines(_Node(member, (*node.path, key), comma=comma, openings=node.openings))
        if holds_a_mark:
            yield from self._missing_lines(node.path, {key for key, _ in members})
        yield self._line(node, closing + node.comma)

    def _missing_lines(self, parent: JsonPath, present: set[str | int]) -> Iterator[Line]:
        """The marks whose paths leave the value at `parent`."""
        depth = len(parent)
        indent = " " * _INDENT * (depth + 1)
        for path, mark in self._marks.items():
            rest = path[depth:]
            if path[:depth] == parent and rest and rest[0] not in present:
                yield Line(((indent + _path_text(rest), Style.DIM), _note(mark)))

    def _line(self, node: _Node, text: str, *notes: Span) -> Line:
        indent = node.indent
        spans = ((" " * indent + text, Style.JSON), *notes)
        return Line(spans, hang=indent + _INDENT, path=self._full_path(node), value=node.value)

    def _full_path(self, node: _Node) -> str:
        return _path_text(self._root + node.path)


def _path_text(path: JsonPath) -> str:
    """A path as the filter grammar spells it."""
    return ".".join(map(str, path))


def _note(mark: str) -> Span:
    return f"  ‹{mark}›", Style.WARN


def _members_of(container: _Container) -> list[tuple[str | int, Json]]:
    if isinstance(container, dict):
        return list(container.items())
    return list(enumerate(container))


def _fits_inline(container: _Container) -> bool:
    """Whether it is small and flat enough for one line."""
    if len(container) > _MOST_INLINE_MEMBERS:
        return False
    for _, member in _members_of(container):
        if isinstance(member, dict | list | str) and member != "":
            return False
    return len(_dump(container)) <= _LONGEST_INLINE
