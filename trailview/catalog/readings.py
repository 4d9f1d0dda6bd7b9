"""What is learnt of one bundle among many: small, frozen, and fit to come from another process."""

from __future__ import annotations

from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.formats.walking import Found
from trailview.model.config import NO_CONFIG, Config
from trailview.model.failures import Failure
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress
from trailview.model.verdicts import Judgement


class Occurrence(NamedTuple):
    """A failure in one bundle, with its repeats there."""

    fingerprint: str
    message: str
    frame: str | None
    t: float | None
    event: int | None
    times: int


class Reading(NamedTuple):
    judgement: Judgement
    failures: tuple[Occurrence, ...] | None = None  # Worst first. None where the judgement is as `summary` gives it.
    damage: str = ""


class Opener(NamedTuple):
    """Opens each bundle with the same options. Its other methods are work for `workers.Task`."""

    lenient: bool = False
    config: Config = NO_CONFIG

    def open(self, found: Found) -> Bundle:
        return Bundle(found.open(lenient=self.lenient), self.config)

    def examine(self, found: Found, progress: Progress) -> Reading:
        """From the hot files, where they can tell."""
        return Reading(self.open(found).quick_judgement(progress))

    def read(self, found: Found, progress: Progress) -> Reading:
        bundle = self.open(found)
        assessment = bundle.assessment(progress)
        return Reading(assessment.judgement, _by_fingerprint(assessment.failures), damage_in(bundle))


def _by_fingerprint(failures: tuple[Failure, ...]) -> tuple[Occurrence, ...]:
    """Two failures of one bundle can be one bug, which has then hit that bundle once."""
    merged: dict[str, Occurrence] = {}
    for failure in failures:
        if worse := merged.get(failure.fingerprint):
            merged[failure.fingerprint] = worse._replace(times=worse.times + failure.times)
            continue
        frame = None if failure.frame is None else str(failure.frame)
        occurrence = Occurrence(failure.fingerprint, failure.message, frame, failure.t, failure.event, failure.times)
        merged[failure.fingerprint] = occurrence
    return tuple(merged.values())


def damage_in(bundle: Bundle) -> str:
    """The first that was met while reading it."""
    for notice in bundle.notices:
        if notice.kind is NoticeKind.DAMAGE:
            return str(notice)
    return ""
