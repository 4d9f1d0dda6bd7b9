"""Writing an invented session's files as Crumbtrail's server would. It shares no wording with the reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import zstandard

from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_text

_MANIFEST_CAP = 20
_LONGEST_ROW = 500
_CANDIDATES_PAGE = "CANDIDATES.md"
_SIGNATURE_KEYS = ("sig", "path", "tag")


def live_files(meta: Payload, events: Sequence[Payload]) -> dict[str, bytes]:
    return {names.META: _document(meta), names.LOG: _lines(events)}


def finalized_files(meta: Payload, events: Sequence[Payload], candidates: Sequence[Payload]) -> dict[str, bytes]:
    index = _index(meta, events)
    signatures: dict[str, Payload] = {}
    stream = _lines([_with_signature(event, signatures) for event in events])
    page = "# Candidates\n\n" + "".join(f"- {row['id']}: {row['title']}\n" for row in candidates)
    files = {
        names.META: _document(meta | {"end": index["end"], "processed": True}),
        names.LOG: _lines(events),
        names.COLD: zstandard.compress(stream),
        names.SIGNATURES: _document({"schemaVersion": 1, "entries": list(signatures.values())}),
        names.INDEX: jsonio.dumps(index).encode(),
        names.CANDIDATES: _lines(candidates),
        _CANDIDATES_PAGE: page.encode("utf-8", "replace"),
        names.SEARCH: _lines([*map(_candidate_row, candidates), *map(_event_row, events)]),
    }
    files[names.MANIFEST] = _document(_manifest(meta, index, candidates, files, len(stream)))
    return files


def _with_signature(event: Payload, signatures: dict[str, Payload]) -> Payload:
    """The event with its element moved out to `signatures`."""
    element = as_dict(as_dict(event["d"]).get("el"))
    if "sig" not in element:
        return event
    if element["sig"] not in signatures:
        signatures[element["sig"]] = {
            "id": len(signatures) + 1,
            **{key: element[key] for key in _SIGNATURE_KEYS},
            "desc": {key: value for key, value in element.items() if key not in _SIGNATURE_KEYS},
            "firstSeen": event["t"],
            "firstEventKind": event["k"],
        }
    return event | {"d": event["d"] | {"el": {"sigRef": signatures[element["sig"]]["id"]}}}


def _index(meta: Payload, events: Sequence[Payload]) -> Payload:
    def of_kind(*kinds: str) -> list[tuple[float, Payload]]:
        return [(event["t"], as_dict(event["d"])) for event in events if event["k"] in kinds]

    start = events[0]["t"] if events else meta["start"]
    end = events[-1]["t"] if events else meta["start"]
    logged_errors = [(t, d) for t, d in of_kind("con") if d.get("lv") == "err"]
    return {
        "id": meta["id"],
        "start": start,
        "end": end,
        "dur": end - start,
        "evts": len(events),
        "errs": [{"t": t, "msg": d.get("msg")} for t, d in of_kind("err", "rej")],
        "failedReqs": _failed_requests(events),
        "consoleErrors": [{"t": t, "lv": "err", "msg": _console_text(d)} for t, d in logged_errors],
        "navs": [{"t": t, "to": d.get("to")} for t, d in of_kind("nav")],
        "stats": dict(Counter(event["k"] for event in events)),
        "causalGraph": {"nodes": [], "edges": []},
    }


def _failed_requests(events: Sequence[Payload]) -> list[Payload]:
    requests: dict[Json, Payload] = {}
    failed = []
    for event in events:
        d = as_dict(event["d"])
        if event["k"] == "net.req":
            requests[d.get("id")] = d
        elif event["k"] == "net.res" and d.get("st", 0) >= 400:
            request = requests.get(d.get("id"), {})
            failed.append({"t": event["t"], "m": request.get("method"), "url": request.get("url"), "st": d["st"]})
    return failed


def _manifest(
    meta: Payload, index: Payload, candidates: Sequence[Payload], files: dict[str, bytes], stream_size: int
) -> Payload:
    def artifacts(*listed: str) -> list[Payload]:
        return [{"path": name, "exists": True, "bytes": len(files[name])} for name in listed]

    failed = [
        {"t": entry["t"], "method": entry["m"], "url": entry["url"], "status": entry["st"]}
        for entry in index["failedReqs"]
    ]
    untitled = [{key: value for key, value in row.items() if key != "title"} for row in candidates]
    return {
        "schemaVersion": 1,
        "kind": "crumbtrail.session-manifest",
        "session": {
            "id": index["id"],
            "app": meta.get("app"),
            "startMs": index["start"],
            "endMs": index["end"],
            "durationMs": index["dur"],
            "eventCount": index["evts"],
        },
        "hot": {"artifacts": artifacts(names.INDEX, names.CANDIDATES, _CANDIDATES_PAGE, names.SEARCH)},
        "cold": {
            "artifacts": artifacts(names.COLD, names.SIGNATURES),
            "compression": {
                "sourceRawBytes": len(files[names.LOG]),
                "coldRawBytes": stream_size,
                "compressedBytes": len(files[names.COLD]),
            },
        },
        "timeline": {
            "eventCounts": index["stats"],
            "errorMarkers": index["errs"][:_MANIFEST_CAP],
            "failedRequests": failed[:_MANIFEST_CAP],
        },
        "candidates": untitled[:_MANIFEST_CAP],
        "accessPattern": ["Start with manifest.json.", "Go on to candidates.jsonl.", f"Open {names.COLD} last."],
    }


def _candidate_row(candidate: Payload) -> Payload:
    anchor = candidate["anchor"]
    text = f"{candidate['title']} {anchor.get('message', '')}".strip()
    return {"schemaVersion": 1, "type": "candidate", "candidateId": candidate["id"], "t": anchor["t"], "text": text}


def _event_row(event: Payload) -> Payload:
    text = _row_text(event["k"], as_dict(event["d"]))[:_LONGEST_ROW]
    return {"schemaVersion": 1, "type": "event", "k": event["k"], "t": event["t"], "candidateIds": [], "text": text}


def _row_text(kind: str, d: Payload) -> str:
    """The server words a few kinds, and gives the plain values of the rest: no stacks, bodies or rows."""
    wordings = {
        "clk": f"click {as_dict(d.get('el')).get('txt')}",
        "inp": "input changed; raw value omitted",
        "nav": f"navigation to {d.get('to')}",
        "net.req": f"request {d.get('method')} {d.get('url')}",
        "net.res": f"response status {d.get('st')} dur {d.get('dur')} ms",
        "con": f"console {d.get('lv')}: {_console_text(d)}",
        "err": f"err: {d.get('msg')}",
        "perf": f"performance {d.get('metric')} {d.get('name')}",
    }
    if kind in wordings:
        return wordings[kind]
    plain = {key: value for key, value in d.items() if not isinstance(value, dict | list) and key != "stk"}
    if "requestId" in plain:
        plain["requestId"] = "[REDACTED]"
    return jsonio.dumps(plain)


def _console_text(d: Payload) -> str:
    return " ".join(map(as_text, as_list(d.get("args")))) or as_text(d.get("msg"))


def _document(value: Json) -> bytes:
    return jsonio.dumps(value, indent=True).encode() + b"\n"


def _lines(rows: Sequence[Payload]) -> bytes:
    return "".join(f"{jsonio.dumps(row)}\n" for row in rows).encode()
