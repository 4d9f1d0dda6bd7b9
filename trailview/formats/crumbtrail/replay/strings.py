"""What each string in a chunk's table is used as."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from trailview.errors import ReplayError
from trailview.formats.crumbtrail.replay.records import records_of
from trailview.model.replay import ElementNode, Input, Mutation, Navigation, Record, Snapshot, TextNode
from trailview.model.structure import PAGE_TEXT
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list

_Use = tuple[str, str | None]  # A string's position, and its field. The names of tags and attributes have none.


def fields_of_strings(text: str) -> dict[int, str | None]:
    """Empty for a chunk that cannot be read, so that all of its strings count as text."""
    try:
        chunk = as_dict(jsonio.loads(text.encode("utf-8", "replace"), jsonio.DEEPEST))
        positions = [str(position) for position in range(len(as_list(chunk.get("s"))))]
        uses = [use for record in records_of("", chunk | {"s": positions}) for use in _uses_in(record)]
    except (ValueError, RecursionError, ReplayError, jsonio.TooDeepError):
        return {}
    uses.sort(key=lambda use: (use[1] is None, use[1] == PAGE_TEXT))  # The last use counts.
    return {int(position): field for position, field in uses if position.isdigit()}


def _uses_in(record: Record) -> Iterator[_Use]:
    if isinstance(record, Snapshot):
        yield from _uses_under([record.document])
    elif isinstance(record, Input):
        yield record.entered.value, "page.input"
    elif isinstance(record, Navigation):
        yield record.url, "page.url"
    elif isinstance(record, Mutation):
        yield from _uses_under([*record.texts, *(addition.node for addition in record.additions)])
        for change in record.attributes:
            yield from _attribute(change.name, change.value or "")


def _uses_under(roots: Iterable[ElementNode | TextNode]) -> Iterator[_Use]:
    waiting = list(roots)
    while waiting:
        node = waiting.pop()
        if isinstance(node, TextNode):
            yield node.text, PAGE_TEXT
            continue
        yield node.tag, None
        for name, value in node.attributes.items():
            yield from _attribute(name, value)
        waiting += node.children


def _attribute(name: str, value: str) -> list[_Use]:
    return [(name, None), (value, "page.attributes")]
