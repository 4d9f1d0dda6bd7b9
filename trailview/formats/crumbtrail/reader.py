"""A Crumbtrail session: finalized, still being captured, or only a stream."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.events.index import EventIndex, neighbour
from trailview.files.lines import TextFile, read_object, read_records
from trailview.files.source import Source
from trailview.formats.api import Period, Reader
from trailview.formats.crumbtrail import columns, hot
from trailview.formats.crumbtrail.files import (
    CANDIDATES,
    COLD,
    HOT,
    LOG,
    META,
    SEARCH,
    TRUNCATED,
    SessionFiles,
    is_session,
    is_stream,
)
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.model.attachments import Fields
from trailview.model.events import Event, Level, Role
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Glance, Marker, SearchRow, Summary
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress, no_progress
from trailview.text.jsonio import as_dict, as_list, as_number, as_text
from trailview.text.words import counted

_LineTest = Callable[[bytes], object]
_META_BOOKKEEPING = ("id", "start", "end", "processed", "finalization")


class CrumbtrailReader(Reader):
    name = "crumbtrail"
    stream_is_cold = True
    usual_roots = (".crumbtrail/sessions",)
    classify = staticmethod(columns.classify)

    def __init__(self, source: Source, lenient: bool = False) -> None:
        super().__init__(source, lenient)
        self._files = SessionFiles(source)
        self._condition_noted = False

    @classmethod
    def claims_folder(cls, folder: Source, files: Sequence[str], *, surely: bool = False) -> bool:
        return is_session(folder, files, surely)

    @classmethod
    def claims_file(cls, name: str, head: bytes) -> bool:
        return is_stream(name, head)

    @classmethod
    def demo(cls, passing: bool = False) -> dict[str, bytes]:
        from trailview.formats.crumbtrail.demo import generate

        return generate(passing=passing)

    # The first screen

    def glance(self) -> Glance:
        session = {} if self._files.meta.get("id") else as_dict(as_dict(self._files.manifest).get("session"))
        if not self._files.meta and not session and self.source.has(META):
            raise TrailviewError(f"{self.source.label}: {next(iter(self.notices), META + ' is empty')}")
        start, end = (
            self._files.meta.get("start", session.get("startMs")),
            self._files.meta.get("end", session.get("endMs")),
        )
        identity = self._files.meta | session
        return Glance(
            self.name,
            words(identity, "id") or self.source.name,
            words(identity, "app"),
            words(identity, "release"),
            as_number(start),
            as_number(end),
            not self._files.is_finalized,
        )

    def first_failure(self) -> tuple[str | None, float | None]:
        if not self.source.has(hot.INDEX):
            return None, None
        index = hot.read_index(self.source)  # Not kept: a list holds thousands of readers.
        if index is None:
            raise TrailviewError(f"{self.source.label}: {next(iter(self.notices), hot.INDEX + ' is empty')}")
        ranked = (row for _, row in read_records(self.source, CANDIDATES))
        return hot.first_failure(index, ranked), as_number(index.get("end"))

    def first_look(self) -> Summary:
        self._note_condition()
        manifest = as_dict(self._files.manifest)
        session, timeline = as_dict(manifest.get("session")), as_dict(manifest.get("timeline"))
        markers = hot.markers_of(timeline.get("errorMarkers"), timeline.get("failedRequests"))
        count = session.get("eventCount")
        return Summary(
            self.name,
            words(self._files.meta, "id") or words(session, "id") or None,
            self._verdict(markers),
            words(self._files.meta, "app") or words(session, "app"),
            words(self._files.meta, "release"),
            as_number(session.get("startMs", self._files.meta.get("start"))),
            as_number(session.get("endMs", self._files.meta.get("end"))),
            count if type(count) is int else None,
            {key: value for key, value in self._files.meta.items() if key not in _META_BOOKKEEPING},
            markers,
            tuple(map(hot.candidate_of, self._files.ranked)),
            complete=False,
        )

    def summary(self) -> Summary:
        known, index = self.first_look(), self._files.index
        if not index:
            return known._replace(complete=not self._files.stream_names())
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
            self._files.index and known.complete and (index.name != LOG or len(index) == self._files.index.get("evts"))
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
        if not self._files.is_finalized:
            return "unfinished"
        severe = any(row.get("severity") in ("high", "critical") for row in self._files.ranked)
        return "fail" if severe or any(marker.level > Level.INFO for marker in markers) else "pass"

    def _note_condition(self) -> None:
        if self._condition_noted:
            return
        self._condition_noted = True
        if not self._files.is_finalized:
            self.notices.add(
                NoticeKind.CONDITION,
                "still being captured, or never finalized: there are no candidates yet, and the markers come from the "
                "stream",
                topic="live",
            )
        elif not self._files.stream_names():
            self.notices.add(NoticeKind.CONDITION, f"{COLD} and {LOG} are missing: there are no events to show")
        if self.source.has(COLD) and self._files.is_stale():
            self._note_stale()
        if (cut := read_object(self.source, TRUNCATED)) is not None:
            self.notices.add(
                NoticeKind.CONDITION,
                f"the capture was cut short at its size cap: {words(cut, 'eventsDropped') or 'some'} events were "
                f"dropped",
                topic="cut short",
            )

    def _note_stale(self, *, as_agent: bool = False) -> None:
        consequence = (
            f"an agent sees only {COLD}, as here"
            if as_agent
            else "the events come from the plain log; the candidates predate the late ones"
        )
        self.notices.add(NoticeKind.CONDITION, f"{LOG} has events that {COLD} lacks: {consequence}", topic="stale")

    def _note_gaps(self, count: float | None) -> None:
        if count:
            self.notices.add(
                NoticeKind.CONDITION,
                f"the capture has {counted(int(count), 'gap')}; filter by kind:capture_gap to see where",
                topic="gaps",
            )

    def cut_short(self) -> str | None:
        return "The recording was cut short at its size limit" if self.source.has(TRUNCATED) else None

    def manifest(self) -> dict[str, Json] | None:
        self._note_condition()
        return self._files.manifest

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

        if row := next((row for row in self._files.ranked if row.get("id") == ref), None):
            return found("candidate", row)
        if signature := self._files.signature(ref):
            return {"kind": "signature", "signature": signature}
        row = next((row for row in self._files.ranked if as_dict(row.get("anchor")).get("requestId") == ref), None)
        return found("request", row) if row else None

    def time_of(self, ref: str) -> float | None:
        return as_number(as_dict(self._files.signature(ref)).get("firstSeen"))

    # Events

    def index(
        self,
        progress: Progress,
        near: Period | None = None,
        *,
        as_agent: bool = False,
        unwanted: _LineTest | None = None,
    ) -> EventIndex:
        self._note_condition()
        names = self._files.stream_names()
        if COLD in names and LOG in names and self._files.log_has_more():
            self._note_stale(as_agent=as_agent)
            names = names if as_agent else [LOG]
        if not names:
            return EventIndex(self, COLD, self.notices)
        index, damaged = self._read_stream(names[0], progress, near, unwanted)
        if (damaged or not index.numbered) and len(names) > 1 and not as_agent:
            self.notices.add(NoticeKind.CONDITION, f"the events come from {names[1]}, since {names[0]} is damaged")
            index, _ = self._read_stream(names[1], progress, near, unwanted)
        if index.numbered < (stated := self._files.stated_count or 0):
            self.notices.add(
                NoticeKind.CONDITION,
                f"{index.name} holds {index.numbered:,} of the {stated:,} events that the manifest states",
            )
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
        for chunk in file.record_chunks():
            if near is None:
                index.add(chunk, unwanted)
            else:
                index.add_if_near(chunk, *near)
        index.settle()
        if not (file.layers or file.is_reflowed) and file.encoding == "utf-8":
            index.resume_at = len(file.bom) + file.length - index.half_written
        return index, file.damage is not None

    def expand(self, event: Event) -> dict[str, Json]:
        element = event.payload.get("el")
        if not isinstance(element, dict) or "sigRef" not in element:
            return event.stored
        entry = self._files.signatures.get(as_text(element["sigRef"]), {})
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
            (self.source.size(name) or 0) > (2_000_000 if name == LOG else 200_000)
            for name in self._files.stream_names()
        )

    def growing_log(self) -> str | None:
        return self.source.lone_file or (LOG if self.source.has(LOG) else None)

    def index_of_log(self) -> EventIndex:
        return self._read_stream(LOG, no_progress)[0]

    def moved_to(self) -> Source | None:
        return self._files.moved_to()

    # Other things to look at

    def plane_of(self, name: str) -> str:
        return "hot" if name in HOT or name.startswith("windows/") else "cold"

    def reading_advice(self) -> list[str]:
        return list(map(as_text, as_list(as_dict(self._files.manifest).get("accessPattern"))))

    def origin_of(self, index: EventIndex, request: int) -> str:
        """The page that was open when the request left."""
        pages = index.with_role(Role.NAVIGATION)
        page = neighbour(index, pages, request, -1) or next(iter(pages), None)
        known = (words(index.event(page).payload, "to") if page else "", words(self._files.meta, "url"))
        return next((url for url in known if re.match("https?://[^/]", url)), super().origin_of(index, request))

    # Privacy

    def privacy_hints(self) -> PrivacyHints:
        from trailview.formats.crumbtrail.privacy import hints

        if self.source.has(COLD) and self._files.log_has_more():
            self.notices.add(NoticeKind.CONDITION, f"{LOG} has events that {COLD} lacks: both were read", topic="stale")
        return hints(self.source, self._files.stream_names(), self.expand)

    def producer_redaction(self, index: EventIndex) -> Fields:
        from trailview.formats.crumbtrail.privacy import redaction_tally

        return redaction_tally(index)

    def event_at(self, index: EventIndex, file: str, line: int) -> int | None:
        return index.at_line(line) if file in self._files.stream_names() else None

    def repair(self, copy: Path, changed: Mapping[str, str]) -> None:
        from trailview.formats.crumbtrail.repair import repair

        repair(self.source, copy, changed)
