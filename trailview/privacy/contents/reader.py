"""Telling what sort of file this is, and so how to read it."""

from __future__ import annotations

import re

from trailview.files.lines import TextFile, head_of
from trailview.files.source import Source, is_litter
from trailview.model.privacy import Build, PrivacyHints, Sense
from trailview.privacy.contents.clean_lines import CleanLines
from trailview.privacy.contents.documents import Code, JsonDocument, MacMetadata
from trailview.privacy.contents.file_names import (
    is_named_as_json,
    is_named_as_json_lines,
    is_named_as_media,
    is_named_as_table,
)
from trailview.privacy.contents.lines import JsonLines, TextLines
from trailview.privacy.contents.lookahead import HelperPlan
from trailview.privacy.contents.pieces import Contents, as_text
from trailview.privacy.contents.records import LongDocument, RecordLines
from trailview.privacy.contents.shortcuts import Care, Shortcuts
from trailview.privacy.contents.tables import Table
from trailview.privacy.decoding.media import media_of
from trailview.privacy.matching.known import KnownValues
from trailview.privacy.scanner import Scanner

_PRETTY_PRINTED = re.compile(rb"[{\[]\s*\n")
_EVENT = re.compile(rb'\{"ts?"')
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\udc80-\udcff]")
_BYTES_PER_ODD_ONE = 10
_SENSES = {Build.PUBLIC_CODE: Sense.PUBLIC_CODE, Build.OWN_CODE: Sense.QUOTED_TOKENS}


class ContentReader:
    """Reads the files of one bundle with one scanner, and remembers clean lines from file to file."""

    def __init__(
        self,
        scanner: Scanner,
        hints: PrivacyHints,
        own_id: str | None,
        *,
        care: Care,
        unsparing: Scanner | None,
        helper_plan: HelperPlan | None,
    ) -> None:
        self.scanner = scanner
        self._hints = hints
        self._care = care
        self._helper_plan = helper_plan
        # Apart, since only in JSON are the format's keys sure to be keys.
        clean_json = CleanLines(scanner.detectors, hints.kept_keys, own_id, scanner.known.values)
        clean_text = CleanLines(scanner.detectors, (), own_id, scanner.known.values)
        self._in_json = Shortcuts(clean_json, care, scanner, unsparing)
        self._in_text = Shortcuts(clean_text, Care.USUAL if care is Care.USUAL else Care.EVERY_LINE, scanner, unsparing)

    def contents_of(self, file: TextFile) -> Contents:
        head = head_of(file.source, file.name).lstrip()
        if is_litter(file.name):
            return MacMetadata(file, self.scanner, self._hints)
        if contents := self._as_the_format_says(file):
            return contents
        if _PRETTY_PRINTED.match(head):
            return JsonDocument(file, self.scanner, self._hints)
        is_lone_stream = file.source.lone_file is not None and _EVENT.match(head)
        if is_named_as_json(file.name) and not is_lone_stream:
            return JsonDocument(file, self.scanner, self._hints)
        if is_named_as_table(file.name):
            return Table(file, self.scanner, self._hints)
        if is_named_as_json_lines(file.name) or is_lone_stream:
            return JsonLines(file, self.scanner, self._hints, self._in_json, self._helper_plan)
        return TextLines(file, self.scanner, self._hints, self._in_text, self._helper_plan)

    def _as_the_format_says(self, file: TextFile) -> Contents | None:
        build = self._hints.builds.get(file.name)
        if build is Build.LONG_DOCUMENT and self._hints.long_list is not None:
            return LongDocument(file, self.scanner, self._hints, self._hints.long_list)
        if build is Build.JSON_LINES:
            return RecordLines(file, self.scanner, self._hints)
        return Code(file, self.scanner, self._hints, _SENSES[build]) if build in _SENSES else None

    def may_have_missed(self, known: KnownValues) -> bool:
        """Whether reading everything again, knowing these values, could give anything new."""
        if self._care is Care.EVERY_LINE:
            return True
        if any("\\" in each.value for each in known.values):  # Text with escapes is kept only as decoded.
            return True
        return (
            self._in_json.clean.may_have_passed_over(known.values)
            or self._in_text.clean.may_have_passed_over(known.values)
            or self.scanner.history.may_hold_more(known)
        )


def unreadable_because(source: Source, name: str) -> str | None:
    """Why a file cannot be read as text. Raises UnreadableError for one that cannot be opened."""
    source.open(name).close()
    head = head_of(source, name)
    if is_litter(name):
        return None
    if media := media_of(head):
        return f"{media.value}, which no text rule can check"
    if _is_binary(name, head):
        return "binary data in an unknown format"
    if head and is_named_as_media(name):
        return "named as media, which no text rule can check"
    return None


def _is_binary(name: str, head: bytes) -> bool:
    if is_named_as_json_lines(name) and b'{"' in head:  # A damaged stream is still read.
        return False
    return len(_NOT_TEXT.findall(as_text(head))) > len(head) // _BYTES_PER_ODD_ONE
