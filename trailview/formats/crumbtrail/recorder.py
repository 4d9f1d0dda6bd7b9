"""Recording an invented session as Crumbtrail's SDKs would, for the demo, the tests and the benchmark."""

from __future__ import annotations

import random
from collections.abc import Sequence

from trailview.formats.crumbtrail import finalizer
from trailview.formats.crumbtrail.replay_recorder import ReplayRecorder
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict

_SCORES = {"high": 90, "medium": 58, "low": 30}
_MASKED_AS_FREE_TEXT = {
    "policy": "crumbtrail.browser-redaction.v1",
    "fields": [{"path": "val", "reason": "free_text_value", "action": "redacted"}],
}


class Recorder:
    """Collects events in arrival order. Each `after` is the milliseconds since the event before."""

    def __init__(self, meta: Payload, seed: int = 0) -> None:
        self.meta = meta
        self.t = meta["start"]
        self.dice = random.Random(seed)
        self.events: list[Payload] = []
        self.candidates: list[Payload] = []
        self._requests = 0

    def emit(self, kind: str, payload: Json, after: float = 0) -> Payload:
        self.t += after
        self.events.append({"t": self.t, "k": kind, "d": payload})
        return self.events[-1]

    def hex(self, length: int) -> str:
        return self.dice.randbytes(length // 2).hex()

    def element(self, tag: str, id_: str, text: str | None = None) -> Payload:
        naming = {"name": id_} if text is None else {"txt": text}
        signature = f"{random.Random(id_).getrandbits(28):07x}"
        return {"tag": tag, "id": id_, **naming, "sig": signature, "path": f"{tag.lower()}[id={id_}]"}

    def click(self, id_: str, text: str, after: float = 900) -> Payload:
        position = [self.dice.randrange(900), self.dice.randrange(600)]
        return self.emit("clk", {"el": self.element("BUTTON", id_, text), "pos": position}, after)

    def type(self, id_: str, text: str) -> None:
        for length in range(1, len(text) + 1):
            self._press_key(id_, value=text[:length])

    def _press_key(self, id_: str, value: str) -> None:
        press = {"key": "*", "code": "Letter", "dir": "dn", "el": {"tag": "INPUT", "id": id_}}
        self.emit("key", press, self.dice.randrange(60, 160))
        self.emit("inp", {"el": self.element("INPUT", id_), "ev": "input", "trusted": True, **_as_recorded(value)}, 2)

    def log(self, level: str, *arguments: Json, after: float = 3) -> Payload:
        return self.emit("con", {"lv": level, "args": [jsonio.dumps(argument) for argument in arguments]}, after)

    def request(
        self,
        method: str,
        url: str,
        status: int = 200,
        *,
        body: Json = None,
        answer: Json = None,
        backend: Sequence[tuple[str, Payload]] = (),
        after: float = 2,
    ) -> list[Payload]:
        """A request from the browser through the backend and back. Returns its events in time order."""
        self._requests += 1
        first = len(self.events)
        request_id = self.hex(32)
        ids = {"id": self._requests, "requestId": request_id}
        sent: Payload = {"hdrs": {"accept": "application/json", "x-crumbtrail-request-id": "[REDACTED]"}}
        if body is not None:
            sent["body"] = jsonio.dumps(body)
        received = {
            "hdrs": {"content-type": "application/json; charset=utf-8"},
            "body": jsonio.dumps({} if answer is None else answer),
        }

        began = self.emit("net.req", {**ids, "method": method, "url": url, **sent}, after)["t"]
        self._serve({"requestId": request_id, "method": method, "url": url}, status, backend, began)
        self.emit("net.res", {**ids, "st": status, "dur": self.t + 3 - began, **received}, 3)

        events = self.events[first:]
        # The backend's events reach the server ahead of the browser's.
        self.events[first:] = sorted(events, key=lambda event: event["k"].startswith("net."))
        return events

    def _serve(self, request: Payload, status: int, work: Sequence[tuple[str, Payload]], began: float) -> None:
        self.emit("backend.req.start", request, 4)
        for kind, payload in work:
            known = request if kind.startswith("backend.") else {"requestId": request["requestId"]}
            self.emit(kind, known | payload, self.dice.randrange(8, 30))
        self.emit("backend.req.end", request | {"statusCode": status, "durationMs": self.t - began}, 4)

    def rank(self, event: Payload, detector: str, title: str, severity: str, **about: Json) -> None:
        """Add the next candidate, anchored on `event`."""
        t = event["t"]
        anchor = {"t": t, "offsetMs": t - self.meta["start"]}
        if request_id := as_dict(event["d"]).get("requestId"):
            anchor["requestId"] = request_id
        self.candidates.append(
            {
                "schemaVersion": 1,
                "id": f"cand_{len(self.candidates) + 1:04}",
                "detector": detector,
                "title": title,
                "severity": severity,
                "score": _SCORES.get(severity, _SCORES["low"]),
                "confidence": "high",
                "anchor": anchor | about,
                "evidenceWindow": {"start": t - 15_000, "end": t + 45_000, "windowId": "win_0001"},
            }
        )

    def live_files(self) -> dict[str, bytes]:
        return finalizer.live_files(self.meta, self.events)

    def files(self) -> dict[str, bytes]:
        """The session as finalized."""
        return finalizer.finalized_files(self.meta, self.events, self.candidates)


class PageRecorder(Recorder):
    """Also keeps a replay of `page`, which gets the clicks and the typing. Change the page through it."""

    def __init__(self, meta: Payload, html: str, width: int = 1200) -> None:
        super().__init__(meta)
        self.page = ReplayRecorder(meta["start"], html, width, session_id=meta["id"])

    def click(self, id_: str, text: str, after: float = 900) -> Payload:
        event = super().click(id_, text, after)
        self.page.click(self.t, id_)
        return event

    def _press_key(self, id_: str, value: str) -> None:
        super()._press_key(id_, value)
        self.page.type(self.t, id_, value)

    def live_files(self) -> dict[str, bytes]:
        return super().live_files() | self.page.files()

    def files(self) -> dict[str, bytes]:
        return super().files() | self.page.files()


def _as_recorded(value: str) -> Payload:
    """Like the real recorder, this masks a value only once it has a space in it."""
    if " " not in value:
        return {"val": value}
    masked = "".join(character if character == " " else "*" for character in value)
    return {"val": masked, "redaction": _MASKED_AS_FREE_TEXT}
