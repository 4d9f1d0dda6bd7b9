"""The JSON of `demo`."""

from __future__ import annotations

from trailview.export.replies import JsonObject


def demo_json(out: str, format_name: str) -> JsonObject:
    return {"out": out, "format": format_name}
