"""A HAR file, alone or beside the files of its bodies."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import EventRecord, read_records
from trailview.files.source import Source
from trailview.formats.exchanges import entries
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.kinds import entry_of, in_time_order, records_of
from trailview.formats.exchanges.markers import with_the_stream
from trailview.formats.exchanges.members import Members
from trailview.formats.har import privacy
from trailview.formats.har.kinds import HarKinds
from trailview.formats.har.log import Log
from trailview.formats.har.names import FILE_IN_A_ZIP, NAME, PAGE_KIND
from trailview.formats.har.visits import Fetch, visits_in
from trailview.model.attachments import Fields
from trailview.model.events import Role
from trailview.model.json import Json
from trailview.model.overview import Identity, Overview
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress, progress_within
from trailview.model.verdicts import NO_OPINION, Opinion
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.matching import origin_of
from trailview.text.times import parse_iso
from trailview.text.words import one_line

_READING = 0.6  # Its share of the progress. The rest is indexing.
_IN_AN_ENTRY = re.compile(r"log\.entries\.(\d+)\.(response)?")


class HarReader:
    """The comments name the abilities that the methods make up."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._name = source.lone_file or FILE_IN_A_ZIP
        self._members = Members(source)
        self._whole_envelope: Object = {}  # Some writers name themselves only after the entries.

    @cached_property
    def _beginning(self) -> tuple[Object, Object]:
        """What stands before the entries, and the first of them."""
        log = Log(self._source, self._name)
        _position, first = next(log.entries(), (0, {}))
        return log.envelope(), first

    # Reader

    def identity(self) -> Identity:
        _envelope, first = self._beginning
        return Identity(NAME, None, app=_host_of(entries.url_of(first)), start=_start_of(first))

    def opinion(self) -> Opinion:
        return NO_OPINION

    def overview(self) -> Overview:
        envelope, first = self._beginning
        app = _host_of(entries.url_of(first))
        return Overview(NAME, None, app=app, environment=_environment(envelope, first), is_complete=False)

    def read_events(self, progress: Progress) -> EventBuilder:
        kinds = HarKinds()
        records = self._records(kinds, progress_within(progress, 0, _READING))
        ordered = in_time_order(records, [PAGE_KIND], progress_within(progress, _READING, 1 - _READING))
        return read_records(ordered, kinds, self._source, self._name)

    def _records(self, kinds: HarKinds, progress: Progress) -> Iterator[EventRecord]:
        log = Log(self._source, self._name, progress)
        fetches = []
        for position, entry in log.entries():
            started = _start_of(entry)
            yield from records_of(self._members.with_bodies(entry), position, started)
            if started is not None:
                fetches.append(Fetch.of(entry, started))
        self._whole_envelope = log.envelope()
        visits = visits_in(as_dicts(self._whole_envelope.get("pages")), fetches)
        kinds.has_pages = bool(visits)
        kinds.home = origin_of(min(fetches).url) if fetches else ""
        yield from visits

    # HasColdStream

    def first_look(self) -> Overview:
        return self.overview()

    def overview_with(self, events: EventIndex, known: Overview) -> Overview:
        envelope, first = self._beginning
        pages = [events.fact(page).origin for page in events.with_role(Role.NAVIGATION)[:1]]
        return with_the_stream(known, events)._replace(
            app=_host_of("".join(pages)) or known.app,
            environment=_environment(envelope | self._whole_envelope, first),
        )

    def opinion_with(self, events: EventIndex) -> Opinion:
        return NO_OPINION

    # HoldsHarEntries

    def har_entry(self, events: EventIndex, request: int) -> dict[str, Json]:
        return entry_of(events, request)

    # KnowsPrivacy and Repairable

    def privacy_hints(self) -> PrivacyHints:
        return self._hints

    @cached_property
    def _hints(self) -> PrivacyHints:
        return privacy.hints(self._source, self._name, self._members)

    def producer_redaction(self, events: EventIndex) -> Fields:
        return ()

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        place = _IN_AN_ENTRY.match(path)
        if place is None:
            return None
        start = f'"d":{{"entry":{place[1]},'.encode()
        request = next((each for each in events.with_role(Role.REQUEST) if start in events.raw(each)), None)
        return events.partner(request) if request and place[2] else request

    def repair(self, copy: Path) -> None:
        if not self._source.lone_file:
            privacy.rename_bodies(self._source, copy)


def _start_of(entry: Object) -> int | None:
    return parse_iso(entry.get("startedDateTime"))


def _host_of(url: str) -> str:
    return one_line(origin_of(url).rpartition("/")[2].rpartition("@")[2])


def _environment(envelope: Object, first: Object) -> dict[str, Json]:
    request = first.get("request")
    environment = {
        "browser": _program(envelope.get("browser")),
        "userAgent": entries.header(request, "user-agent"),
        "language": entries.header(request, "accept-language"),
        "writtenBy": _program(envelope.get("creator")),
        "harVersion": as_text(envelope.get("version")),
    }
    return {key: value for key, value in environment.items() if value}


def _program(stated: Json) -> str:
    program = as_dict(stated)
    return one_line(f"{as_text(program.get('name'))} {as_text(program.get('version'))}")
