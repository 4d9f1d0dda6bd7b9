"""The files of code that a trace holds: the test's own, and those of the app that it stored as answers."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from trailview.formats.exchanges.entries import url_of
from trailview.formats.playwright.names import OLD_SOURCES, SOURCES
from trailview.formats.playwright.trace import Trace
from trailview.model.frames import Frame
from trailview.stacks.paths import language_of
from trailview.text.jsonio import as_dict

_LARGEST = 8 << 20


def hash_of_path(path: str) -> str:
    return hashlib.sha1(path.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()


def member_of_source(trace: Trace, path: str) -> str | None:
    """It is named by the hash of its path."""
    beginnings = tuple(folder + hash_of_path(path) for folder in (SOURCES, OLD_SOURCES))
    return next((name for name in trace.members.names if name.startswith(beginnings)), None)


def texts_of_sources(trace: Trace) -> Iterator[str]:
    for name in sorted(trace.members.names):
        if name.startswith((SOURCES, OLD_SOURCES)) and (data := trace.members.read(name, _LARGEST)):
            yield data.decode("utf-8", "replace")


def source_text(trace: Trace, frame: Frame) -> str | None:
    name = _member_of_answer(trace, frame) if frame.origin.startswith("http") else member_of_source(trace, frame.file)
    data = trace.members.read(name, _LARGEST)
    return None if data is None or trace.members.is_stub(name) else data.decode("utf-8", "replace")


def _member_of_answer(trace: Trace, frame: Frame) -> str | None:
    """A script that stands in a page has the page's address."""
    wanted = (f"{frame.origin}/{frame.file}", frame.file) if language_of(frame.file) or "." not in frame.file else ()
    for context in trace.libraries:
        for _line, entry, _dom in context.entries:
            if url_of(entry).partition("?")[0] in wanted:
                return trace.members.named_by(as_dict(entry.get("response")).get("content"))
    return None
