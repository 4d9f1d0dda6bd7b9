"""The failure detectors: one file for each kind of failure, and one line here."""

from __future__ import annotations

from trailview.triage.cases import Detector
from trailview.triage.detectors import (
    covered_clicks,
    dead_clicks,
    duplicate_writes,
    exceptions,
    failed_requests,
    failed_tasks,
    inconclusive_answers,
    logged_errors,
    page_errors,
    page_loops,
    redirect_loops,
    request_loops,
    shown_errors,
    slow_requests,
    stated,
    unended,
)

DETECTORS: list[Detector] = [
    exceptions.detect,
    failed_requests.detect,
    failed_tasks.detect,
    page_errors.detect,
    logged_errors.detect,
    unended.detect,
    slow_requests.detect,
    duplicate_writes.detect,
    page_loops.detect,
    redirect_loops.detect,
    request_loops.detect,
    covered_clicks.detect,
    dead_clicks.detect,
    shown_errors.detect,
    inconclusive_answers.detect,
    stated.detect,
]
