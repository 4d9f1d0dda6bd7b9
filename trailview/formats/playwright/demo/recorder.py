"""Writing a trace as today's Playwright Test does, for the demo and for tests."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from trailview.formats.exchanges.members import holders_in
from trailview.formats.exchanges.writing import NO_MESSAGE, Message, entry
from trailview.formats.playwright.names import KNOWN_VERSIONS, RESOURCES, RUNNER_TRACE, SOURCES
from trailview.model.json import Json
from trailview.text import jsonio

ORIGIN = "https://shop.example"
PAGE_ID = "page@5d1c0a7e"
FRAME_ID = "frame@9b42e6f1"
_STARTED = 1_773_480_900_000
_VIEWPORT = {"width": 640, "height": 400}
_SUFFIXES = {"application/json": "json", "text/html": "html"}


class Recorder:
    """`now` is the monotonic clock, which each call moves on."""

    def __init__(self, title: str, file: str, source: str) -> None:
        self.now = 1000.0
        self.files = {f"{SOURCES}{_sha1(file)}.ts": source.encode()}
        self.steps: list[Json] = [self._header("testRunner", browserName="", options={})]
        options = {"baseURL": ORIGIN, "viewport": _VIEWPORT}
        self.records: list[Json] = [self._header("library", browserName="chromium", options=options, title=title)]
        self.network: list[Json] = []
        self._file = file
        self._open_steps: list[str] = []
        self._errors: dict[str, str] = {}
        self._count = 0

    def _header(self, origin: str, **more: Json) -> Json:
        return {
            "version": KNOWN_VERSIONS[-1],
            "type": "context-options",
            "origin": origin,
            "playwrightVersion": "1.66.1",
            "platform": "linux",
            "wallTime": _STARTED + self.now,
            "monotonicTime": self.now,
            "sdkLanguage": "javascript",
            **more,
        }

    def wait(self, milliseconds: float) -> None:
        self.now += milliseconds

    @contextmanager
    def step(self, method: str, title: str, line: int | None = None, **more: Json) -> Iterator[str]:
        """One of the runner's: a `hook`, `fixture`, `test.step`, `expect` or `pw:api`. It gives its id."""
        self._count += 1
        call_id = f"call@{self._count}"
        before = {"type": "before", "callId": call_id, "startTime": self.now, "class": "Test", "method": method}
        if self._open_steps:
            before["parentId"] = self._open_steps[-1]
        self.steps.append({**before, "title": title, "params": {}, "stack": self._stack(line), **more})
        self._open_steps.append(call_id)
        self.wait(2)
        yield call_id
        self.wait(2)
        self._open_steps.pop()
        after = {"type": "after", "callId": call_id, "endTime": self.now}
        if call_id in self._errors:
            after["error"] = {"name": "", "message": self._errors[call_id]}
        self.steps.append(after)

    @contextmanager
    def call(self, method: str, title: str, line: int, params: Mapping[str, Json]) -> Iterator[str]:
        """A call to the page, which both the runner and the browser's context record."""
        with self.step("expect" if method == "expect" else "pw:api", title, line) as call_id:
            before = {"type": "before", "callId": call_id, "startTime": self.now, "class": "Frame", "method": method}
            self.records.append({**before, "params": dict(params), "pageId": PAGE_ID})
            self.wait(20)
            yield call_id
            self.wait(20)
            self.records.append({"type": "after", "callId": call_id, "endTime": self.now})

    def log(self, message: str) -> None:
        self.records.append({"type": "log", "callId": self._open_steps[-1], "time": self.now, "message": message})

    def throw(self, message: str) -> None:
        """The innermost open step ends with this error. Unless `fail` follows, the test has caught it."""
        self._errors[self._open_steps[-1]] = message

    def fail(self, message: str, line: int | None = None) -> None:
        self.steps.append({"type": "error", "message": message, "stack": self._stack(line)})

    def _stack(self, line: int | None) -> list[Json]:
        return [] if line is None else [{"file": self._file, "line": line, "column": 3}]

    def console(self, level: str, text: str, path: str, line: int = 0) -> None:
        location = {"url": ORIGIN + path, "lineNumber": line, "columnNumber": 0}
        message = {"type": "console", "messageType": level, "text": text, "args": [], "location": location}
        self.records.append({**message, "time": self.now, "pageId": PAGE_ID})

    def event(self, method: str, params: Json) -> None:
        event = {"type": "event", "time": self.now, "class": "BrowserContext", "method": method}
        self.records.append({**event, "params": params, "pageId": PAGE_ID})

    def page_error(self, name: str, message: str, place: str) -> None:
        stack = f"{name}: {message}\n    at {place}"
        self.event("pageError", {"error": {"error": {"name": name, "message": message, "stack": stack}}})

    def exchange(self, call: str, status: int, answer: Message, sent: Message = NO_MESSAGE) -> None:
        """`call` is a method and a path."""
        method, path = call.split()
        made = entry(_STARTED + self.now, f"{method} {ORIGIN}{path}", status, answer, sent)
        for holder in filter(None, holders_in(made)):
            self._move_to_a_file(holder)
        made |= {"pageref": PAGE_ID, "_frameref": FRAME_ID, "_monotonicTime": self.now}
        self.network.append({"type": "resource-snapshot", "snapshot": made})
        self.wait(made["time"])

    def _move_to_a_file(self, holder: Json) -> None:
        text = holder.pop("text")
        holder["_file"] = f"{RESOURCES}{_sha1(text)}.{_SUFFIXES[holder['mimeType']]}"
        self.files[holder["_file"]] = text.encode()

    def snapshot(self, phase: str, path: str, *body: Json) -> None:
        """Each node is a text, or a list of a tag, its attributes and its children."""
        self.wait(2)
        place = {"callId": self._open_steps[-1], "phase": phase, "pageId": PAGE_ID, "frameId": FRAME_ID}
        page = {"frameUrl": ORIGIN + path, "html": ["HTML", {}, ["BODY", {}, *body]], "viewport": _VIEWPORT}
        taken = {"timestamp": self.now, "resourceOverrides": [], "isMainFrame": True}
        self.records.append({"type": "frame-snapshot", "snapshot": {**place, **page, **taken}})

    def members(self) -> dict[str, bytes]:
        return {
            RUNNER_TRACE: _lines(self.steps),
            "0-trace.trace": _lines(self.records),
            "0-trace.network": _lines(self.network),
            **self.files,
        }


def _sha1(text: str) -> str:
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()


def _lines(records: Sequence[Json]) -> bytes:
    return "".join(jsonio.dumps(record) + "\n" for record in records).encode()
