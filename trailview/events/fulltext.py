"""Events as plain text, for the searches and filters that look inside them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.progress import Progress, reporting
from trailview.text.colours import without_colours

TextTest = Callable[[str], object]

_UNICODE_ESCAPES = re.compile(r"(?:\\+u[0-9a-fA-F]{4})+")
_BACKSLASHES = re.compile(r"\\+")
_REPLACEMENTS = (
    ("\\\\", "\0"),  # An escaped backslash is set aside, so that it escapes nothing itself.
    ('\\"', '"'),
    ("\\n", " "),
    ("\\t", " "),
    ("\\/", "/"),
    ('\0"', '"'),  # A quote of JSON inside a string.
    ("\0", "\\"),
)
# Their sentences hold words from elsewhere: an element's name, or the request of a response.
_JOINED_ROLES = (Role.ACTION, Role.INPUT, Role.RESPONSE)


def plain_blocks(index: EventIndex, progress: Progress) -> Iterator[tuple[int, str]]:
    """The stored text with its JSON escapes undone, still one line for each event, after its first line's number."""
    for first_line, block in index.blocks():
        progress(first_line / max(index.line_count, 1))
        yield first_line, plain_text(block)


def plain_text(stored: bytes) -> str:
    return without_colours(unescaped(stored.decode("utf-8", "replace")))


def unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    if "\\u" in text:
        text = _UNICODE_ESCAPES.sub(_characters, text)
    for escape, plain in _REPLACEMENTS:
        text = text.replace(escape, plain)
    return text


def _characters(escapes: re.Match[str]) -> str:
    singly_escaped = _BACKSLASHES.sub(r"\\", escapes[0])
    text: str = json.loads(f'"{singly_escaped}"')
    return text.replace("\n", " ").encode("utf-8", "replace").decode()


def events_holding(index: EventIndex, holds: TextTest, progress: Progress, *, by_sentence: bool = True) -> set[int]:
    """The events whose case-folded text, stored or as a sentence, satisfies `holds`.

    A block that fails the test as a whole is skipped, so it must be a test for a part of the text.
    """
    found: set[int] = set()
    for first_line, text in plain_blocks(index, progress):
        folded = text.casefold()
        if holds(folded):
            found.update(_events_in_block(index, first_line, folded, holds))
    if by_sentence:
        _add_by_sentence(found, index, lambda sentence: holds(sentence.casefold()), progress)
    return found


def events_with_a_line(
    index: EventIndex, matches: TextTest, progress: Progress, *, by_sentence: bool = True
) -> set[int]:
    """Like `events_holding`, for a pattern: it needs each line alone, and ignores letter case by itself."""
    found: set[int] = set()
    for first_line, text in plain_blocks(index, progress):
        found.update(_events_in_block(index, first_line, text, matches))
    if by_sentence:
        _add_by_sentence(found, index, matches, progress)
    return found


def _events_in_block(index: EventIndex, first_line: int, block: str, test: TextTest) -> Iterator[int]:
    for line, text in enumerate(block.split("\n"), first_line):
        if text and test(text):
            number = index.at_line(line)
            if number is not None:
                yield number


def _add_by_sentence(found: set[int], index: EventIndex, test: TextTest, progress: Progress) -> None:
    # The bar is full by now, but the work can still be cancelled.
    for number in reporting(index.with_role(*_JOINED_ROLES), lambda _share: progress(1)):
        if number not in found and test(index.fact(number).sentence):
            found.add(number)
