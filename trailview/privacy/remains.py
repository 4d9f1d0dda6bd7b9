"""Each distinct value that would stay in a copy, for a person to read, since no rule finds everything."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from trailview.errors import UnreadableError
from trailview.files.lines import TextFile
from trailview.files.source import Source, is_litter
from trailview.model.notices import Notice
from trailview.model.privacy import RECEIPT, SCRUBBED
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.model.structure import FileRole, Form
from trailview.privacy.audit import Auditor
from trailview.privacy.contents.reader import unreadable_because
from trailview.privacy.decoding.packings import readable
from trailview.privacy.fields.files import Field, FieldFile, in_reading_order, role_of
from trailview.privacy.fields.leaves import Leaf, Sort
from trailview.privacy.fields.likeness import folded, pieces_of, suspicion, words_of
from trailview.privacy.fields.treatment import Treatment, says_nothing
from trailview.privacy.hits import Hit

_FILE_NAMES = "file names"
_NOT_LISTED = (Form.JOINING, Form.MEASURE, Form.TERM)
_UNLIKELY = -10  # Added for the format's own words, and for what only a derived file says.
_REMEMBERED_TEXTS = 50_000


class RemainingValue(NamedTuple):
    text: str  # As the copy would have it. Where several are folded into one, the first.
    count: int  # type: ignore[assignment]
    literals: tuple[str, ...]  # What to add to `Rules.also` to remove it. They are not masked.


class RemainingField(NamedTuple):
    field: str
    values: tuple[RemainingValue, ...]
    can_drop: bool  # Whether `field` can be added to `Rules.drop`.


class Remains(NamedTuple):
    fields: tuple[RemainingField, ...]  # The likeliest to be personal first, as are the values of each.
    notices: tuple[Notice, ...] = ()
    unread: tuple[str, ...] = ()  # Files that are not text, by their masked names.


def remains(auditor: Auditor, progress: Progress = no_progress) -> Remains:
    """`auditor` must have run."""
    source = auditor.subject.source
    reading = _Reading(auditor)
    names = [name for name in in_reading_order(source, auditor.layout) if not is_litter(name) and name != RECEIPT]
    for position, name in enumerate(names):
        reading.read(name, progress_within(progress, position / len(names), 1 / len(names)))
    return reading.result()


class _Heading(NamedTuple):
    name: str
    can_drop: bool


@dataclass(slots=True)
class _Entry:
    heading: _Heading
    text: str
    score: int
    literals: dict[str, None] = field(default_factory=dict)
    times_by_file: Counter[str] = field(default_factory=Counter)

    def frozen(self) -> RemainingValue:
        """Files repeat each other, so the count is that of the one which has it most."""
        return RemainingValue(self.text, max(self.times_by_file.values()), tuple(self.literals))


class _Reading:
    def __init__(self, auditor: Auditor) -> None:
        self._auditor = auditor
        self._source = auditor.subject.source
        self._treatment = Treatment(auditor.rules, auditor.placeholders)
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._by_text: dict[str, _Entry] = {}
        self._words: set[str] = set()
        self._masked_values: dict[str, str] = {}
        self._unread: list[str] = []
        self._pieces_of = lru_cache(_REMEMBERED_TEXTS)(pieces_of)
        self._words_of = lru_cache(_REMEMBERED_TEXTS)(words_of)

    def read(self, name: str, progress: Progress) -> None:
        role = role_of(self._source, self._auditor.layout, name)
        shown_name = self._auditor.mask_file_name(name)
        if not _is_text(self._source, name):
            self._unread.append(shown_name)
            return
        if self._treatment.leaves_out_because(role):
            return
        if role is FileRole.OTHER:
            self._add(_Heading(_FILE_NAMES, can_drop=False), shown_name, name, bias=0)
        file = FieldFile(TextFile(self._source, name, progress), self._auditor.reader, self._auditor.layout)
        visit = partial(self._visit, file, re.sub(r"\d+", "*", shown_name))
        for block in file.masked(self._placeholder):
            file.visited(self._treatment.treated(file, block), visit)

    def result(self) -> Remains:
        by_heading: dict[_Heading, list[RemainingValue]] = {}
        for entry in sorted(self._entries.values(), key=lambda entry: -entry.score):
            by_heading.setdefault(entry.heading, []).append(entry.frozen())
        fields = [RemainingField(name, tuple(values), can_drop) for (name, can_drop), values in by_heading.items()]
        return Remains(tuple(fields), self._treatment.notices(), tuple(self._unread))

    def _placeholder(self, hit: Hit) -> str:
        placeholder = self._auditor.placeholders.text(hit)
        self._masked_values.setdefault(placeholder, hit.value)
        return placeholder

    def _visit(self, file: FieldFile, label: str, field: Field, leaf: Leaf) -> None:
        form = field.form_of(leaf)
        if leaf.sort is Sort.FLAG or form in _NOT_LISTED or says_nothing(leaf.text):
            return
        if form is Form.WORD and file.role is not FileRole.RECORDS:
            return
        for piece in self._pieces_of(readable(leaf.text) if form is Form.BASE64 else leaf.text):
            if not file.role.is_derived:
                self._add(_heading(label, field, leaf), piece, file.name, bias=_UNLIKELY if form is Form.WORD else 0)
            elif self._adds_a_word(piece):
                self._add(_Heading(label, can_drop=False), piece, file.name, bias=_UNLIKELY)

    def _adds_a_word(self, text: str) -> bool:
        return not self._words_of(text) <= self._words

    def _add(self, heading: _Heading, text: str, file: str, *, bias: int) -> None:
        entry = self._by_text.get(text)
        if entry is None:
            entry = self._by_text[text] = self._entry_for(heading, text, bias)
            entry.literals[SCRUBBED.sub(lambda found: self._masked_values.get(found[0], found[0]), text)] = None
            self._words |= words_of(text)
        entry.times_by_file[file] += 1

    def _entry_for(self, heading: _Heading, text: str, bias: int) -> _Entry:
        """Bare numbers and ids are alike only under one key."""
        likeness = (folded(text), "" if words_of(text) else heading.name.rpartition(".")[2])
        if likeness not in self._entries:
            self._entries[likeness] = _Entry(heading, text, suspicion(heading.name, text) + bias)
        return self._entries[likeness]


def _heading(file_label: str, field: Field, leaf: Leaf) -> _Heading:
    if leaf.sort is Sort.KEY:
        return _Heading(f"{field.name or file_label} (keys)", can_drop=False)
    if not field.name:
        return _Heading(file_label, can_drop=False)
    return _Heading(field.name, can_drop=True)


def _is_text(source: Source, name: str) -> bool:
    try:
        return unreadable_because(source, name) is None
    except UnreadableError:
        return False
