"""What a chunk's table of strings hides from a scan: a value in several text nodes, and one apart from its name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from trailview.errors import ReplayError
from trailview.formats.crumbtrail.replay.records import records_of
from trailview.model.privacy import SCRUBBED, Kind, SensitiveSpan
from trailview.model.replay import ElementNode, Mutation, Snapshot, TextNode
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_text

SPLIT_VALUE = Kind("value split over a page's nodes", "SPLIT", can_be_token=False)
HIDDEN_VALUE = Kind("hidden field", "SECRET")

_Node = ElementNode | TextNode
_TABLE = re.compile(r'"s"\s*:\s*\[')
_STRING = re.compile(r'\s*,?\s*"((?:[^"\\]++|\\.)*+)"')
_A_VALUE = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,4}[A-Za-z]{2,24}|\b\d{4}(?:[ -]\d{4}){3}\b|\+\d[\d ]{8,16}\d"
)
_A_SECRETS_NAME = re.compile(r"token|csrf|xsrf|secret|passw|api.?key", re.IGNORECASE)
_INLINE_TAGS = ("span", "b", "i", "em", "strong", "mark", "a", "u", "small", "wbr", "#comment")
_LONGEST_LINE = 2000
_SHORTEST_SECRET = 8


def spans_in_chunk(text: str) -> Iterator[SensitiveSpan]:
    """Nothing for a chunk that cannot be read, whose strings are still scanned one by one."""
    try:
        chunk = as_dict(jsonio.loads(text.encode("utf-8", "replace"), jsonio.DEEPEST))
        strings = list(map(as_text, as_list(chunk.get("s"))))
        # Read with each string's position in its place, the records show where each is used.
        roots = list(_roots_of(chunk | {"s": [str(position) for position in range(len(strings))]}))
        leaks = dict(_Leaks(strings).under(roots))
    except (ValueError, RecursionError, ReplayError, jsonio.TooDeepError):
        return
    for position, (start, end) in enumerate(_places_of_strings(text) if leaks else ()):
        if position in leaks:
            kind, whole = leaks[position]
            yield SensitiveSpan(start, end, kind, value=strings[position], whole=whole)


def _roots_of(chunk: object) -> Iterator[ElementNode]:
    for record in records_of("", chunk):
        if isinstance(record, Snapshot):
            yield record.document
        elif isinstance(record, Mutation):
            yield ElementNode(0, "#added", {}, [addition.node for addition in record.additions])


def _places_of_strings(text: str) -> Iterator[tuple[int, int]]:
    table = _TABLE.search(text)
    position = table.end() if table else len(text)
    while string := _STRING.match(text, position):
        yield string.span(1)
        position = string.end()


class _Leaks:
    """Each is a string's position, with its kind and the value that it is a piece of."""

    def __init__(self, strings: Sequence[str]) -> None:
        self._strings = strings

    def _spelt(self, position: str) -> str:
        return self._strings[int(position)] if position.isdigit() else position

    def under(self, roots: list[ElementNode]) -> Iterator[tuple[int, tuple[Kind, str | None]]]:
        waiting = list(roots)
        while waiting:
            element = waiting.pop()
            waiting += [child for child in element.children if isinstance(child, ElementNode)]
            yield from self._hidden_value(element)
            if len(element.children) > 1:
                yield from self._split_values(list(self._texts_in_line(element.children)))

    def _hidden_value(self, element: ElementNode) -> Iterator[tuple[int, tuple[Kind, str | None]]]:
        if self._spelt(element.tag).lower() not in ("input", "meta"):
            return
        attributes = {self._spelt(name).lower(): value for name, value in element.attributes.items()}
        position = attributes.get("value") or attributes.get("content") or ""
        value = self._spelt(position)
        is_a_value = len(value) >= _SHORTEST_SECRET and value.strip("*") and not SCRUBBED.search(value)
        if is_a_value and " " not in value and _A_SECRETS_NAME.search(self._spelt(attributes.get("name", ""))):
            yield int(position), (HIDDEN_VALUE, None)

    def _texts_in_line(self, nodes: Sequence[_Node]) -> Iterator[str]:
        """The positions of their strings, and a line break for each block."""
        for node in nodes:
            if isinstance(node, TextNode):
                yield node.text
            elif self._spelt(node.tag).lower() in _INLINE_TAGS:
                yield from self._texts_in_line(node.children)
            else:
                yield "\n"

    def _split_values(self, positions: list[str]) -> Iterator[tuple[int, tuple[Kind, str | None]]]:
        texts = [self._spelt(position)[:_LONGEST_LINE] for position in positions]
        ends = list(accumulate(map(len, texts)))
        for value in _A_VALUE.finditer("".join(texts)):
            pieces = [at for at, end in enumerate(ends) if end > value.start() and end - len(texts[at]) < value.end()]
            is_whole_in_one = any(_A_VALUE.search(texts[at]) for at in pieces)
            if len(pieces) > 1 and not is_whole_in_one:
                telling = [at for at in pieces if any(map(str.isalnum, texts[at]))]
                yield from ((int(positions[at]), (SPLIT_VALUE, value[0])) for at in telling)
