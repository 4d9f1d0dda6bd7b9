"""One pass over a stream, after which any event is a few microseconds away.

The text stays in memory as recompressed blocks, beside a few compact columns. An event's handle
is its number: the N of `@N`. Columns only grow and `order` is swapped whole, so one thread may add
events while others read.
"""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress
from typing import NamedTuple

import orjson
import zstandard

from trailview.files.lines import Chunk, at_lines
from trailview.model.events import Event, Level, Role
from trailview.model.facts import EventFormat, Fact
from trailview.model.json import Json
from trailview.model.notices import NoticeKind, Notices
from trailview.text import jsonio

# How the producer begins a line. Such a line has a number even when the rest of it is damaged,
# which lets a scan for one moment count the events that it does not parse.
_EVENT_START = re.compile(rb'\{"t":(\d{13}),')
_LATER_EVENT_START = re.compile(b"\n" + _EVENT_START.pattern)
_MOST_UNPAIRED = 64


class Shape(NamedTuple):
    """The cheap columns that many events share."""

    kind: str
    role: Role
    level: Level
    status: int

    @property
    def is_error(self) -> bool:
        return self.level == Level.ERROR or self.status >= 400


class _Order(NamedTuple):
    numbers: array[int]
    shape_ids: array[int]
    by_roles: dict[tuple[Role, ...], Sequence[int]]


