"""The records of one chunk. They are lists whose fields go by position, with strings as indexes into a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from trailview.errors import ReplayError
from trailview.model.json import Json
from trailview.model.page import Entered
from trailview.model.replay import (
    Addition,
    AttributeChange,
    Click,
    ElementNode,
    Input,
    Mutation,
    Navigation,
    Record,
    Resize,
    Snapshot,
    TextNode,
    Tick,
)
from trailview.text.jsonio import as_number

SNAPSHOT = 0
INPUT = 2
_MUTATION = 1
_VIEWPORT = 5
_CLICK = 6
_NAVIGATION = 7

_ELEMENT = 1
_TEXT = 3
_DOCUMENT = 9
_WIDEST_VIEWPORT = 100_000
_MALFORMED = (TypeError, ValueError, LookupError)


def records_of(name: str, chunk: Any, *, only: int | None = None) -> Iterator[Record]:
    """Of all types, or `only` of one. Raises ReplayError at the first that is malformed."""
    try:
        decoder = _Decoder(chunk["s"])
        base = _number(chunk["base"])
        t = base
        for kind, offset, *fields in chunk["e"]:
            t = max(t, base + _number(offset))
            if only in (None, kind):
                yield decoder.record(kind, t, fields)
    except _MALFORMED:
        raise ReplayError(f"{name} is damaged: one of its records is malformed") from None


def _number(value: Json) -> float:
    number = as_number(value)
    if number is None:
        raise ValueError("not a number")
    return number


def _id(value: Json) -> int:
    if type(value) is not int:
        raise ValueError("not an id")
    return value


def _without_parameters(url: str) -> str:
    """The recorder redacts these in the stream, but not here. A fragment that is a route stays."""
    address, _, fragment = url.partition("#")
    route = "#" + fragment.partition("?")[0] if fragment.startswith(("/", "!/")) else ""
    return address.partition("?")[0] + route


def _pixels(value: Json) -> int:
    return int(min(max(_number(value), 0), _WIDEST_VIEWPORT))


class _Decoder:
    def __init__(self, strings: Any) -> None:
        if not isinstance(strings, list) or not all(type(string) is str for string in strings):
            raise ValueError("not a table of strings")
        self._strings: dict[int, str] = dict(enumerate(strings))  # A list would take negative indexes.

    def record(self, kind: Json, t: float, fields: list[Any]) -> Record:
        if kind == _MUTATION:
            return self._mutation(t, *fields[:4])
        if kind == SNAPSHOT:
            document = self._node(fields[0])
            if not isinstance(document, ElementNode):
                raise ValueError("not a document")
            return Snapshot(t, document, _pixels(fields[1]), height=_pixels(fields[2]))
        if kind == INPUT:
            is_checked = fields[2] if isinstance(fields[2], bool) else None
            return Input(t, _id(fields[0]), Entered(self._strings[fields[1]], is_checked))
        if kind == _VIEWPORT:
            return Resize(t, _pixels(fields[0]), _pixels(fields[1]))
        if kind == _CLICK:
            return Click(t, _id(fields[0]))
        if kind == _NAVIGATION:
            return Navigation(t, _without_parameters(self._strings[fields[0]]))
        return Tick(t)

    def _mutation(self, t: float, adds: Any, removes: Any, attributes: Any, texts: Any) -> Mutation:
        strings = self._strings
        additions = [
            Addition(_id(parent), None if before is None else _id(before), self._node(node))
            for parent, before, node in adds
        ]
        changes = [
            AttributeChange(_id(id_), strings[name].lower(), None if value is None else strings[value])
            for id_, (name, value) in attributes
        ]
        return Mutation(
            t=t,
            removals=[_id(id_) for id_ in removes],
            additions=_kept_together(additions),
            attributes=changes,
            texts=[TextNode(_id(id_), strings[text]) for id_, text in texts],
        )

    def _node(self, node: Any) -> ElementNode | TextNode:
        strings = self._strings
        kind = node[0]
        id_ = _id(node[1])
        if kind == _TEXT:
            return TextNode(id_, strings[node[2]])
        if kind == _DOCUMENT:
            return ElementNode(id_, "#document", {}, [self._node(child) for child in node[2]])
        if kind != _ELEMENT:  # A comment shows nothing, but frameworks add nodes in front of one.
            return ElementNode(id_, "#comment", {}, ())
        flat = node[3]
        attributes = {
            strings[name].lower(): "" if value is None else strings[value]
            for name, value in zip(flat[::2], flat[1::2], strict=True)
        }
        return ElementNode(id_, strings[node[2]], attributes, [self._node(child) for child in node[4]])


def _kept_together(additions: list[Addition]) -> list[Addition]:
    """Of several new siblings, only the last names what they stand before: the others' siblings had no id yet."""
    for position in reversed(range(len(additions) - 1)):
        addition = additions[position]
        following = additions[position + 1]
        is_before_a_new_one = following.parent == addition.parent and following.node.id > addition.node.id
        if addition.before is None and is_before_a_new_one and following.before != addition.node.id:
            additions[position] = addition._replace(before=following.before)
    return additions
