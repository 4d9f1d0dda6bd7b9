"""Recording an invented page as Crumbtrail's replay recorder would. It shares nothing with the reader."""

from __future__ import annotations

import gzip
from collections.abc import Sequence
from enum import IntEnum
from itertools import count

from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.markup import Element, Node, Text, parse_fragment, parse_page, with_parents
from trailview.model.json import Json
from trailview.text import jsonio

LONGEST_MS = 30 * 60_000
MOST_BYTES = 20 * 2**20
_CHUNK_MS = 5000
_SNAPSHOT_EVERY_MS = 60_000
_SHORTEST_GAP_MS = 5000
_LONGEST_VALUE = 64
_HEIGHT = 800
_GZIP_LEVEL = 6  # A browser's.


class _Record(IntEnum):
    SNAPSHOT = 0
    MUTATION = 1
    INPUT = 2
    VIEWPORT = 5
    INTERACTION = 6
    NAVIGATION = 7
    GAP = 8


class _NodeType(IntEnum):
    ELEMENT = 1
    TEXT = 3
    DOCUMENT = 9
    DOCTYPE = 10


class _Chunk:
    def __init__(self, seq: int, base: float) -> None:
        self.seq = seq
        self.base = base
        self._strings: dict[str, int] = {}
        self._records: list[list[Json]] = []

    @property
    def name(self) -> str:
        return f"replay-{self.seq:06}.json.gz"

    def string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))

    def attribute(self, name: str, value: str | None) -> list[Json]:
        return [self.string(name), self.string(value) if value else None]

    def node(self, node: Node) -> list[Json]:
        if isinstance(node, Text):
            return [_NodeType.TEXT, node.id, self.string(node.text)]
        tag = self.string(node.tag)
        attributes = [part for name, value in node.attributes.items() for part in self.attribute(name, value)]
        return [_NodeType.ELEMENT, node.id, tag, attributes, list(map(self.node, node.children))]

    def add(self, kind: _Record, t: float, *fields: Json) -> None:
        self._records.append([kind, t - self.base, *fields])

    def packed(self) -> bytes:
        content = {"v": 1, "seq": self.seq, "base": self.base, "s": list(self._strings), "e": self._records}
        return gzip.compress(jsonio.dumps(content).encode(), _GZIP_LEVEL, mtime=0)

    def listing(self, start: float, size: int) -> dict[str, Json]:
        first_kind, first_offset, *_ = self._records[0]
        _, last_offset, *_ = self._records[-1]
        return {
            "seq": self.seq,
            "startOffsetMs": self.base + first_offset - start,
            "endOffsetMs": self.base + last_offset - start,
            "bytes": size,
            "checkout": first_kind == _Record.SNAPSHOT,
        }


class _Document:
    """The page as it stands, with a number for each node."""

    def __init__(self, html: str) -> None:
        self._ids = count(1)
        self._node = Element("#document", id=next(self._ids))
        self._doctype_id = next(self._ids)
        self._named: dict[str, Element] = {}
        self._parents: dict[str, Element] = {}
        self._root = parse_page(html)
        self.append(self._node, [self._root])

    def find(self, id_: str) -> Element:
        return self._named[id_]

    def append(self, parent: Element, nodes: Sequence[Node]) -> None:
        parent.children.extend(nodes)
        for top in nodes:
            for node, its_parent in with_parents(top, parent):
                node.id = next(self._ids)
                if isinstance(node, Element):
                    self._name(node, its_parent)

    def _name(self, element: Element, parent: Element) -> None:
        if name := element.attributes.get("id"):
            self._named[name] = element
            self._parents[name] = parent
        if element.tag == "body":
            self._named.setdefault("body", element)

    def remove(self, id_: str) -> Element:
        element = self._named.pop(id_)
        self._parents.pop(id_).children.remove(element)
        return element

    def written_for(self, chunk: _Chunk) -> list[Json]:
        doctype = [_NodeType.DOCTYPE, self._doctype_id, chunk.string("html")]
        return [_NodeType.DOCUMENT, self._node.id, [doctype, chunk.node(self._root)]]