class EventIndex:
    def __init__(self, events: EventFormat, name: str, notices: Notices, depth: int = 200) -> None:
        self.format, self.name = events, name
        self._notices, self._depth = notices, depth
        # Slot 0 is unused, so that a number is an index. Shape 0 marks a slot without an event.
        self.times = array("d", [0])
        self._shape_ids = array("I", [0])
        self._lines = array("I", [0])
        self.shapes = [Shape("", Role.OTHER, Level.DEBUG, 0)]
        self._shape_id_of: dict[tuple[str, Role, Level, int], int] = {}
        self._constant_shapes: dict[str, int] = {}
        self._order = _Order(array("I"), array("I"), {})
        self._ordered_up_to = 1
        self._link_of: dict[int, str] = {}
        self.links: dict[str, list[int]] = {}
        self._partners: dict[int, int] = {}
        self._unpaired: dict[Hashable, list[tuple[int, bool, str | None]]] = {}
        self._blocks: list[bytes] = []
        self._block_lines: list[int] = []
        self._line_ends: list[array[int]] = []  # Within each block, not counting the newlines.
        self._compressor = zstandard.ZstdCompressor(level=-1)
        self._faults: dict[str, list[int]] = {}
        self._untimed: set[int] = set()
        self.line_count = 0
        self.half_written = 0  # Bytes of a last line that has no end yet.
        self.resume_at: int | None = None  # Where the file goes on, if it is one that can grow.
        self._block = lru_cache(48)(self._read_block)
        self.fact = lru_cache(16_384)(self._describe)

    # Building

    def add(self, chunk: Chunk, unwanted: Callable[[bytes], object] | None = None) -> None:
        """Take in more lines. They can be reached after the next `settle`. `unwanted` ones are only counted."""
        lines = chunk.data.removesuffix(b"\n").split(b"\n")
        self.half_written = 0
        if not chunk.data.endswith(b"\n") and isinstance(jsonio.line_value(lines[-1], self._depth), ValueError):
            self.half_written = len(lines.pop())
        self.line_count = chunk.first_line + len(lines) - 1
        # compress() returns bytes that keep an input-sized allocation, hence the copy.
        self._blocks.append(bytes(memoryview(self._compressor.compress(chunk.data))))
        self._line_ends.append(array("I", accumulate(map(len, lines), initial=0)))
        self._block_lines.append(chunk.first_line)

        # This loop is most of the time that opening a stream takes, hence its local names.
        classify, loads, constant_shape = self.format.classify, orjson.loads, self._constant_shapes.get
        shape_id_of, links, link_of, depth = self._shape_id_of.get, self.links, self._link_of, self._depth
        add_time, add_shape, add_line = self.times.append, self._shape_ids.append, self._lines.append
        shallow, request, number = 2 * depth, Role.REQUEST, len(self.times)
        t = self.times[-1]
        for line, raw in enumerate(lines, chunk.first_line):
            if unwanted and unwanted(raw):
                add_time(t)
                add_line(line)
                add_shape(0)
                number += 1
                continue
            try:
                record = loads(raw)
                t, kind = record["t"], record["k"]
                usual = type(t) is int and type(kind) is str and 0 <= t < 1_000_000_000_000_000_000
                if len(raw) > shallow and jsonio.may_be_deep(raw, depth):
                    usual = False
            except (ValueError, KeyError, TypeError):
                usual = False
            if not usual:
                record = jsonio.line_value(raw, depth)
                if (salvaged := self._salvage(record, raw, line, number)) is None:
                    number, t = len(self.times), self.times[-1]
                    continue
                t, kind = salvaged
            add_time(t)
            add_line(line)
            if shape_id := constant_shape(kind):
                add_shape(shape_id)
            else:
                role, level, status, link, pair = classify(kind, record.get("d"), number)
                shape = (kind, role, level, status)
                add_shape(shape_id_of(shape) or self._new_shape(shape))
                if link is not None:
                    if linked := links.get(link):
                        linked.append(number)
                        link_of[number] = link_of[linked[0]]  # One string for them all.
                    else:
                        links[link], link_of[number] = [number], link
                if pair is not None:
                    self._pair(number, role is request, pair, link)
            number += 1

    def add_if_near(self, chunk: Chunk, t0: float, t1: float) -> None:
        """Like `add`, but only counts a chunk whose events plainly all lie outside the two times."""
        first = _EVENT_START.match(chunk.data)
        times = [first[1], *_LATER_EVENT_START.findall(chunk.data)] if first and chunk.data.endswith(b"\n") else []
        if len(times) != chunk.line_count or (int(min(times)) <= t1 and int(max(times)) >= t0):
            self.add(chunk)
            return
        self._shape_ids.extend(array("I", [0]) * len(times))
        self._lines.extend(array("I", [chunk.first_line]) * len(times))
        self.times.extend(array("d", [int(times[-1])]) * len(times))

    def settle(self) -> None:
        """Put the events added since the last call into time order, and report the lines that were none."""
        times, shape_ids, start = self.times, self._shape_ids, self._ordered_up_to
        self._ordered_up_to = len(times)
        self._date_leading_untimed()
        if fresh := list(compress(range(start, len(times)), shape_ids[start:])):
            old = self._order
            kept = bisect_right(old.numbers, min(map(times.__getitem__, fresh)), key=times.__getitem__)
            fresh[:0] = old.numbers[kept:]
            fresh.sort(key=times.__getitem__)
            self._order = _Order(
                old.numbers[:kept] + array("I", fresh),
                old.shape_ids[:kept] + array("I", map(shape_ids.__getitem__, fresh)),
                {},
            )
            self.fact.cache_clear()  # A response may have got its request.
        for fault, lines in self._faults.items():
            self._notices.add(NoticeKind.DAMAGE, f"{at_lines(lines)} {fault}", file=self.name, topic=fault)
        if self.half_written:
            self._notices.add(
                NoticeKind.DAMAGE,
                f"line {self.line_count + 1} is half written, and was skipped",
                file=self.name,
                topic="half written",
            )
        else:
            self._notices.withdraw(lambda notice: notice.topic == "half written")

    def _salvage(self, record: Json, raw: bytes, line: int, number: int) -> tuple[float, str] | None:
        if record is jsonio.BLANK_LINE:
            return None
        if isinstance(record, dict) and ("t" in record or "k" in record):
            t = jsonio.as_number(record.get("t"))
            if t is None:
                self._faults.setdefault("without a time: placed at the time of the event before", []).append(line)
                self._untimed.add(number)
            return (self.times[-1] if t is None else t), jsonio.as_text(record.get("k"))[:200] or "?"
        fault = f"skipped: {record}" if isinstance(record, jsonio.TooDeepError) else "skipped: not a whole event"
        self._faults.setdefault(fault, []).append(line)
        if _EVENT_START.match(raw):
            self._shape_ids.append(0)
            self._lines.append(line)
            self.times.append(self.times[-1])
        return None

    def _date_leading_untimed(self) -> None:
        if 1 in self._untimed and not self._order.numbers:
            first = next((number for number, t in enumerate(self.times) if t), 0)
            for number in range(1, first):
                self.times[number] = self.times[first]

    def _new_shape(self, shape: tuple[str, Role, Level, int]) -> int:
        self.shapes.append(Shape(*shape))
        self._shape_id_of[shape] = len(self.shapes) - 1
        if shape[1] == Role.BACKGROUND:
            self._constant_shapes[shape[0]] = len(self.shapes) - 1
        return len(self.shapes) - 1

    def _pair(self, number: int, is_request: bool, key: Hashable, link: str | None) -> None:
        """Join to the latest unpaired opposite. Lines are in arrival order, so a response can come first."""
        waiting = self._unpaired.setdefault(key, [])
        for entry in reversed(waiting):
            other, other_is_request, other_link = entry
            same_link = link == other_link or link is None or other_link is None
            if (
                other_is_request != is_request
                and same_link
                and (other_is_request or self.times[other] >= self.times[number])
            ):
                self._partners[number], self._partners[other] = other, number
                waiting.remove(entry)
                if not waiting:
                    del self._unpaired[key]
                return
        waiting.append((number, is_request, link))
        del waiting[:-_MOST_UNPAIRED]

    # Columns

    def __len__(self) -> int:
        return len(self._order.numbers)

    def __contains__(self, number: int) -> bool:
        return 0 < number < self._ordered_up_to and self._shape_ids[number] != 0

    @property
    def numbered(self) -> int:
        """How many events the stream has, those that were only counted included."""
        return len(self.times) - 1

    @property
    def order(self) -> Sequence[int]:
        """Every event's number, in time order with ties in file order."""
        return self._order.numbers

    def shape(self, number: int) -> Shape:
        return self.shapes[self._shape_ids[number]]

    def partner(self, number: int) -> int | None:
        return self._partners.get(number)

    def is_timed(self, number: int) -> bool:
        return number not in self._untimed

    def sort_key(self, number: int) -> tuple[float, int]:
        return self.times[number], number

    def where(self, wanted: Callable[[Shape], object]) -> Sequence[int]:
        """The events whose shape is wanted, in time order."""
        order = self._order
        verdicts = [bool(wanted(shape)) for shape in self.shapes]
        if not any(verdicts[1:]):
            return array("I")
        if all(verdicts[1:]):
            return order.numbers
        return array("I", compress(order.numbers, map(verdicts.__getitem__, order.shape_ids)))

    def with_role(self, *roles: Role) -> Sequence[int]:
        cache = self._order.by_roles
        if roles not in cache:
            cache[roles] = self.where(lambda shape: shape.role in roles)
        return cache[roles]

    def between(self, t0: float, t1: float, among: Sequence[int] | None = None) -> Sequence[int]:
        """Those of `among` (in time order; all events unless told) from `t0` to `t1`, both included."""
        among, time_of = self.order if among is None else among, self.times.__getitem__
        return among[bisect_left(among, t0, key=time_of) : bisect_right(among, t1, key=time_of)]

    def nearest(self, t: float) -> int | None:
        """The first event at or after `t`, else the last one."""
        order = self.order
        return order[min(bisect_left(order, t, key=self.times.__getitem__), len(order) - 1)] if order else None

    def at_line(self, line: int) -> int | None:
        number = bisect_left(self._lines, line)
        return number if number in self and self._lines[number] == line else None

    # Contents

    def raw(self, number: int) -> bytes:
        line = self._lines[number]
        block = bisect_right(self._block_lines, line) - 1
        ends, row = self._line_ends[block], line - self._block_lines[block]
        return self._block(block)[ends[row] + row : ends[row + 1] + row]

    def time(self, number: int) -> float:
        t = self.times[number]
        return int(t) if t.is_integer() else t

    def event(self, number: int) -> Event:
        stored = jsonio.loads(self.raw(number).removeprefix(b"\xef\xbb\xbf").strip(), jsonio.DEEPEST)
        return Event(number, self.time(number), self.shape(number).kind, stored)

    def link(self, number: int) -> str | None:
        return self._link_of.get(number)

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """The stored text in file order, each piece with the number of its first line."""
        for first_line, block in zip(self._block_lines, self._blocks, strict=False):
            yield first_line, zstandard.decompress(block)

    def _read_block(self, block: int) -> bytes:
        return zstandard.decompress(self._blocks[block])

    def _describe(self, number: int) -> Fact:
        partner = self._partners.get(number) if self.shape(number).role == Role.RESPONSE else None
        return self.format.describe(self.event(number), self.event(partner) if partner else None)


def neighbour(index: EventIndex, among: Sequence[int], number: int, step: int) -> int | None:
    """The next (`step` 1) or previous (-1) of `among`, in time order, seen from `number`."""
    place = index.sort_key(number)
    position = (
        bisect_right(among, place, key=index.sort_key)
        if step > 0
        else bisect_left(among, place, key=index.sort_key) - 1
    )
    return among[position] if 0 <= position < len(among) else None
