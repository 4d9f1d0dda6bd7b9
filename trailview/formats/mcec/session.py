"""The small files that a runner writes on completion: its steps, its verdict and its environment."""

from __future__ import annotations

import re
from functools import cached_property

from trailview.files.lines import head_of, read_object
from trailview.files.source import Source
from trailview.formats.mcec.names import ENVIRONMENT, REPORT, SESSION
from trailview.model.json import Json
from trailview.model.verdicts import Verdict
from trailview.text.jsonio import as_dicts, as_text
from trailview.text.words import one_line

_REPORT_HEADING = re.compile(r"# (?P<scenario>.*?) ?[;—] (?P<verdict>PASS|FAIL)")


class Session:
    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def stored(self) -> dict[str, Json]:
        """Empty for a run that never finished."""
        session = read_object(self.source, SESSION)
        if session is None and self.source.has(SESSION):
            return self._from_the_report()
        return session or {}

    def _from_the_report(self) -> dict[str, Json]:
        """Its heading has the scenario and the verdict too."""
        if not self.source.has(REPORT):
            return {}
        heading = _REPORT_HEADING.match(head_of(self.source, REPORT).decode("utf-8", "replace"))
        if heading is None:
            return {}
        return {"scenario": heading["scenario"], "passed": heading["verdict"] == "PASS"}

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
