"""What each string in a chunk's table is used as."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from trailview.errors import ReplayError
from trailview.formats.crumbtrail.replay.records import records_of
from trailview.model.replay import ElementNode, Input, Mutation, Navigation, Record, Snapshot, TextNode
from trailview.model.structure import PAGE_TEXT
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_text

_FIELDS_OF_CODE = {"style": "page.style", "script": "page.script"}
_ATTRIBUTE = re.compile(r"[a-z:-]{1,40}[12]?")

_Use = tuple[str, str | None]  # A string's position, and its field. The names of tags and attributes have none.


def fields_of_strings(text: str) -> dict[int, str | None]:
    """Empty for a chunk that cannot be read, so that all of its strings count as text."""
    try:
        chunk = as_dict(jsonio.loads(text.encode("utf-8", "replace"), jsonio.DEEPEST))
        strings = list(map(as_text, as_list(chunk.get("s"))))
        # Read with each string's position in its place, the records show where each is used.
        records = records_of("", chunk | {"s": [str(position) for position in range(len(strings))]})
        uses = [use for record in records for use in _uses_in(record, strings)]
    except (ValueError, RecursionError, ReplayError, jsonio.TooDeepError):
        return {}
    uses.sort(key=lambda use: (use[1] is None, use[1] == PAGE_TEXT))  # The last use counts.
    return {int(position): field for position, field in uses if position.isdigit()}


def _uses_in(record: Record, strings: list[str]) -> Iterator[_Use]:
    if isinstance(record, Snapshot):
        yield from _uses_under([record.document], strings)
    elif isinstance(record, Input):
        yield record.entered.value, "page.input"
    elif isinstance(record, Navigation):
        yield record.url, "page.url"
    elif isinstance(record, Mutation):
        yield from _uses_under([*record.texts, *(addition.node for addition in record.additions)], strings)
        for change in record.attributes:
            yield from _attribute(change.name, change.value or "", strings)


def _uses_under(roots: Iterable[ElementNode | TextNode], strings: list[str]) -> Iterator[_Use]:
    waiting = [(root, PAGE_TEXT) for root in roots]
    while waiting:
        node, field = waiting.pop()
        if isinstance(node, TextNode):
            yield node.text, field
            continue
        yield node.tag, None
        for name, value in node.attributes.items():
            yield from _attribute(name, value, strings)
        tag = strings[int(node.tag)].lower() if node.tag.isdigit() else ""
        field_inside = _FIELDS_OF_CODE.get(tag, PAGE_TEXT)
        waiting += [(child, field_inside) for child in node.children]


def _attribute(name: str, value: str, strings: list[str]) -> list[_Use]:
    spelt = strings[int(name)].lower()
    shown = spelt if _ATTRIBUTE.fullmatch(spelt) else "*"
    return [(name, None), (value, f"page.attributes.{shown}")]
