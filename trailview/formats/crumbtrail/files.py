"""The files of a session: recognising them, reading each once, and telling which stream is the newer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from trailview.files.lines import TextFile, head_of, read_object, read_records
from trailview.files.source import Folder, Source
from trailview.formats.crumbtrail import hot
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.model.notices import NoticeKind
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_text

COLD, LOG, META, MANIFEST, SEARCH = "events.ndjson.zst", "events.ndjson", "meta.json", "manifest.json", "search.jsonl"
CANDIDATES, _SIGNATURES, TRUNCATED = "candidates.jsonl", "signatures.json", "capture-truncated.json"
_STREAMS = (COLD, LOG, "events.ndjson.gz")
_DERIVED = (MANIFEST, hot.INDEX, CANDIDATES, SEARCH)
HOT = (META, *_DERIVED, "timeline.md", "CANDIDATES.md", "llm.md", "llm.json", "bundle.json")


def is_session(folder: Source, files: Sequence[str], surely: bool) -> bool:
    has_stream = any(name in files for name in _STREAMS)
    companions = sum(name in files for name in (META, _SIGNATURES, *_DERIVED))
    if has_stream:
        return companions > 0 or not surely
    if companions >= 2 and (CANDIDATES in files or SEARCH in files):
        return True
    if MANIFEST in files and folder.has(MANIFEST) and b"crumbtrail.session-manifest" in head_of(folder, MANIFEST):
        return True
    if META not in files or not folder.has(META):
        return False
    meta = head_of(folder, META)  # A session in which nothing has happened yet.
    return (b'"id"' in meta and bool(re.search(rb'"start"\s*:\s*\d{13}', meta))) or folder.name.startswith("ses_")


def is_stream(name: str, head: bytes) -> bool:
    if name in _STREAMS:
        return True
    records = jsonio.loads_lines(head, 200)
    if any(isinstance(record, dict) and {"t", "k"} <= record.keys() and "text" not in record for record in records):
        return True
    return bool(re.match(rb'[\s\[]*\{\s*"t"\s*:\s*[\d.]+\s*,\s*"k"', head))  # A long or pretty-printed first event.


class SessionFiles:
    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def meta(self) -> Payload:
        return read_object(self.source, META) or {}

    @cached_property
    def manifest(self) -> Payload | None:
        return read_object(self.source, MANIFEST)

    @cached_property
    def index(self) -> Payload | None:
        return hot.read_index(self.source)

    @cached_property
    def ranked(self) -> list[Payload]:
        if self.source.has(CANDIDATES):
            return [row for _, row in read_records(self.source, CANDIDATES)]
        listed = as_dicts(as_dict(self.manifest).get("candidates"))
        if listed:
            self.source.notices.add(
                NoticeKind.MISSING,
                f"{CANDIDATES} is missing: the candidates come from the manifest, which has no titles and stops at 20",
            )
        return listed

    @cached_property
    def signatures(self) -> dict[str, Payload]:
        return {
            as_text(entry.get("id")): entry
            for entry in as_dicts(as_dict(read_object(self.source, _SIGNATURES)).get("entries"))
        }

    @property
    def is_finalized(self) -> bool:
        return (
            any(map(self.source.has, (hot.INDEX, MANIFEST, COLD)))
            or self.source.lone_file is not None
            or "end" in self.meta
        )

    @property
    def _finalized_log_size(self) -> float | None:
        return as_number(as_dict(as_dict(as_dict(self.manifest).get("cold")).get("compression")).get("sourceRawBytes"))

    def is_stale(self) -> bool:
        """Whether the server went on appending to the plain log after it finalized the session."""
        size, finalized = self.source.size(LOG), self._finalized_log_size
        if size is None or finalized is None or size <= finalized:
            return False
        with self.source.open(LOG) as log:
            if log.seekable() and finalized >= 1 and log.seek(int(finalized) - 1) >= 0 and log.read(2) == b"\n{":
                return True
        # Otherwise the log was converted, say to CRLF, which makes it larger without adding an event.
        stated = self.stated_count
        return stated is None or self._count_lines(LOG) > stated

    @property
    def stated_count(self) -> float | None:
        return as_number(as_dict(as_dict(self.manifest).get("session")).get("eventCount"))

    def _count_lines(self, name: str) -> int:
        return sum(
            len(re.findall(rb"(?m)^[ \t]*\S", chunk.data)) for chunk in TextFile(self.source, name).record_chunks()
        )

    def log_has_more(self) -> bool:
        """Like `is_stale`, but reads both streams where no manifest tells."""
        if self._finalized_log_size is None and self.source.has(COLD) and self.source.has(LOG):
            return self._count_lines(LOG) > self._count_lines(COLD)
        return self.is_stale()

    def signature(self, ref: str) -> Payload | None:
        return next((entry for id_, entry in self.signatures.items() if ref in (entry.get("sig"), id_)), None)

    def stream_names(self) -> list[str]:
        return [self.source.lone_file] if self.source.lone_file else list(filter(self.source.has, _STREAMS))

    def moved_to(self) -> Source | None:
        if not isinstance(self.source, Folder):
            return None
        session = words(self.meta, "id") or self.source.name
        old = self.source.path.absolute()
        root = old.parent.parent if old.parent.name == ".sessions" else old.parent
        for days in (root, *root.glob("*/*/*/")):
            for name in dict.fromkeys((session, old.name)):
                folder = Folder(days / Path(name).name, self.source.limits)
                if folder.has(META) and words(as_dict(read_object(folder, META)), "id") == session:
                    return folder
        return None