class ReplayRecorder:
    """Times are Unix ms and never fall. An element is named by its `id` attribute, and the body also by "body"."""

    def __init__(self, start: float, html: str, width: int = 1200, session_id: str = "ses_replay") -> None:
        self.is_truncated = False
        self._start = start
        self._session_id = session_id
        self._document = _Document(html)
        self._viewport = (width, _HEIGHT)
        self._closed_files: dict[str, bytes] = {}
        self._closed_listings: list[dict[str, Json]] = []
        self._last_record_at = start
        self._chunk = _Chunk(seq=0, base=start)
        self._take_snapshot()

    def click(self, t: float, id_: str) -> None:
        if self._advance(t):
            self._chunk.add(_Record.INTERACTION, t, self._document.find(id_).id, self._chunk.string("click"))

    def type(self, t: float, id_: str, text: str) -> None:
        """`text` is the field's whole value."""
        self._input(t, id_, text, checked=None)

    def check(self, t: float, id_: str, checked: bool) -> None:
        self._input(t, id_, "on", checked=checked)

    def append(self, t: float, id_: str, html: str) -> None:
        if self._advance(t):
            self._mutate(t, adds=self._add(self._document.find(id_), parse_fragment(html)))

    def replace_children(self, t: float, id_: str, html: str) -> None:
        if self._advance(t):
            self._replace_children(t, self._document.find(id_), parse_fragment(html))

    def remove(self, t: float, id_: str) -> None:
        if self._advance(t):
            self._mutate(t, removes=[self._document.remove(id_).id])

    def set_attribute(self, t: float, id_: str, name: str, value: str | None) -> None:
        """None removes it, and "" sets it empty. Both are written as null, but a later snapshot tells them apart."""
        if not self._advance(t):
            return
        element = self._document.find(id_)
        if value is None:
            element.attributes.pop(name, None)
        else:
            element.attributes[name] = value
        self._mutate(t, attributes=[[element.id, self._chunk.attribute(name, value)]])

    def set_text(self, t: float, id_: str, text: str) -> None:
        """An element's only text node is changed in place, as frameworks do. Any other content is replaced."""
        if not self._advance(t):
            return
        element = self._document.find(id_)
        match element.children:
            case [Text() as only]:
                only.text = text
                self._mutate(t, texts=[[only.id, self._chunk.string(text)]])
            case _:
                self._replace_children(t, element, [Text(text)])

    def resize(self, t: float, width: int, height: int) -> None:
        if self._advance(t):
            self._viewport = (width, height)
            self._chunk.add(_Record.VIEWPORT, t, width, height)

    def navigate(self, t: float, url: str) -> None:
        if self._advance(t):
            self._chunk.add(_Record.NAVIGATION, t, self._chunk.string(url))

    def files(self) -> dict[str, bytes]:
        packed = self._chunk.packed()
        manifest = {
            "schemaVersion": 1,
            "format": "crumbtrail.replay.v1",
            "sessionId": self._session_id,
            "startedAt": self._start,
            "durationMs": self._last_record_at - self._start,
            "masking": "inputs_masked",
            "chunks": [*self._closed_listings, self._chunk.listing(self._start, len(packed))],
            "truncated": self.is_truncated,
            "droppedChunks": 0,
        }
        return {names.REPLAY: jsonio.dumps(manifest).encode(), **self._closed_files, self._chunk.name: packed}

    def _input(self, t: float, id_: str, value: str, *, checked: bool | None) -> None:
        if self._advance(t):
            masked = "*" * min(len(value), _LONGEST_VALUE)
            self._chunk.add(_Record.INPUT, t, self._document.find(id_).id, self._chunk.string(masked), checked)

    def _add(self, parent: Element, nodes: Sequence[Node]) -> list[Json]:
        self._document.append(parent, nodes)
        return [[parent.id, None, self._chunk.node(node)] for node in nodes]

    def _replace_children(self, t: float, parent: Element, nodes: Sequence[Node]) -> None:
        removes = [child.id for child in parent.children]
        parent.children.clear()
        self._mutate(t, adds=self._add(parent, nodes), removes=removes)

    def _mutate(
        self,
        t: float,
        *,
        adds: Sequence[Json] = (),
        removes: Sequence[int] = (),
        attributes: Sequence[Json] = (),
        texts: Sequence[Json] = (),
    ) -> None:
        self._chunk.add(_Record.MUTATION, t, adds, removes, attributes, texts)

    def _advance(self, t: float) -> bool:
        """Make ready for a record at `t`. Returns whether the recording still goes on."""
        if t < self._last_record_at:
            raise ValueError(f"{t} is before the last record, at {self._last_record_at}")
        if t - self._start >= LONGEST_MS:
            self.is_truncated = True
        if not self.is_truncated and t - self._chunk.base >= _CHUNK_MS:
            self._turn_chunk(t)
        if self.is_truncated:
            return False
        self._note_gap(t)
        self._last_record_at = t
        return True

    def _turn_chunk(self, t: float) -> None:
        packed = self._chunk.packed()
        if sum(map(len, self._closed_files.values())) + len(packed) >= MOST_BYTES:
            self.is_truncated = True
            return
        self._closed_files[self._chunk.name] = packed
        self._closed_listings.append(self._chunk.listing(self._start, len(packed)))
        last_tick = t - (t - self._start) % _CHUNK_MS
        self._chunk = _Chunk(self._chunk.seq + 1, last_tick)
        if last_tick - self._last_snapshot_at >= _SNAPSHOT_EVERY_MS:
            self._take_snapshot()

    def _take_snapshot(self) -> None:
        self._last_snapshot_at: float = self._chunk.base
        self._chunk.add(_Record.SNAPSHOT, self._chunk.base, self._document.written_for(self._chunk), *self._viewport)

    def _note_gap(self, t: float) -> None:
        length = t - self._last_record_at
        if length >= _SHORTEST_GAP_MS:
            began = max(self._last_record_at, self._chunk.base)
            self._chunk.add(_Record.GAP, began, length, self._chunk.string("idle"))
