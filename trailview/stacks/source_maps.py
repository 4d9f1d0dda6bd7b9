"""Source maps (ECMA-426): from a place in a generated file to the place that it was made from."""

from __future__ import annotations

import base64
import binascii
import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from trailview.files.limits import Limits
from trailview.model.json import Json
from trailview.stacks.mappings import MapError, Mappings
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list

_GUARD = b")]}"  # Servers put a line that begins so before JSON, to keep it from being run as a script.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_DEEPEST_JSON = 40
_COMMENT = re.compile(rb"(?://|/\*)[#@] ?sourceMappingURL=([^\s'\"*]+)\s*(?:\*/\s*)?(?://[^\n]*\s*){0,4}")
_BEFORE_THE_COMMENTS_WORD = len("//# ")


class Original(NamedTuple):
    """Lines and columns are counted from zero."""

    source: str  # With the map's `sourceRoot`.
    line: int
    column: int
    name: str = ""  # Of the identifier there, which is not that of the function around it.
    text: str | None = None  # The whole file, if the map holds it.
    is_ignored: bool = False  # The bundler says that it is not the app's own.


class _Section:
    """A map without sections, or one section of an index map."""

    def __init__(self, document: dict[str, Json], start: tuple[int, int]) -> None:
        if not isinstance(document.get("mappings"), str):
            raise MapError("it is no source map")
        self.start = start  # Its first line and column in the generated file.
        self.text: str = document["mappings"]
        self.sources = as_list(document.get("sources"))
        self.names = as_list(document.get("names"))
        self._document = document

    @cached_property
    def mappings(self) -> Mappings:
        return Mappings(self.text)

    def original(self, line: int, column: int) -> Original | None:
        first_line, first_column = self.start
        if line == first_line:
            column -= first_column
        position = self.mappings.at(line - first_line, column)
        if position is None:
            return None
        source = _text_at(self.sources, position.source)
        if not source or position.line < 0 or position.column < 0:
            return None
        ignored = self._document.get("ignoreList") or self._document.get("x_google_ignoreList")
        return Original(
            self._with_root(source),
            position.line,
            position.column,
            name=_text_at(self.names, position.name) or "",
            text=_text_at(as_list(self._document.get("sourcesContent")), position.source),
            is_ignored=position.source in as_list(ignored),
        )

    def _with_root(self, source: str) -> str:
        root = self._document.get("sourceRoot")
        if not root or not isinstance(root, str) or source.startswith("/") or "://" in source:
            return source
        return f"{root.removesuffix('/')}/{source}"


def _text_at(values: list[Json], position: int) -> str | None:
    value = values[position] if 0 <= position < len(values) else None
    return value if isinstance(value, str) else None


class SourceMap:
    """Lines and columns are counted from zero. Making one raises MapError, and so may a look-up."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        document = _parse(data)
        self._sections = sorted(_sections_of(document, (0, 0)), key=lambda section: section.start)
        self.is_of_bytecode = "x_hermes_function_offsets" in document
        segments = sum(section.text.count(",") + section.text.count(";") for section in self._sections)
        if segments > limits.map_segments:
            raise MapError(f"it has more than {limits.map_segments:,} mappings; pass --no-limits if you trust it")

    def original(self, line: int, column: int) -> Original | None:
        found = bisect_right(self._sections, (line, column), key=lambda section: section.start)
        return self._sections[found - 1].original(line, column) if found else None

    def reaches(self, line: int) -> bool:
        return any(line < last.start[0] + len(last.mappings) for last in self._sections[-1:])

    @cached_property
    def sources(self) -> set[str]:
        return {source for section in self._sections for source in section.sources if isinstance(source, str)}

    @cached_property
    def names(self) -> set[str]:
        return {name for section in self._sections for name in section.names if isinstance(name, str)}


def _parse(data: bytes) -> dict[str, Json]:
    data = data.removeprefix(_BYTE_ORDER_MARK)
    if data.startswith(_GUARD):
        data = data.partition(b"\n")[2]
    try:
        return as_dict(jsonio.loads(data, _DEEPEST_JSON))
    except (ValueError, RecursionError):
        raise MapError("it is not JSON") from None


def _sections_of(document: dict[str, Json], start: tuple[int, int]) -> list[_Section]:
    if "sections" not in document:
        return [_Section(document, start)]
    sections = []
    for section in map(as_dict, as_list(document["sections"])):
        sections += _sections_of(as_dict(section.get("map")), _moved(start, as_dict(section.get("offset"))))
    return sections


def _moved(start: tuple[int, int], offset: dict[str, Json]) -> tuple[int, int]:
    line = offset.get("line")
    column = offset.get("column")
    if type(line) is not int or type(column) is not int:
        raise MapError("one of its sections has no offset")
    if line == 0:
        column += start[1]
    return start[0] + line, column


def map_url_in(generated: bytes) -> str:
    """From the comment that ends a generated file. One further up is only part of some string or bundled library."""
    word = generated.rfind(b"sourceMappingURL=")
    comment = _COMMENT.search(generated, max(word - _BEFORE_THE_COMMENTS_WORD, 0)) if word >= 0 else None
    if comment is None or comment.end() < len(generated):
        return ""
    return comment[1].decode("utf-8", "replace")


def data_of(url: str) -> bytes:
    """The content of a `data:` URL."""
    heading, _, content = url.partition(",")
    data = unquote_to_bytes(content)
    if not heading.endswith(";base64"):
        return data
    try:
        return base64.b64decode(data + b"==")
    except binascii.Error:
        raise MapError("its inline source map is damaged") from None
