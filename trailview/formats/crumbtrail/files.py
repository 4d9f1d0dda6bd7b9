"""The files of a session: reading each once, and telling what state the session is in."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path

from trailview.files.lines import TextFile, read_object, read_records
from trailview.files.source import Folder, Source
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.index_file import read_index
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.model.notices import NoticeKind
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_text

_LINE_WITH_TEXT = re.compile(rb"(?m)^[ \t]*\S")


class SessionFiles:
    def __init__(self, source: Source) -> None:
        self.source = source

    # Contents. A file that is missing or broken gives None, or is empty.

    @cached_property
    def meta(self) -> Payload:
        return read_object(self.source, names.META) or {}

    @cached_property
    def manifest(self) -> Payload | None:
        return read_object(self.source, names.MANIFEST)

    def manifest_part(self, *path: str) -> Payload:
        part = as_dict(self.manifest)
        for key in path:
            part = as_dict(part.get(key))
        return part

    @cached_property
    def index(self) -> Payload | None:
        return read_index(self.source)

    @cached_property
    def candidates(self) -> list[Payload]:
        """In the recorder's ranking."""
        if self.source.has(names.CANDIDATES):
            return [row for _line, row in read_records(self.source, names.CANDIDATES)]
        listed = as_dicts(self.manifest_part().get("candidates"))
        if listed:
            self.source.notices.add(
                NoticeKind.MISSING,
                f"{names.CANDIDATES} is missing: the candidates come from the manifest, "
                "which has no titles and stops at 20",
            )
        return listed

    @cached_property
    def signatures(self) -> dict[str, Payload]:
        """By the id with which events refer to them."""
        entries = as_dict(read_object(self.source, names.SIGNATURES)).get("entries")
        return {as_text(entry.get("id")): entry for entry in as_dicts(entries)}

    def signature(self, ref: str) -> Payload | None:
        for id_, entry in self.signatures.items():
            if ref in (entry.get("sig"), id_):
                return entry
        return None

    @property
    def stated_count(self) -> int | None:
        """How many events the session had when it was finalized."""
        count = self.manifest_part("session").get("eventCount")
        return count if type(count) is int else None

    # State

    @property
    def is_finalized(self) -> bool:
        if self.source.lone_file is not None:
            return True
        return any(map(self.source.has, (names.INDEX, names.MANIFEST, names.COLD))) or "end" in self.meta

    def stream_names(self) -> list[str]:
        if self.source.lone_file:
            return [self.source.lone_file]
        return [name for name in names.STREAMS if self.source.has(name)]

    def files_of_words(self) -> list[str]:
        """The search rows repeat the stream and the candidates. The plain log can have grown past its copy."""
        present = self.source.children().files
        streams = self.stream_names() or [names.SEARCH]
        others = [name for name in present if name in (names.CANDIDATES, names.SIGNATURES)]
        chunks = [name for name in present if name.startswith(names.CHUNK_PREFIX)]
        return [name for name in (*streams, *others, *chunks) if name in present]

    @cached_property
    def is_stale(self) -> bool:
        """Whether the manifest shows that the server went on appending to the plain log after finalizing."""
        size = self.source.size(names.LOG)
        finalized_size = self._finalized_log_size
        if size is None or finalized_size is None or size <= finalized_size:
            return False
        if self._event_begins_at(int(finalized_size)):
            return True
        # The log may only have been converted, say to CRLF, which makes it larger without adding an event.
        return self.stated_count is None or self._count_lines(names.LOG) > self.stated_count

    @cached_property
    def log_has_more(self) -> bool:
        """Whether the plain log has events that the compressed stream lacks. Reads both where no manifest tells."""
        if not (self.source.has(names.COLD) and self.source.has(names.LOG)):
            return False
        if self._finalized_log_size is None:
            return self._count_lines(names.LOG) > self._count_lines(names.COLD)
        return self.is_stale

    @property
    def _finalized_log_size(self) -> float | None:
        return as_number(self.manifest_part("cold", "compression").get("sourceRawBytes"))

    def _event_begins_at(self, position: int) -> bool:
        with self.source.open(names.LOG) as log:
            if position < 1 or not log.seekable():
                return False
            log.seek(position - 1)
            return log.read(2) == b"\n{"

    def _count_lines(self, name: str) -> int:
        return sum(len(_LINE_WITH_TEXT.findall(chunk.data)) for chunk in TextFile(self.source, name).record_chunks())

    def moved_to(self) -> Folder | None:
        """Finalizing moves a session from `.sessions/{id}` to `{tenant}/{app}/{day}/{id}`."""
        if not isinstance(self.source, Folder):
            return None
        session_id = words(self.meta, "id") or self.source.name
        old = self.source.path.absolute()
        root = old.parent.parent if old.parent.name == names.LIVE_FOLDER else old.parent
        for day in (root, *root.glob("*/*/*/")):
            for name in (Path(session_id).name, old.name):
                folder = Folder(day / name, self.source.limits)
                if words(as_dict(read_object(folder, names.META)), "id") == session_id:
                    return folder
        return None
