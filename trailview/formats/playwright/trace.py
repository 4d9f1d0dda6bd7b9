"""A trace's members: its contexts, with their records and their clocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from trailview.files.lines import read_records
from trailview.files.source import Source, is_litter
from trailview.formats.exchanges.entries import Object, is_entry
from trailview.formats.exchanges.members import Members
from trailview.formats.playwright.names import NETWORK_SUFFIX, RESOURCES, RUNNER_TRACE, STACKS_SUFFIX, TRACE_SUFFIX
from trailview.formats.playwright.upgrading import Upgrader
from trailview.model.json import Json
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_number, as_text
from trailview.text.times import parse_iso

_SAME_CLOCK_MS = 1000


class Record(NamedTuple):
    line: int
    stored: Object
    dom: bytes = b""  # A snapshot's `html`, kept as text, since that is most of a trace.

    @property
    def type(self) -> str:
        return as_text(self.stored.get("type"))


class Context:
    """One `.trace` member and its companions: the test runner's steps, or what one browser or API context did."""

    def __init__(self, source: Source, name: str) -> None:
        self._source = source
        self.name = name
        self.network_name = name.removesuffix(TRACE_SUFFIX) + NETWORK_SUFFIX
        self._records: list[Record] | None = None

    @property
    def is_runner(self) -> bool:
        """Version 4 numbers the runner's member like any other."""
        return (
            self.name == RUNNER_TRACE or self._first.get("origin") == "testRunner" or self._first.get("class") == "Test"
        )

    @property
    def header(self) -> Object:
        """Its `context-options`. An old runner writes none."""
        return self._first if self._first.get("type") == "context-options" else {}

    @cached_property
    def _first(self) -> Object:
        _line, first = next(read_records(self._source, self.name), (0, {}))
        return first

    def records(self, progress: Progress = no_progress) -> list[Record]:
        if self._records is None:
            upgrader = Upgrader()
            stored = read_records(self._source, self.name, progress)
            self._records = [_record(line, each) for line, record in stored for each in upgrader.upgraded(record)]
        return self._records

    def of_type(self, *types: str) -> Iterator[Record]:
        return (record for record in self.records() if record.type in types)

    @cached_property
    def entries(self) -> list[Record]:
        """Its requests, each as a HAR entry."""
        listed = [
            (line, as_dict(record.get("snapshot"))) for line, record in read_records(self._source, self.network_name)
        ]
        return [Record(line, entry) for line, entry in listed if is_entry(entry)]

    @cached_property
    def call_sites(self) -> dict[str, list[Object]]:
        """The stack of each call, by its id, in the form in which the runner writes them."""
        _line, stored = next(read_records(self._source, self.name.removesuffix(TRACE_SUFFIX) + STACKS_SUFFIX), (0, {}))
        files = dict(enumerate(as_list(stored.get("files"))))
        pairs = [pair for pair in map(as_list, as_list(stored.get("stacks"))) if len(pair) == 2]
        return {_call_id(id_): [_call_site(files, as_list(each)) for each in as_list(stack)] for id_, stack in pairs}

    @cached_property
    def clock_offset(self) -> float | None:
        """What turns its monotonic times into times of day. `Trace.time_of` is the one to ask."""
        stated = _difference(self.header.get("wallTime"), self.header.get("monotonicTime"))
        if stated is not None:
            return stated
        offsets = [_difference(call.get("wallTime"), call.get("startTime")) for _, call, _ in self.of_type("before")]
        # A call's time of day is taken first, so the largest difference has the least delay in it.
        return max((offset for offset in offsets if offset is not None), default=None)


class Trace:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.members = Members(source, RESOURCES)

    @cached_property
    def contexts(self) -> list[Context]:
        """The runner's comes first."""
        if self.source.lone_file:
            return [Context(self.source, self.source.lone_file)]
        files = self.source.children().files
        names = [name for name in files if name.endswith(TRACE_SUFFIX) and not is_litter(name)]
        return [Context(self.source, name) for name in sorted(names, key=_rank) if self.source.has(name)]

    @cached_property
    def runner(self) -> Context | None:
        return next((context for context in self.contexts if context.is_runner), None)

    @cached_property
    def libraries(self) -> list[Context]:
        """The contexts of browsers and API clients."""
        return [context for context in self.contexts if context is not self.runner]

    def read(self, progress: Progress) -> None:
        """Now, and with progress, rather than when first asked."""
        for position, context in enumerate(self.contexts):
            context.records(progress_within(progress, position / len(self.contexts), 1 / len(self.contexts)))

    def time_of(self, context: Context, monotonic: Json) -> float | None:
        """Milliseconds since 1970, for a `startTime`, `endTime`, `time`, `timestamp` or `_monotonicTime`."""
        t = as_number(monotonic)
        return None if t is None else round(t + self._offsets[context.name])

    def start_of(self, context: Context, entry: Object) -> float | None:
        """The monotonic clock keeps a request in order with the actions. The other can be 50 ms off."""
        return self.time_of(context, entry.get("_monotonicTime")) or parse_iso(entry.get("startedDateTime"))

    @cached_property
    def _offsets(self) -> dict[str, float]:
        """Contexts of one process share a clock. One offset for them all keeps their records in their true order."""
        known = [context.clock_offset for context in self.contexts if context.clock_offset is not None]
        shared = known[0] if known else 0
        offsets = {}
        for context in self.contexts:
            own = context.clock_offset
            offsets[context.name] = shared if own is None or abs(own - shared) < _SAME_CLOCK_MS else own
        return offsets


def _record(line: int, stored: Object) -> Record:
    snapshot = as_dict(stored.get("snapshot"))
    if stored.get("type") != "frame-snapshot":
        return Record(line, stored)
    return Record(line, stored, jsonio.dumps(snapshot.pop("html", None)).encode())


def _call_id(stated: Json) -> str:
    return f"call@{stated}" if type(stated) is int else as_text(stated)


def _call_site(files: dict[int, Json], frame: list[Json]) -> Object:
    site = dict(zip(("file", "line", "column", "function"), frame, strict=False))
    position = site.get("file")
    return site | {"file": files.get(position) if type(position) is int else None}


def _difference(wall: Json, monotonic: Json) -> float | None:
    later = as_number(wall)
    earlier = as_number(monotonic)
    if not later or earlier is None:
        return None
    return later - earlier


def _rank(name: str) -> tuple[bool, int, str]:
    """`2-trace.trace` comes before `10-trace.trace`."""
    number = re.match(r"\d{1,9}", name)
    return name != RUNNER_TRACE, int(number[0]) if number else 0, name
