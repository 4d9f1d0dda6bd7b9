"""What only a reader of traces knows about privacy."""

from __future__ import annotations

from collections.abc import Set

from trailview.formats.exchanges.census import Census
from trailview.formats.exchanges.passwords import Passwords
from trailview.formats.exchanges.senses import Sensed, senses_in, senses_in_entry
from trailview.formats.exchanges.structure import KEPT_KEYS
from trailview.formats.playwright.names import OLD_SOURCES, RECORD_SUFFIXES, SOURCES, Kind
from trailview.formats.playwright.passwords import constants_in, passwords_among
from trailview.formats.playwright.sources import texts_of_sources
from trailview.formats.playwright.structure import ID_KEYS, LAYOUT, TIME_KEYS
from trailview.formats.playwright.trace import Trace
from trailview.model.json import Json
from trailview.model.privacy import Build, PrivacyHints, Sense
from trailview.text.jsonio import as_dict

# The call log of an API request lists its headers, and an error quotes that log.
_WITH_HEADER_LINES = (("message",), ("error", "message"), ("error", "stack"))


def hints(trace: Trace, typed: Set[str]) -> PrivacyHints:
    census = Census(trace.members)
    for context in trace.libraries:
        for _line, entry, _dom in context.entries:
            census.take(entry)
    record_files = {name for name in trace.source.names() if name.endswith(RECORD_SUFFIXES)}
    record_files.update(context.name for context in trace.contexts)
    builds = dict.fromkeys(census.public_code, Build.PUBLIC_CODE) | dict.fromkeys(record_files, Build.JSON_LINES)
    builds |= {name: Build.OWN_CODE for name in trace.members.names if name.startswith((SOURCES, OLD_SOURCES))}
    source = "\n".join(texts_of_sources(trace))
    constants = constants_in(source)
    passwords = {*typed, *census.passwords(), *passwords_among(constants, source)}
    places = Passwords(passwords, record_files)
    # `password: SECRET` names a constant, and no password.
    harmless = (census.harmless_values() | constants.keys()) - passwords
    return PrivacyHints(
        kept_keys=KEPT_KEYS | frozenset(TIME_KEYS) | {"guid", "__playwright_target__"},
        harmless=frozenset(harmless),
        find_spans=places.find_spans,
        span_cues=places.cues,
        layout=LAYOUT,
        builds=builds,
        inferred_kinds=frozenset({Kind.PAGE}),
        senses_in=_senses_in_record,
    )


def _senses_in_record(stored: Json) -> Sensed:
    record = as_dict(stored)
    for holder in ((), ("snapshot",), ("metadata",)):
        yield from (((*holder, key), Sense.STRUCTURE) for key in ID_KEYS)
    if record.get("type") == "resource-snapshot":
        yield from senses_in_entry(record.get("snapshot"), ("snapshot",))
    elif record.get("type") == "frame-snapshot":
        yield from senses_in(
            as_dict(record.get("snapshot")).get("resourceOverrides"), ("snapshot", "resourceOverrides")
        )
    else:
        yield from senses_in(record)
        yield from ((path, Sense.HEADER_LINES) for path in _WITH_HEADER_LINES)
