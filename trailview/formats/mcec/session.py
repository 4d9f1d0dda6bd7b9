"""The small files that a runner writes on completion: its steps, its verdict and its environment."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from trailview.files.lines import head_of, read_object
from trailview.files.source import Source
from trailview.formats.mcec.names import ENVIRONMENT, REPORT, SESSION
from trailview.model.json import Json
from trailview.model.verdicts import Verdict
from trailview.text.jsonio import as_dicts, as_text
from trailview.text.words import one_line

_REPORT_HEADING = re.compile(r"# (?P<scenario>.*?) ?[;—] (?P<verdict>PASS|FAIL)")
_REPORTED_STEP = re.compile(r"^- Failing step: \*\*(?P<name>.+?)\*\* ?[;—]?(?P<detail>.*)", re.MULTILINE)


class ReportedStep(NamedTuple):
    """The failing step as the report names it, which is without a time."""

    name: str
    detail: str


class Session:
    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def stored(self) -> dict[str, Json]:
        """Empty for a run that never finished."""
        if self.is_unreadable:
            return self._from_the_report()
        return self._file or {}

    @cached_property
    def _file(self) -> dict[str, Json] | None:
        return read_object(self.source, SESSION)

    @property
    def is_unreadable(self) -> bool:
        return self._file is None and self.source.has(SESSION)

    @cached_property
    def _report(self) -> str:
        if not self.source.has(REPORT):
            return ""
        return head_of(self.source, REPORT).decode("utf-8", "replace")

    def _from_the_report(self) -> dict[str, Json]:
        """Its heading has the scenario and the verdict too."""
        heading = _REPORT_HEADING.match(self._report)
        if heading is None:
            return {}
        return {"scenario": heading["scenario"], "passed": heading["verdict"] == "PASS"}

    @property
    def reported_step(self) -> ReportedStep | None:
        match = _REPORTED_STEP.search(self._report)
        if match is None:
            return None
        return ReportedStep(one_line(match["name"]), one_line(match["detail"]))

    @property
    def has_lost_steps(self) -> bool:
        """Whether there are steps that cannot be read, any of which may be the one that failed."""
        listed = self.stored.get("steps")
        listed_count = len(listed) if isinstance(listed, list) else 1
        return self.is_unreadable or (bool(listed) and len(self.step_entries) != listed_count)

    @cached_property
    def environment(self) -> dict[str, Json]:
        return read_object(self.source, ENVIRONMENT) or {}

    def word(self, key: str) -> str:
        return one_line(as_text(self.stored.get(key)))

    @property
    def release(self) -> str:
        return one_line(as_text(self.environment.get("mcecVersion")))

    @property
    def step_entries(self) -> list[dict[str, Json]]:
        """PowerShell can turn a list of one into the one."""
        listed = self.stored.get("steps")
        return as_dicts([listed] if isinstance(listed, dict) else listed)

    @property
    def verdict(self) -> Verdict:
        """The runner's. It is not derived from the steps."""
        passed = self.stored.get("passed")
        if not isinstance(passed, bool):
            return Verdict.UNFINISHED
        return Verdict.PASS if passed else Verdict.FAIL
