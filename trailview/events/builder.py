"""The one writer of an event index. It takes lines, and gives out snapshots."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable
from itertools import compress

import orjson

from trailview.events.index import EventIndex, Extent, Order
from trailview.events.pairing import Half
from trailview.events.plain_events import Glimpsed, PlainEvents
from trailview.events.store import NO_SHAPE, Store
from trailview.files.limits import Limits
from trailview.files.lines import Chunk, at_lines
from trailview.files.tail import ResumePoint
from trailview.model.events import ALL_TIME, Period, Role, Shape
from trailview.model.facts import HasPlainEvents, Kinds
from trailview.model.json import Json
from trailview.model.notices import NoticeKind, Notices
from trailview.text import jsonio
from trailview.text.time_units import FIRST_MICROSECOND, FIRST_SECOND, LAST_SECOND, as_time, wrong_unit
from trailview.text.times import whole

# A line that begins like this keeps its event number even when the rest of it is damaged.
_EVENT_START = re.compile(rb'\{"t":\d{13},')
_LONGEST_KIND = 200
_MARGIN_MS = 10_000  # A skim reads this much around its period, within which most requests are answered.
_HALF_WRITTEN = "half written"


class EventBuilder:
    """One thread at a time may use it. `coverage` is the period in which `skim` must read every event."""

    def __init__(self, kinds: Kinds, name: str, notices: Notices, limits: Limits, coverage: Period = ALL_TIME) -> None:
        self.name = name
        self.line_count = 0
        self.half_written = 0  # Bytes of a last line that has no end yet.
        self.resume_point: ResumePoint | None = None  # Set where the file is one that can be followed.
        self._store = Store(kinds, name)
        self._notices = notices
        self._depth = limits.json_depth
        self._most_values = limits.json_values
        self._coverage = coverage
        self._shape_ids: dict[Shape, int] = {}
        self._background_shape_ids: dict[str, int] = {}  # By kind. These need no look at the payload.
        self._plain = PlainEvents(kinds, limits.json_depth) if isinstance(kinds, HasPlainEvents) else None
        self._flaws: dict[str, list[int]] = {}  # The lines that have each.
        self._skimmed_times: list[float] = []  # The first and the last of each chunk that was only counted.
        self._lines_before_file = 0
        self._order = Order(array("I"), array("I"))
        self._ordered = 0  # The highest number that `_order` has taken in.

    # Taking lines

    def add(self, chunk: Chunk) -> None:
        lines = self._keep_text(chunk)
        if self._plain is not None and (glimpsed := self._plain.glimpsed(chunk)):
            self._add_glimpsed(self._plain, glimpsed, chunk, lines)
        else:
            self._add_each(chunk, lines)

    def _add_glimpsed(self, plain: PlainEvents, glimpsed: Glimpsed, chunk: Chunk, lines: list[bytes]) -> None:
        store = self._store
        first_number = len(store.times)
        store.times.fromlist(glimpsed.times)
        store.lines.extend(range(chunk.first_line, chunk.first_line + len(lines)))
        for row in glimpsed.unknown:
            number = first_number + row
            glimpse = glimpsed.glimpses[row]
            shape_id = self._background_shape_ids.get(glimpse.k)
            if shape_id is None:
                shape_id = self._classify(number, glimpse.k, self._parsed(lines[row]))
            if number not in store.link_of:
                plain.learn(glimpse, store.shapes[shape_id], shape_id)
            glimpsed.shape_ids[row] = shape_id
        store.shape_ids.fromlist(glimpsed.shape_ids)

    def _add_each(self, chunk: Chunk, lines: list[bytes]) -> None:
        # This loop is most of the time that opening a stream takes, hence its local names.
        add_time = self._store.times.append
        add_line = self._store.lines.append
        add_shape = self._store.shape_ids.append
        background_shape_id = self._background_shape_ids.get
        times = self._store.times
        depth = self._depth
        has_a_long_line = len(chunk.data) > jsonio.LONG_TEXT
        for line, raw in enumerate(lines, chunk.first_line):
            if has_a_long_line and len(raw) > jsonio.LONG_TEXT:
                self._add_unusual(raw, line)
                continue
            try:
                record = orjson.loads(raw)
                t = record["t"]
                kind = record["k"]
            except (ValueError, KeyError, TypeError):
                self._add_unusual(raw, line)
                continue
            is_ms = type(t) is int and (LAST_SECOND <= t < FIRST_MICROSECOND or 0 <= t < FIRST_SECOND)
            if not is_ms or type(kind) is not str or (len(raw) > 2 * depth and jsonio.may_be_deep(raw, depth)):
                self._add_unusual(raw, line)
                continue
            add_time(t)
            add_line(line)
            add_shape(background_shape_id(kind) or self._classify(len(times) - 1, kind, record))

    def skim(self, chunk: Chunk, needs_kind: Callable[[str], bool]) -> bool:
        """Like `add`, but of a sound chunk far from the coverage it reads only the needed kinds, and counts the rest.

        Returns whether it read the chunk whole.
        """
        # Deferred: msgspec would delay the first screen.
        from trailview.events.outline import heads_of

        heads = heads_of(chunk, self._depth) or []
        times: list[float] = [head.t for head in heads]
        if not times or self._must_read(times):
            self.add(chunk)
            return True
        first_number = len(self._store.times)
        self._count_only(chunk, times)
        if needed_kinds := set(filter(needs_kind, {head.k for head in heads})):
            needed = {row: head.k for row, head in enumerate(heads) if head.k in needed_kinds}
            lines = self._keep_text(chunk)
            for row, kind in needed.items():
                number = first_number + row
                self._store.shape_ids[number] = self._classify(number, kind, self._parsed(lines[row]))
        return False

    def _must_read(self, times: list[float]) -> bool:
        first = min(times)
        last = max(times)
        if self._coverage.overlaps(Period(first - _MARGIN_MS, last + _MARGIN_MS)):
            return True
        may_have_other_units = first < LAST_SECOND or last >= FIRST_MICROSECOND
        return may_have_other_units and any(map(wrong_unit, times))

    def _count_only(self, chunk: Chunk, times: list[float]) -> None:
        store = self._store
        self.half_written = 0
        self.line_count = chunk.first_line + len(times) - 1
        store.times.fromlist(times)
        store.lines.extend(range(chunk.first_line, self.line_count + 1))
        store.shape_ids.extend(array("I", [NO_SHAPE]) * len(times))
        self._skimmed_times += [min(times), max(times)]

    def begin_new_file(self) -> None:
        """The lines that follow are those of another file with the same name."""
        self._lines_before_file = self.line_count
        self.half_written = 0

    def _keep_text(self, chunk: Chunk) -> list[bytes]:
        """Returns the chunk's lines, but for a last one that is still being written."""
        lines = chunk.data.removesuffix(b"\n").split(b"\n")
        self.half_written = 0
        if not chunk.data.endswith(b"\n") and isinstance(self._value_of(lines[-1]), ValueError):
            self.half_written = len(lines.pop())
        self.line_count = chunk.first_line + len(lines) - 1
        self._store.text.add(chunk, lines)
        return lines

    def _parsed(self, raw: bytes) -> Json:
        """The value that `add` gets from a sound line."""
        try:
            return orjson.loads(raw)
        except ValueError:
            return self._value_of(raw)

    def _value_of(self, raw: bytes) -> Json:
        return jsonio.line_value(raw, self._depth, self._most_values)

    def _add_unusual(self, raw: bytes, line: int) -> None:
        record = self._value_of(raw)
        if record is jsonio.BLANK_LINE:
            return
        if not isinstance(record, dict) or ("t" not in record and "k" not in record):
            self._add_damaged(raw, line, record)
            return
        store = self._store
        number = len(store.times)
        t = as_time(record.get("t"))
        if unit := wrong_unit(record.get("t")):
            self._note_flaw(f"with a time in {unit.name}: converted to milliseconds", line)
        if t is None:
            self._note_flaw("without a time: placed at the time of the event before", line)
            store.untimed.add(number)
            t = store.times[-1]
        kind = jsonio.as_text(record.get("k"))[:_LONGEST_KIND] or "?"
        store.times.append(t)
        store.lines.append(line)
        store.shape_ids.append(self._classify(number, kind, record))

    def _add_damaged(self, raw: bytes, line: int, record: Json) -> None:
        reason = record if isinstance(record, jsonio.PastALimitError) else "not a whole event"
        self._note_flaw(f"skipped: {reason}", line)
        if _EVENT_START.match(raw):
            self._store.times.append(self._store.times[-1])
            self._store.lines.append(line)
            self._store.shape_ids.append(NO_SHAPE)

    def _note_flaw(self, flaw: str, line: int) -> None:
        self._flaws.setdefault(flaw, []).append(line - self._lines_before_file)

    def _classify(self, number: int, kind: str, record: dict[str, Json]) -> int:
        """Enter the event's link and partner, and return the id of its shape."""
        store = self._store
        shape, link, pair = store.kinds.classify(kind, record.get("d"), number)
        if link is not None:
            self._link(number, link)
        if pair is not None:
            store.pairing.add(pair, Half(number, store.times[number], shape.role is Role.REQUEST, link))
        return self._shape_ids.get(shape) or self._new_shape(shape)

    def _link(self, number: int, link: str) -> None:
        store = self._store
        if linked := store.links.get(link):
            store.link_of[number] = store.link_of[linked[0]]  # One string in memory for them all.
            linked.append(number)
        else:
            store.link_of[number] = link
            store.links[link] = [number]

    def _new_shape(self, shape: Shape) -> int:
        shape_id = len(self._store.shapes)
        self._store.shapes.append(shape)
        self._shape_ids[shape] = shape_id
        if shape.role is Role.BACKGROUND:
            self._background_shape_ids[shape.kind] = shape_id
        return shape_id

    # Giving out snapshots

    def snapshot(self) -> EventIndex:
        """All that was added so far. The lines that were no events are reported here."""
        self._date_leading_untimed()
        self._extend_order()
        self._report_flaws()
        extent = Extent(
            numbered=self._ordered,
            line_count=self.line_count,
            block_count=len(self._store.text),
            lines_before_file=self._lines_before_file,
            span=self._span(),
            coverage=self._coverage,
        )
        return EventIndex(self._store, self._order, extent)

    def _date_leading_untimed(self) -> None:
        """Events without a time at the very start have none before them, and take the first that follows."""
        times = self._store.times
        if 1 not in self._store.untimed or times[1] != 0:
            return
        first_timed = next((number for number, t in enumerate(times) if t), 0)
        for number in range(1, first_timed):
            times[number] = times[first_timed]

    def _extend_order(self) -> None:
        """Only the tail that the new events reach back into is sorted again."""
        time_of = self._store.times.__getitem__
        shape_ids = self._store.shape_ids
        start = self._ordered + 1
        self._ordered = len(shape_ids) - 1
        fresh = array("I", compress(range(start, len(shape_ids)), shape_ids[start:]))
        if not fresh:
            return
        old = self._order
        settled = bisect_right(old.numbers, min(map(time_of, fresh)), key=time_of) if old.numbers else 0
        tail = sorted(old.numbers[settled:] + fresh, key=time_of)
        self._order = Order(
            numbers=old.numbers[:settled] + array("I", tail),
            shape_ids=old.shape_ids[:settled] + array("I", map(shape_ids.__getitem__, tail)),
        )

    def _span(self) -> Period | None:
        ends = [*self._order.numbers[:1], *self._order.numbers[-1:]]
        times = [self._store.times[number] for number in ends] + self._skimmed_times
        if not times:
            return None
        return Period(whole(min(times)), whole(max(times)))

    def _report_flaws(self) -> None:
        for flaw, lines in self._flaws.items():
            self._notices.add(NoticeKind.DAMAGE, f"{at_lines(lines)} {flaw}", file=self.name, topic=flaw)
        if self.half_written:
            text = f"line {self.line_count + 1} is half written, and was skipped"
            self._notices.add(NoticeKind.DAMAGE, text, file=self.name, topic=_HALF_WRITTEN)
        else:
            self._notices.withdraw(lambda notice: notice.file == self.name and notice.topic == _HALF_WRITTEN)
