"""Writing an invented session in Crumbtrail's format, for the demo, the tests and the benchmark."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence

import zstandard

from trailview.formats.crumbtrail.facts import describe
from trailview.formats.crumbtrail.names import COLD, LOG, MANIFEST, META, SEARCH
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict

_MANIFEST_CAP = 20


class Recorder:
    """Collects events in arrival order, with a clock that the caller moves."""

    def __init__(self, meta: Payload, seed: int = 0) -> None:
        self.meta, self.t = meta, meta["start"]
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
        sig = f"{random.Random(id_).getrandbits(28):07x}"
        return {
            "tag": tag,
            "id": id_,
            **({"name": id_} if text is None else {"txt": text}),
            "sig": sig,
            "path": f"{tag.lower()}[id={id_}]",
        }

    def click(self, id_: str, text: str, after: float = 900) -> Payload:
        return self.emit(
            "clk",
            {"el": self.element("BUTTON", id_, text), "pos": [self.dice.randrange(900), self.dice.randrange(600)]},
            after,
        )

    def type(self, id_: str, text: str) -> None:
        """Like the real recorder, this masks a value only once it has a space in it."""
        element = self.element("INPUT", id_)
        for length in range(1, len(text) + 1):
            self.emit(
                "key",
                {"key": "*", "code": "Letter", "dir": "dn", "el": {"tag": "INPUT", "id": id_}},
                self.dice.randrange(60, 160),
            )
            value = text[:length]
            masked = "".join(character if character == " " else "*" for character in value)
            shown: Payload = {"val": value}
            if " " in value:
                record = {"fields": [{"path": "val", "reason": "free_text_value", "action": "redacted"}]}
                shown = {"val": masked, "redaction": {"policy": "crumbtrail.browser-redaction.v1", **record}}
            self.emit("inp", {"el": element, "ev": "input", "trusted": True, **shown}, 2)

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
        """A request from the browser through the backend and back. Returns its events."""
        self._requests += 1
        first, ids = len(self.events), {"id": self._requests, "requestId": self.hex(32)}
        served = {"requestId": ids["requestId"], "method": method, "url": url}
        sent = {
            "hdrs": {"accept": "application/json", "x-crumbtrail-request-id": "[REDACTED]"},
            **({} if body is None else {"body": jsonio.dumps(body)}),
        }
        began = self.emit("net.req", {**ids, "method": method, "url": url, **sent}, after)["t"]
        self.emit("backend.req.start", served, 4)
        for kind, payload in backend:
            self.emit(
                kind,
                (served if kind.startswith("backend.") else {"requestId": ids["requestId"]}) | payload,
                self.dice.randrange(8, 30),
            )
        self.emit("backend.req.end", served | {"statusCode": status, "durationMs": self.t - began}, 4)
        received = {
            "hdrs": {"content-type": "application/json; charset=utf-8"},
            "body": jsonio.dumps({} if answer is None else answer),
        }
        self.emit("net.res", {**ids, "st": status, "dur": self.t + 3 - began, **received}, 3)
        events = self.events[first:]
        # The backend's events reach the server ahead of the browser's.
        self.events[first:] = sorted(events, key=lambda event: event["k"].startswith("net."))
        return events

    def rank(self, event: Payload, detector: str, title: str, severity: str, **anchor: Json) -> None:
        t, link = event["t"], as_dict(event["d"]).get("requestId")
        self.candidates.append(
            {
                "schemaVersion": 1,
                "id": f"cand_{len(self.candidates) + 1:04}",
                "detector": detector,
                "title": title,
                "severity": severity,
                "score": {"high": 90, "medium": 58}.get(severity, 30),
                "confidence": "high",
                "anchor": {
                    "t": t,
                    "offsetMs": t - self.meta["start"],
                    **({"requestId": link} if link else {}),
                    **anchor,
                },
                "evidenceWindow": {"start": t - 15_000, "end": t + 45_000, "windowId": "win_0001"},
            }
        )

    def live_files(self) -> dict[str, bytes]:
        return {META: _document(self.meta), LOG: _lines(self.events)}

    def files(self) -> dict[str, bytes]:
        """The session as finalized."""
        log, (stream, signatures), index = _lines(self.events), self._cold(), self._index()
        files = {
            META: _document(self.meta | {"end": index["end"], "processed": True}),
            LOG: log,
            COLD: zstandard.compress(stream),
            "signatures.json": _document({"schemaVersion": 1, "entries": signatures}),
            "index.json": jsonio.dumps(index).encode(),
            "candidates.jsonl": _lines(self.candidates),
            "CANDIDATES.md": "".join(
                ["# Candidates\n\n", *(f"- {row['id']}: {row['title']}\n" for row in self.candidates)]
            ).encode("utf-8", "replace"),
            SEARCH: _lines(self._search_rows()),
        }

        def listed(*names: str) -> list[Payload]:
            return [{"path": name, "exists": True, "bytes": len(files[name])} for name in names]

        sizes = {"sourceRawBytes": len(log), "coldRawBytes": len(stream), "compressedBytes": len(files[COLD])}
        failed = [
            {"t": entry["t"], "method": entry["m"], "url": entry["url"], "status": entry["st"]}
            for entry in index["failedReqs"]
        ]
        manifest = {
            "schemaVersion": 1,
            "kind": "crumbtrail.session-manifest",
            "session": {
                "id": index["id"],
                "app": self.meta.get("app"),
                "startMs": index["start"],
                "endMs": index["end"],
                "durationMs": index["dur"],
                "eventCount": index["evts"],
            },
            "hot": {"artifacts": listed("index.json", "candidates.jsonl", "CANDIDATES.md", SEARCH)},
            "cold": {"artifacts": listed(COLD, "signatures.json"), "compression": sizes},
            "timeline": {
                "eventCounts": index["stats"],
                "errorMarkers": index["errs"][:_MANIFEST_CAP],
                "failedRequests": failed[:_MANIFEST_CAP],
            },
            "candidates": [
                {key: value for key, value in row.items() if key != "title"} for row in self.candidates[:_MANIFEST_CAP]
            ],
            "accessPattern": ["Start with manifest.json.", "Go on to candidates.jsonl.", f"Open {COLD} last."],
        }
        return files | {MANIFEST: _document(manifest)}

    def _cold(self) -> tuple[bytes, list[Payload]]:
        """The stream with its elements moved out, and the signatures that they became."""
        entries: dict[str, Payload] = {}
        stream = []
        for event in self.events:
            element = as_dict(as_dict(event["d"]).get("el"))
            if "sig" in element:
                own = {key: element[key] for key in ("sig", "path", "tag")}
                about = {
                    "desc": {key: value for key, value in element.items() if key not in own},
                    "firstSeen": event["t"],
                    "firstEventKind": event["k"],
                }
                entry = entries.setdefault(element["sig"], {"id": len(entries) + 1, **own, **about})
                event = event | {"d": event["d"] | {"el": {"sigRef": entry["id"]}}}
            stream.append(event)
        return _lines(stream), list(entries.values())

    def _index(self) -> Payload:
        lists: dict[str, list[Payload]] = {"errs": [], "failedReqs": [], "consoleErrors": [], "navs": []}
        requests: dict[Json, Payload] = {}
        for event in self.events:
            t, kind, d = event["t"], event["k"], as_dict(event["d"])
            if kind == "net.req":
                requests[d.get("id")] = d
            elif kind == "net.res" and d.get("st", 0) >= 400:
                request = requests.get(d.get("id"), {})
                lists["failedReqs"].append(
                    {"t": t, "m": request.get("method"), "url": request.get("url"), "st": d["st"]}
                )
            elif kind in ("err", "rej"):
                lists["errs"].append({"t": t, "msg": d.get("msg")})
            elif kind == "con" and d.get("lv") == "err":
                lists["consoleErrors"].append({"t": t, "lv": "err", "msg": " ".join(d.get("args", ()))})
            elif kind == "nav":
                lists["navs"].append({"t": t, "to": d.get("to")})
        start, end = (self.events[at]["t"] if self.events else self.t for at in (0, -1))
        stats = Counter(event["k"] for event in self.events)
        return {
            "id": self.meta["id"],
            "start": start,
            "end": end,
            "dur": end - start,
            "evts": len(self.events),
            **lists,
            "stats": dict(stats),
            "causalGraph": {"nodes": [], "edges": []},
        }

    def _search_rows(self) -> list[Payload]:
        rows = [
            {
                "schemaVersion": 1,
                "type": "candidate",
                "candidateId": row["id"],
                "t": row["anchor"]["t"],
                "text": f"{row['title']} {row['anchor'].get('message', '')}".strip(),
            }
            for row in self.candidates
        ]
        for event in self.events:
            d = as_dict(event["d"])
            told = {
                "inp": "input changed; raw value omitted",
                "db.diff": f"{d.get('op')} on {d.get('table')}",
                "net.res": f"response status {d.get('st')}",
            }
            text = told.get(event["k"]) or describe(event["k"], event["d"], {}).sentence[:500]
            rows.append(
                {
                    "schemaVersion": 1,
                    "type": "event",
                    "k": event["k"],
                    "t": event["t"],
                    "candidateIds": [],
                    "text": text,
                }
            )
        return rows


def _document(value: Json) -> bytes:
    return jsonio.dumps(value, indent=True).encode() + b"\n"


def _lines(rows: Sequence[Payload]) -> bytes:
    return "".join(f"{jsonio.dumps(row)}\n" for row in rows).encode()
