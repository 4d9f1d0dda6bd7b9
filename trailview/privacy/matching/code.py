"""What counts in a public script or style sheet. Code is full of names and numbers that only look telling."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.privacy import Confidence
from trailview.privacy.detectors import authorization, private_keys, providers, urls
from trailview.privacy.detectors.api import Detector, ShapeDetector
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.hits import Hit
from trailview.privacy.matching.gate import gate_for
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValues
from trailview.privacy.matching.shapes import shape_hits
from trailview.privacy.shadow import shadow

_JWT = tuple(detector for detector in authorization.DETECTORS if detector.kind == authorization.JWT)
_SURE_CREDENTIALS = (*providers.DETECTORS, *private_keys.DETECTORS, *urls.DETECTORS, *_JWT)
_SHORTEST_KNOWN = 8


def hits_in_code(text: str, known: KnownValues, own_detectors: tuple[Detector, ...]) -> Iterator[Hit]:
    """Credentials of a known shape, a team's own patterns, and values that were found outside code."""
    yield from filter(_is_no_identifier, known.find(text))
    shadowed = shadow(text)
    for search in gate_for((*own_detectors, *_SURE_CREDENTIALS), shapes_only=True).worth_running(shadowed):
        if isinstance(search, ShapeDetector):
            hits = shape_hits(search, text, shadowed, None, is_percent_encoded=False)
            yield from (hit for hit in hits if search in own_detectors or hit.confidence is Confidence.HIGH)


def _is_no_identifier(hit: Hit) -> bool:
    if hit.kind == NAMED_BY_USER:
        return True
    return len(hit.value) >= _SHORTEST_KNOWN and not all(map(is_ordinary, hit.value.split()))
