"""The files of a replay. When each begins is read from its first bytes, and the rest only when it is played."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from trailview.errors import LimitError, ReplayError
from trailview.files.lines import TextFile, head_of
from trailview.files.source import Source
from trailview.formats.crumbtrail.replay.records import INPUT, SNAPSHOT, records_of
from trailview.model.json import Json
from trailview.model.page import Entered
from trailview.model.replay import Input, Record
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_number
from trailview.text.words import byte_size

_NAME = re.compile(r"replay-(\d{1,9})\.json(?:\.gz)?")
_BASE = re.compile(rb'\{"v":1,"seq":\d+,"base":(\d{13}),')
_INPUT_RECORD = re.compile(rb"\[\s*2,\s*\d+,\s*\d+,\s*\d+,\s*[ntf]")
_HEAD_BYTES = 100
_VERSION = 1
_LEVELS_AROUND_A_NODE = 8


class Chunk:
    def __init__(self, source: Source, name: str, seq: int) -> None:
        self._source = source
        self.name = name
        self.seq = seq

    @cached_property
    def base(self) -> float:
        """When the chunk before it was closed. Raises ReplayError, as all the methods do."""
        if stated := _BASE.match(head_of(self._source, self.name, _HEAD_BYTES)):
            return int(stated[1])
        base = as_number(self._parsed(self._read()).get("base"))
        if base is None:
            raise ReplayError(f"{self.name} is damaged: it has no time")
        return base

    def opens_with_a_snapshot(self) -> bool:
        records = as_list(self._parsed(self._read()).get("e"))
        return bool(records) and as_list(records[0])[:1] == [SNAPSHOT]

    def records(self) -> Iterator[Record]:
        return records_of(self.name, self._parsed(self._read()))

    @cached_property
    def entered(self) -> dict[int, Entered]:
        """The last value of each field that was changed in it, the latest last."""
        data = self._read()
        if not _INPUT_RECORD.search(data):
            return {}
        records = records_of(self.name, self._parsed(data), only=INPUT)
        entered: dict[int, Entered] = {}
        for record in records:
            if isinstance(record, Input):
                entered.pop(record.id, None)
                entered[record.id] = record.entered
        return entered

    def _read(self) -> bytes:
        limit = self._source.limits.replay_chunk_bytes
        too_large = ReplayError.past_limit(f"{byte_size(limit)} for {self.name}, unpacked")
        file = TextFile(self._source, self.name)
        blocks = []
        try:
            for block in file.blocks():
                if file.length > limit:
                    raise too_large
                blocks.append(block)
        except LimitError:
            raise too_large from None
        if file.damage:
            raise ReplayError(f"{self.name} is damaged")
        return b"".join(blocks)

    def _parsed(self, data: bytes) -> dict[str, Json]:
        page_depth = self._source.limits.page_depth
        try:
            chunk = as_dict(jsonio.loads(data, min(2 * page_depth + _LEVELS_AROUND_A_NODE, jsonio.DEEPEST)))
        except jsonio.TooDeepError:
            raise ReplayError.past_limit(f"{page_depth:,} levels in a page") from None
        except ValueError:
            raise ReplayError(f"{self.name} is damaged: it is not valid JSON") from None
        if chunk.get("v") != _VERSION:
            raise ReplayError(f"{self.name} is not a replay chunk of version {_VERSION}")
        return chunk


def chunks_in(source: Source) -> list[Chunk]:
    """In the order of their numbers."""
    by_seq = {}
    for name in sorted(source.children().files):
        if numbered := _NAME.fullmatch(name):
            by_seq[int(numbered[1])] = name
    return [Chunk(source, name, seq) for seq, name in sorted(by_seq.items())]
