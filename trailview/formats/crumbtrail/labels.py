"""Which app and release a session is of. Most apps tell the recorder neither in so many words."""

from __future__ import annotations

import re

from trailview.files.lines import head_of
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.text import jsonio
from trailview.text.jsonio import as_text
from trailview.text.words import one_line

_NO_APP = "unknown-app"  # The server's word for it.
_HEAD_BYTES = 512 * 1024  # The `env` event is among the first, but the rows of 200 candidates may come before its own.
_SHORT_HEAD_BYTES = 32 * 1024
_KEY = b"appBuild"
_VALUE = re.compile(rb'\\?"\s*:\s*(?:\\?"((?:[^"\\]|\\+[^"\\]){1,200})\\?"|([0-9.]{1,40})\s*[,}])')
_OF_AN_ENV_EVENT = re.compile(rb'"k"\s*:\s*"env"')


def app_of(meta: Payload, session: Payload) -> str:
    """`session` is that part of the manifest."""
    for name in (words(meta, "app"), words(meta, "service"), words(session, "app")):
        if name and name != _NO_APP:
            return name
    return words(meta, "app") or words(session, "app")


def release_of(files: SessionFiles) -> str:
    return words(files.meta, "release") or _app_build(files)


def _app_build(files: SessionFiles) -> str:
    """From the search rows, so that the stream stays shut wherever there are some."""
    choices = [names.SEARCH] if files.source.size(names.SEARCH) else files.stream_names()
    if not choices:
        return ""
    head = head_of(files.source, choices[0], _SHORT_HEAD_BYTES)
    if len(head) >= _SHORT_HEAD_BYTES and not _build_in(head):
        head = head_of(files.source, choices[0], _HEAD_BYTES)
    return _build_in(head)


def _build_in(lines: bytes) -> str:
    """A search row holds the event's JSON inside a string, and cut short, so it cannot be parsed."""
    at = lines.find(_KEY)
    while at >= 0:
        value = _VALUE.match(lines, at + len(_KEY))
        line_start = lines.rfind(b"\n", 0, at) + 1
        if value and _OF_AN_ENV_EVENT.search(lines, line_start, at):
            return _unescaped(value[1] or value[2])
        at = lines.find(_KEY, at + 1)
    return ""


def _unescaped(value: bytes) -> str:
    singly_escaped = re.sub(rb"\\+", rb"\\", value)
    try:
        return one_line(as_text(jsonio.loads(b'"' + singly_escaped + b'"')))
    except ValueError:
        return one_line(value.decode("utf-8", "replace"))
