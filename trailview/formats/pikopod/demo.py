"""An invented incident: a parcel carrier's API turns a booking down."""

from __future__ import annotations

from trailview.model.json import Json
from trailview.text import jsonio


def incident(status: int = 503) -> dict[str, Json]:
    redacted = (
        ("req_header", "/authorization", "SUBSTITUTE"),
        ("req_body", "/account", "TOKENIZE"),
        ("req_body", "/notify", "TOKENIZE"),
        ("req_body", "/instructions", "DROP"),
        ("resp_body", "/error/message", "DROP"),
    )
    request = {"method": "POST", "upstream": "parcelwing"}
    return {
        "schema_version": 1,
        "exported_at": "2026-03-14T11:02:10.5Z",
        "source": {"host": "proxy-north-1", "data_dir": "pikopod-data"},
        "expires_at": "2026-03-16T10:41:07.25+01:00",
        "event": {
            **request,
            "schema_version": "2",
            "fingerprint": f"fp_3c8e51a0d{status}",
            "endpoint": "/shipments/sh_{id}/book",
            "status_class": f"{status // 100}xx",
            "kind": "upstream_error" if status >= 500 else "rate_limited",
            "after": str(status),
            "first_seen": "2026-03-14T10:35:00.1+01:00",
            "last_seen": "2026-03-14T10:41:07.25+01:00",
            "occurrences": 3,
            "level": "ERR" if status >= 500 else "WARN",
        },
        "recording": {
            **request,
            "ts": "2026-03-14T10:41:05.8+01:00",
            "path": "/shipments/sh_k2m9x4tq/book",
            "status": status,
            "dur_ms": 1420,
            "req_header": {"authorization": "<<SUBSTITUTE:authorization>>", "content-type": "application/json"},
            "resp_header": {"content-type": "application/json", "retry-after": "60"},
            "req_body": {
                "account": "acct_w7r2pd",
                "notify": "qhzvmtra@kdwpxe.test",
                "grams": 2300,
                "service": "overnight",
            },
            "resp_body": {"error": {"type": "unavailable", "retryable": True}},
            "req_kind": "json",
            "resp_kind": "json",
            "req_size": 164,
            "resp_size": 98,
            "redactions": len(redacted) + 1,
            "redacted": [{"s": section, "p": pointer, "m": mode} for section, pointer, mode in redacted],
        },
        "contract_version": 4,
        "state": {
            "type": "/shipments",
            "key": "sh_k2m9x4tq",
            "attributes": {"id": "sh_k2m9x4tq", "grams": 2300},
            "state": "draft",
        },
    }


def generate(*, passing: bool = False) -> dict[str, bytes]:
    """With nothing wrong, pikopod exports an empty array."""
    return {"incident.json": jsonio.dumps([] if passing else incident(), indent=True).encode() + b"\n"}
