"""The audit of many bundles as JSON, and any audit as SARIF 2.1.0. Neither holds a value."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from trailview import __version__
from trailview.catalog.gate import Gated, Place, verdict_of
from trailview.export.privacy import picture_place_json
from trailview.export.replies import JsonObject
from trailview.model.privacy import Confidence
from trailview.privacy.report import Unchecked

_LEVELS = {Confidence.HIGH: "error", Confidence.MEDIUM: "warning", Confidence.LOW: "note"}
_UNCHECKED = "unchecked"


def gate_json(bundles: Sequence[Gated]) -> JsonObject:
    return {"verdict": verdict_of(bundles).value, "bundles": [_bundle_json(bundle) for bundle in bundles]}


def _bundle_json(bundle: Gated) -> JsonObject:
    return {
        "path": bundle.path,
        "verdict": bundle.verdict.value,
        "findings": [_place_json(place) for place in bundle.findings],
        "unchecked": [{"file": entry.file, "reason": entry.reason} for entry in bundle.unchecked],
    }


def _place_json(place: Place) -> JsonObject:
    described: JsonObject = place._asdict() | {"confidence": place.confidence.word}
    del described["picture"]
    return described if place.picture is None else described | picture_place_json(place.picture)


def sarif(bundles: Sequence[Gated]) -> JsonObject:
    results = [result for bundle in bundles for result in _results_of(bundle)]
    rules = [{"id": rule} for rule in sorted({str(result["ruleId"]) for result in results})]
    driver = {"name": "trailview", "version": __version__, "rules": rules}
    return {"version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]}


def _results_of(bundle: Gated) -> Iterator[JsonObject]:
    """One for each value, at its first place, since one value can stand in thousands."""
    by_value: dict[str, list[Place]] = {}
    for place in bundle.findings:
        by_value.setdefault(place.group, []).append(place)
    for places in by_value.values():
        yield _finding(bundle, places)
    for entry in bundle.unchecked:
        yield _unchecked(bundle, entry)


def _finding(bundle: Gated, places: Sequence[Place]) -> JsonObject:
    first = places[0]
    return {
        "ruleId": first.kind.lower().replace(" ", "-"),
        "level": _LEVELS[max(place.confidence for place in places)],
        "message": {"text": f"{first.kind} ({first.group}), places: {len(places)}"},
        "locations": [_location(bundle, first.file, first.line)],
    }


def _unchecked(bundle: Gated, entry: Unchecked) -> JsonObject:
    return {
        "ruleId": _UNCHECKED,
        "level": "warning",
        "message": {"text": f"Not checked: {entry.reason}"},
        "locations": [_location(bundle, entry.file, None)],
    }


def _location(bundle: Gated, file: str, line: int | None) -> JsonObject:
    path = Path(bundle.path) if bundle.is_one_file else Path(bundle.path, file)
    if path.is_absolute() and path.is_relative_to(os.getcwd()):
        path = path.relative_to(os.getcwd())
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    physical: JsonObject = {"artifactLocation": {"uri": uri}}
    if line is not None:
        physical["region"] = {"startLine": line}
    return {"physicalLocation": physical}
