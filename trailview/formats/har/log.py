"""One pass over a HAR: its entries one by one, and what stands around them."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.files.lines import TextFile
from trailview.files.lines.long_document import Section, parts_of
from trailview.files.source import Source
from trailview.formats.exchanges.entries import Object, is_entry
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, no_progress
from trailview.model.structure import LongList
from trailview.text import jsonio
from trailview.text.json_size import has_more_values
from trailview.text.jsonio import as_dict
from trailview.text.words import counted

ENTRIES = LongList(("log", "entries"), is_entry)
_CLOSING = "]}}"


class Log:
    def __init__(self, source: Source, name: str, progress: Progress = no_progress) -> None:
        self._file = TextFile(source, name, progress)
        self._most_values = source.limits.json_values
        self._head = ""
        self._tail = _CLOSING

    def entries(self) -> Iterator[tuple[int, Object]]:
        """Each with its position in the list. Damage gives a notice, once the pass is over."""
        position = 0
        skipped = 0
        for section, text, value in parts_of(self._file, ENTRIES):
            if section is Section.HEAD:
                self._head = text
            elif section is Section.TAIL:
                self._tail = text
            elif self._is_too_wide(text):
                self._note(f"entry {position + 1} skipped: {jsonio.TooManyValuesError(self._most_values)}")
            elif is_entry(value):
                yield position, value
            else:
                skipped += 1
            if section is Section.ELEMENT:
                position += 1
        self._report(skipped)

    def _is_too_wide(self, text: str) -> bool:
        return len(text) > self._most_values and has_more_values(text.encode("utf-8", "replace"), self._most_values)

    def envelope(self) -> Object:
        """The log without its entries, as far as it has been read."""
        return self._parsed(self._tail) or self._parsed(_CLOSING)

    def _parsed(self, tail: str) -> Object:
        data = (self._head + tail).encode("utf-8", "surrogateescape")
        return as_dict(as_dict(jsonio.line_value(data, self._file.source.limits.json_depth)).get("log"))

    def _report(self, skipped: int) -> None:
        if not self._head.endswith("["):
            self._note("its list of entries is missing, or what comes before that is damaged")
        elif not self._tail.strip():
            self._note("cut off; the entries that are whole were read")
        elif not self._parsed(self._tail):
            self._note("not valid JSON around its entries, which were read")
        if skipped:
            self._note(f"{counted(skipped, 'entry', 'entries')} skipped: not a whole request")

    def _note(self, text: str) -> None:
        self._file.source.notices.add(NoticeKind.DAMAGE, text, file=self._file.name)
