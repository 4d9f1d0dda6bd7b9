"""The names of a run's files, and of its kinds of event."""

from __future__ import annotations

import re
from enum import StrEnum

NAME = "mcec"

SESSION = "session.json"
ENVIRONMENT = "environment.json"
TRANSCRIPT = "tool-calls.jsonl"
REPORT = "failure-summary.md"
RUN_FOLDER = re.compile(r"\d{8}-\d{6}-(?P<id>[0-9a-f]{12})(?:\.zip)?")


class Kind(StrEnum):
    STEP = "mcec.step"
    REQUEST = "mcec.request"
    RESPONSE = "mcec.response"
