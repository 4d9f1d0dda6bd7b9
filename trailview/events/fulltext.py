"""Events as plain text, for the searches and filters that look inside them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.progress import Progress

_UNICODE_ESCAPES = re.compile(r"(?:\\+u[0-9a-fA-F]{4})+")
# Their sentences hold words from elsewhere: an element's name, or the request of a response.
_JOINED_ROLES = (Role.ACTION, Role.INPUT, Role.RESPONSE)


def _unescaped(match: re.Match[str]) -> str:
    text: str = json.loads('"' + re.sub(r"\\+", r"\\", match[0]) + '"')
    return text.replace("\n", " ").encode("utf-8", "replace").decode()


def plain_blocks(index: EventIndex, progress: Progress) -> Iterator[tuple[int, str]]:
    """The stored text with its JSON escapes undone, still one line for each event."""
    for first_line, block in index.blocks():
        progress(first_line / max(index.line_count, 1))
        text = block.decode("utf-8", "replace")
        if "\\" in text:
            if "\\u" in text:
                text = _UNICODE_ESCAPES.sub(_unescaped, text)
            text = text.replace("\\\\", "\0").replace('\\"', '"').replace("\\n", " ").replace("\\t", " ")
            text = text.replace("\\/", "/").replace('\0"', '"').replace("\0", "\\")
        yield first_line, text


def events_holding(
    index: EventIndex, holds: Callable[[str], object], progress: Progress, *, by_line: bool = False
) -> set[int]:
    """The events whose case-folded text, stored or as a sentence, satisfies `holds`.

    A block that fails the test as a whole is skipped, unless the test only makes sense `by_line`.
    """
    found: set[int] = set()
    fold = str if by_line else str.casefold  # A pattern ignores letter case by itself.
    for first_line, text in plain_blocks(index, progress):
        text = fold(text)
        if by_line or holds(text):
            lines = (line for line, row in enumerate(text.split("\n"), first_line) if row and holds(row))
            found.update(filter(None, map(index.at_line, lines)))
    for position, number in enumerate(index.with_role(*_JOINED_ROLES)):
        if position % 1000 == 0:
            progress(1)
        if number not in found and holds(fold(index.fact(number).sentence)):
            found.add(number)
    return found
