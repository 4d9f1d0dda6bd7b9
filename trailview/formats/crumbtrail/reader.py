"""A Crumbtrail session: finalized, still being captured, or only a stream."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from trailview import jsonio
from trailview.display.text import counted
from trailview.errors import TrailviewError
from trailview.files.source import Folder, Source
from trailview.files.text import TextFile, head_of, read_object, read_records
from trailview.formats.crumbtrail import columns, hot
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.formats.reader import Period, PrivacyHints, Reader
from trailview.jsonio import as_dict, as_dicts, as_list, as_number, as_text
from trailview.model import (
    Event,
    Fact,
    Fields,
    Glance,
    Json,
    Level,
    Marker,
    Progress,
    Role,
    SearchRow,
    Summary,
    no_progress,
)
from trailview.stream.index import EventIndex, neighbour

COLD, LOG, META, MANIFEST, SEARCH = "events.ndjson.zst", "events.ndjson", "meta.json", "manifest.json", "search.jsonl"
_CANDIDATES, _SIGNATURES, _TRUNCATED = "candidates.jsonl", "signatures.json", "capture-truncated.json"
_STREAMS = (COLD, LOG, "events.ndjson.gz")
_DERIVED = (MANIFEST, hot.INDEX, _CANDIDATES, SEARCH)
_HOT = (META, *_DERIVED, "timeline.md", "CANDIDATES.md", "llm.md", "llm.json", "bundle.json")
_LineTest = Callable[[bytes], object]
_META_BOOKKEEPING = ("id", "start", "end", "processed", "finalization")


class CrumbtrailReader(Reader):
    name = "crumbtrail"
    stream_is_cold = True
    usual_roots = (".crumbtrail/sessions",)
    classify = staticmethod(columns.classify)
    _condition_noted = False

    @classmethod
    def claims_folder(cls, folder: Source, files: Sequence[str], *, surely: bool = False) -> bool:
        has_stream = any(name in files for name in _STREAMS)
        companions = sum(name in files for name in (META, _SIGNATURES, *_DERIVED))
        if has_stream:
            return companions > 0 or not surely
        if companions >= 2 and (_CANDIDATES in files or SEARCH in files):
            return True
        if MANIFEST in files and folder.has(MANIFEST) and b"crumbtrail.session-manifest" in head_of(folder, MANIFEST):
            return True
        if META not in files or not folder.has(META):
            return False
        meta = head_of(folder, META)  # A session in which nothing has happened yet.
        return (b'"id"' in meta and bool(re.search(rb'"start"\s*:\s*\d{13}', meta))) or folder.name.startswith("ses_")

    @classmethod
    def claims_file(cls, name: str, head: bytes) -> bool:
        if name in _STREAMS:
            return True
        records = jsonio.loads_lines(head, 200)
        if any(isinstance(record, dict) and {"t", "k"} <= record.keys() and "text" not in record for record in records):
            return True
        return bool(re.match(rb'\s*\{\s*"t"\s*:\s*[\d.]+\s*,\s*"k"', head))  # A first line longer than `head`.

    @classmethod
    def demo(cls, passing: bool = False) -> dict[str, bytes]:
        from trailview.formats.crumbtrail.demo import generate

        return generate(passing=passing)

    # The files

    @cached_property
    def _meta(self) -> Payload:
        return read_object(self.source, META) or {}

    @cached_property
    def _manifest(self) -> Payload | None:
        return read_object(self.source, MANIFEST)

    @cached_property
    def _index(self) -> Payload | None:
        return hot.read_index(self.source)

    @cached_property
    def _ranked(self) -> list[Payload]:
        if self.source.has(_CANDIDATES):
            return [row for _, row in read_records(self.source, _CANDIDATES)]
        listed = as_dicts(as_dict(self._manifest).get("candidates"))
        if listed:
            self.notices.add(
                f"{_CANDIDATES} is missing: the candidates come from the manifest, which has no titles and stops at 20"
            )
        return listed

    @cached_property
    def _signatures(self) -> dict[str, Payload]:
        return {
            as_text(entry.get("id")): entry
            for entry in as_dicts(as_dict(read_object(self.source, _SIGNATURES)).get("entries"))
        }

    @property
    def _is_finalized(self) -> bool:
        return (
            any(map(self.source.has, (hot.INDEX, MANIFEST, COLD)))
            or self.source.lone_file is not None
            or "end" in self._meta
        )

    @property
    def _finalized_log_size(self) -> float | None:
        return as_number(as_dict(as_dict(as_dict(self._manifest).get("cold")).get("compression")).get("sourceRawBytes"))

    def is_stale(self) -> bool:
        """Whether the server went on appending to the plain log after it finalized the session."""
        size, finalized = self.source.size(LOG), self._finalized_log_size
        if size is None or finalized is None or size <= finalized:
            return False
        with self.source.open(LOG) as log:
            if log.seekable() and finalized >= 1 and log.seek(int(finalized) - 1) >= 0 and log.read(2) == b"\n{":
                return True
        # Otherwise the log was converted, say to CRLF, which makes it larger without adding an event.
        stated = self._stated_count
        return stated is None or self._count_lines(LOG) > stated

    @property
    def _stated_count(self) -> float | None:
        return as_number(as_dict(as_dict(self._manifest).get("session")).get("eventCount"))

    def _count_lines(self, name: str) -> int:
        return sum(len(re.findall(rb"(?m)^[ \t]*\S", chunk.data)) for chunk in TextFile(self.source, name).chunks())

    def log_has_more(self) -> bool:
        """Like `is_stale`, but reads both streams where no manifest tells."""
        if self._finalized_log_size is None and self.source.has(COLD) and self.source.has(LOG):
            return self._count_lines(LOG) > self._count_lines(COLD)
        return self.is_stale()

    # The first screen

    def glance(self) -> Glance:
        session = {} if self._meta.get("id") else as_dict(as_dict(self._manifest).get("session"))
        if not self._meta and not session and self.source.has(META):
            raise TrailviewError(f"{self.source.label}: {next(iter(self.notices), META + ' is empty')}")
        start, end = self._meta.get("start", session.get("startMs")), self._meta.get("end", session.get("endMs"))
        identity = self._meta | session
        return Glance(
            self.name,
            words(identity, "id") or self.source.name,
            words(identity, "app"),
            words(identity, "release"),
            as_number(start),
            as_number(end),
            not self._is_finalized,
        )

    def first_failure(self) -> tuple[str | None, float | None]:
        if not self.source.has(hot.INDEX):
            return None, None
        index = hot.read_index(self.source)  # Not kept: a list holds thousands of readers.
        if index is None:
            raise TrailviewError(f"{self.source.label}: {next(iter(self.notices), hot.INDEX + ' is empty')}")
        return hot.first_failure(index, (row for _, row in read_records(self.source, _CANDIDATES))), as_number(
            index.get("end")
        )

    def first_look(self) -> Summary:
        self._note_condition()
        manifest = as_dict(self._manifest)
        session, timeline = as_dict(manifest.get("session")), as_dict(manifest.get("timeline"))
        markers = hot.markers_of(timeline.get("errorMarkers"), timeline.get("failedRequests"))
        count = session.get("eventCount")
        return Summary(
            self.name,
            words(self._meta, "id") or words(session, "id") or None,
            self._verdict(markers),
            words(self._meta, "app") or words(session, "app"),
            words(self._meta, "release"),
            as_number(session.get("startMs", self._meta.get("start"))),
            as_number(session.get("endMs", self._meta.get("end"))),
            count if type(count) is int else None,
            {key: value for key, value in self._meta.items() if key not in _META_BOOKKEEPING},
            markers,
            tuple(map(hot.candidate_of, self._ranked)),
            complete=False,
        )

    def summary(self) -> Summary:
        known, index = self.first_look(), self._index
        if not index:
            return known._replace(complete=not self._stream_names())
        markers = hot.markers_of(
            index.get("errs"), index.get("failedReqs"), index.get("consoleErrors"), index.get("navs")
        )
        self._note_gaps(as_number(as_dict(index.get("stats")).get("capture_gap")))
        recorded = as_dict(as_dict(read_object(self.source, "llm.json")).get("environment"))
        return known._replace(
            id=known.id or words(index, "id") or None,
            verdict=self._verdict(markers),
            start=as_number(index.get("start")) or known.start,
            end=as_number(index.get("end")) or known.end,
            event_count=index["evts"] if type(index.get("evts")) is int else known.event_count,
            environment={
                **known.environment,
                **{key: value for key, value in recorded.items() if key != "flagChanges"},
            },
            markers=markers,
            complete=True,
        )

    def summary_with(self, index: EventIndex, known: Summary) -> Summary:
        settings: dict[str, Json] = {}
        for number in index.with_role(Role.ENVIRONMENT)[:200]:
            for key, value in index.fact(number).settings.items():
                settings[key] = as_dict(settings.get(key)) | value if isinstance(value, dict) else value
        known = known._replace(environment={**known.environment, **settings}, event_count=len(index))
        if not index.order or (
            self._index and known.complete and (index.name != LOG or len(index) == self._index.get("evts"))
        ):
            return known._replace(complete=True)
        markers = []
        for number in index.where(lambda shape: shape.is_error or shape.role == Role.NAVIGATION):
            if (fact := index.fact(number)).marker:
                text = (
                    f"{fact.outcome.replace('no answer', 'failed')} {fact.subject}"
                    if fact.marker == "request"
                    else fact.message or fact.subject
                )
                markers.append(Marker(index.time(number), fact.marker, text, index.shape(number).level, number))
        first, last = (index.time(index.order[end]) for end in (0, -1))
        return known._replace(
            verdict=self._verdict(markers), start=known.start or first, end=last, markers=tuple(markers), complete=True
        )

    def _verdict(self, markers: Sequence[Marker]) -> str:
        if not self._is_finalized:
            return "unfinished"
        severe = any(row.get("severity") in ("high", "critical") for row in self._ranked)
        return "fail" if severe or any(marker.level > Level.INFO for marker in markers) else "pass"

    def _note_condition(self) -> None:
        if self._condition_noted:
            return
        self._condition_noted = True
        if not self._is_finalized:
            self.notices.add(
                "still being captured, or never finalized: there are no candidates yet, and the markers come from the "
                "stream",
                "live",
            )
        elif not self._stream_names():
            self.notices.add(f"{COLD} and {LOG} are missing: there are no events to show")
        if self.source.has(COLD) and self.is_stale():
            self._note_stale()
        if (cut := read_object(self.source, _TRUNCATED)) is not None:
            self.notices.add(
                f"the capture was cut short at its size cap: {words(cut, 'eventsDropped') or 'some'} events were "
                f"dropped",
                "cut short",
            )

    def _note_stale(self, *, as_agent: bool = False) -> None:
        consequence = (
            f"an agent sees only {COLD}, as here"
            if as_agent
            else "the events come from the plain log; the candidates predate the late ones"
        )
        self.notices.add(f"{LOG} has events that {COLD} lacks: {consequence}", "stale")

    def _note_gaps(self, count: float | None) -> None:
        if count:
            self.notices.add(
                f"the capture has {counted(int(count), 'gap')}; filter by kind:capture_gap to see where", "gaps"
            )

    def cut_short(self) -> str | None:
        return "The recording was cut short at its size limit" if self.source.has(_TRUNCATED) else None

    def manifest(self) -> dict[str, Json] | None:
        self._note_condition()
        return self._manifest

    def search_rows(self, progress: Progress) -> Iterator[SearchRow] | None:
        if not self.source.size(SEARCH):
            return None
        return (
            SearchRow(
                as_number(row.get("t")),
                as_text(row.get("k") or row.get("type")),
                as_text(row.get("text")),
                as_text(row.get("candidateId")) or None,
            )
            for _, row in read_records(self.source, SEARCH, progress, exact=False)
        )

    def evidence(self, ref: str) -> dict[str, Json] | None:
        def found(kind: str, row: Payload) -> dict[str, Json]:
            return {
                "kind": kind,
                "candidate": row,
                "anchor": row.get("anchor"),
                "evidenceWindow": row.get("evidenceWindow"),
            }

        if row := next((row for row in self._ranked if row.get("id") == ref), None):
            return found("candidate", row)
        if signature := self._signature(ref):
            return {"kind": "signature", "signature": signature}
        row = next((row for row in self._ranked if as_dict(row.get("anchor")).get("requestId") == ref), None)
        return found("request", row) if row else None

    def _signature(self, ref: str) -> Payload | None:
        return next((entry for id_, entry in self._signatures.items() if ref in (entry.get("sig"), id_)), None)

    def time_of(self, ref: str) -> float | None:
        return as_number(as_dict(self._signature(ref)).get("firstSeen"))

    # Events

    def _stream_names(self) -> list[str]:
        return [self.source.lone_file] if self.source.lone_file else list(filter(self.source.has, _STREAMS))

    def index(
        self,
        progress: Progress,
        near: Period | None = None,
        *,
        as_agent: bool = False,
        unwanted: _LineTest | None = None,
    ) -> EventIndex:
        self._note_condition()
        names = self._stream_names()
        if COLD in names and LOG in names and self.log_has_more():
            self._note_stale(as_agent=as_agent)
            names = names if as_agent else [LOG]
        if not names:
            return EventIndex(self, COLD, self.notices)
        index, damaged = self._read_stream(names[0], progress, near, unwanted)
        if (damaged or not index.numbered) and len(names) > 1 and not as_agent:
            self.notices.add(f"the events come from {names[1]}, since {names[0]} is damaged")
            index, _ = self._read_stream(names[1], progress, near, unwanted)
        if index.numbered < (stated := self._stated_count or 0):
            self.notices.add(f"{index.name} holds {index.numbered:,} of the {stated:,} events that the manifest states")
        self._note_gaps(len(index.with_role(Role.GAP)) if near is None else None)
        return index

    def index_for_triage(self, progress: Progress) -> EventIndex:
        return self.index(
            progress, unwanted=re.compile(columns.QUIET_LINE.encode()).match if self.stream_is_long() else None
        )

    def _read_stream(
        self, name: str, progress: Progress, near: Period | None = None, unwanted: _LineTest | None = None
    ) -> tuple[EventIndex, bool]:
        index = EventIndex(self, name, self.notices, self.source.limits.json_depth)
        file = TextFile(self.source, name, progress)
        for chunk in file.chunks():
            if near is None:
                index.add(chunk, unwanted)
            else:
                index.add_if_near(chunk, *near)
        index.settle()
        if not file.layers and file.encoding == "utf-8":
            index.resume_at = len(file.bom) + file.length - index.half_written
        return index, file.damage is not None

    def expand(self, event: Event) -> dict[str, Json]:
        element = event.payload.get("el")
        if not isinstance(element, dict) or "sigRef" not in element:
            return event.stored
        entry = self._signatures.get(as_text(element["sigRef"]), {})
        known = {key: entry[key] for key in ("sig", "path", "tag") if key in entry} | as_dict(entry.get("desc"))
        return event.stored | {"d": event.payload | {"el": known | element}}

    def describe(self, event: Event, partner: Event | None) -> Fact:
        from trailview.formats.crumbtrail import facts

        payload = self.expand(event).get("d")
        if isinstance(target := event.stored.get("target"), dict) and isinstance(payload, dict):
            payload = {"el": target} | payload  # Where mobile apps name what was touched.
        return facts.describe(event.kind, payload, partner.payload if partner else {})

    def stream_is_long(self) -> bool:
        return any(
            (self.source.size(name) or 0) > (2_000_000 if name == LOG else 200_000) for name in self._stream_names()
        )

    def growing_log(self) -> str | None:
        return self.source.lone_file or (LOG if self.source.has(LOG) else None)

    def index_of_log(self) -> EventIndex:
        return self._read_stream(LOG, no_progress)[0]

    def moved_to(self) -> Source | None:
        if not isinstance(self.source, Folder):
            return None
        session = words(self._meta, "id") or self.source.name
        old = self.source.path.absolute()
        root = old.parent.parent if old.parent.name == ".sessions" else old.parent
        for days in (root, *root.glob("*/*/*/")):
            for name in dict.fromkeys((session, old.name)):
                folder = Folder(days / Path(name).name, self.source.limits)
                if folder.has(META) and words(as_dict(read_object(folder, META)), "id") == session:
                    return folder
        return None

    # Other things to look at

    def plane_of(self, name: str) -> str:
        return "hot" if name in _HOT or name.startswith("windows/") else "cold"

    def reading_advice(self) -> list[str]:
        return list(map(as_text, as_list(as_dict(self._manifest).get("accessPattern"))))

    def origin_of(self, index: EventIndex, request: int) -> str:
        """The page that was open when the request left."""
        pages = index.with_role(Role.NAVIGATION)
        page = neighbour(index, pages, request, -1) or next(iter(pages), None)
        known = (words(index.event(page).payload, "to") if page else "", words(self._meta, "url"))
        return next((url for url in known if re.match("https?://[^/]", url)), super().origin_of(index, request))

    # Privacy

    def privacy_hints(self) -> PrivacyHints:
        from trailview.formats.crumbtrail.privacy import hints

        if self.source.has(COLD) and self.log_has_more():
            self.notices.add(f"{LOG} has events that {COLD} lacks: both were read", "stale")
        return hints(self.source, self._stream_names(), self.expand)

    def producer_redaction(self, index: EventIndex) -> Fields:
        from trailview.formats.crumbtrail.privacy import redaction_tally

        return redaction_tally(index)

    def event_at(self, index: EventIndex, file: str, line: int) -> int | None:
        return index.at_line(line) if file in self._stream_names() else None

    def repair(self, copy: Path, changed: Mapping[str, str]) -> None:
        from trailview.formats.crumbtrail.repair import repair

        repair(self.source, copy, changed)
