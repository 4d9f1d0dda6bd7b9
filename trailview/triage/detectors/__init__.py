"""The failure detectors: one file for each kind of failure, and one line here."""

from __future__ import annotations

from trailview.triage.cases import Detector
from trailview.triage.detectors import exceptions, failed_requests, logged_errors, page_errors, stated

DETECTORS: list[Detector] = [
    exceptions.detect,
    failed_requests.detect,
    page_errors.detect,
    logged_errors.detect,
    stated.detect,
]
