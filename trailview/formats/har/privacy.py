"""What only a reader of HAR knows about privacy."""

from __future__ import annotations

from pathlib import Path

from trailview.files.source import Folder, Source
from trailview.formats.exchanges import structure
from trailview.formats.exchanges.census import Census
from trailview.formats.exchanges.members import Members, renamed_by_their_bytes, rewrite, with_new_hashes
from trailview.formats.exchanges.passwords import Passwords
from trailview.formats.exchanges.senses import senses_in_entry
from trailview.formats.har.log import ENTRIES, Log
from trailview.formats.har.names import FILE_IN_A_ZIP, PAGE_KIND
from trailview.formats.har.recognition import owns
from trailview.model.privacy import Build, PrivacyHints
from trailview.model.structure import JOINING, ROUTE, FileRole, Form, Layout, Structure, by_field

_IN_AN_ENTRY = "log.entries."
_PROGRAM = Structure(Form.WORD, r"[\w .:/()-]{0,60}")
_FIELDS = by_field(
    {
        JOINING: """log.version log.pages.startedDateTime log.pages.pageTimings.onContentLoad
            log.pages.pageTimings.onLoad""",
        structure.ID: "log.pages.id",
        ROUTE: "log.pages.title",
        _PROGRAM: "log.creator.name log.creator.version log.browser.name log.browser.version",
    }
)


def hints(source: Source, name: str, members: Members) -> PrivacyHints:
    census = Census(members)
    for _position, entry in Log(source, name).entries():
        census.take(entry)
    passwords = Passwords(census.passwords(), [name])
    return PrivacyHints(
        kept_keys=structure.KEPT_KEYS,
        harmless=frozenset(census.harmless_values()),
        find_spans=passwords.find_spans,
        span_cues=passwords.cues,
        layout=Layout(role_of=_role_of, structure_of=_structure_of, aliases=(("log.entries", "d"),)),
        builds={**dict.fromkeys(census.public_code, Build.PUBLIC_CODE), name: Build.LONG_DOCUMENT},
        inferred_kinds=frozenset({PAGE_KIND}),
        long_list=ENTRIES,
        senses_in=senses_in_entry,
    )


def _role_of(name: str) -> FileRole:
    return FileRole.RECORDS if owns(name) else FileRole.OTHER


def _structure_of(_file: str, _kind: str, field: str) -> Structure | None:
    if field.startswith(_IN_AN_ENTRY):
        return structure.structure_in_entry(field.removeprefix(_IN_AN_ENTRY))
    return _FIELDS.get(field)


def rename_bodies(original: Source, path: Path) -> None:
    copy = Folder(path, original.limits)
    new_hashes = renamed_by_their_bytes(original, copy, original.names())
    rewrite(copy, FILE_IN_A_ZIP, lambda data: with_new_hashes(data, new_hashes))
