"""Failures grouped across bundles by their fingerprints: who is hit, since when, and in which releases."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from trailview.catalog.entries import Entry
from trailview.catalog.readings import Occurrence
from trailview.model.events import Period
from trailview.model.overview import Identity
from trailview.model.verdicts import Verdict


class Share(NamedTuple):
    """Of one release's sessions."""

    release: str  # Empty for the sessions that name none.
    hit: int
    total: int  # Only those of the apps that have this failure at all.


class Issue(NamedTuple):
    fingerprint: str
    message: str  # This and the frame are as the newest session has them.
    frame: str | None
    paths: tuple[str, ...]  # Newest first.
    users: int
    nameless: int  # The sessions that name no user.
    times: int
    moments: tuple[float, ...]  # When it first happened in each session, in time order.
    releases: tuple[Share, ...]  # The highest first, also those that were not hit.
    period: Period | None  # That of all the sessions of the apps that have it.

    @property
    def first(self) -> float | None:
        return self.moments[0] if self.moments else None

    @property
    def last(self) -> float | None:
        return self.moments[-1] if self.moments else None


class Tally(NamedTuple):
    issues: tuple[Issue, ...]  # The most sessions first.
    sessions: int
    failing: int
    releases: dict[str, int]  # Without the sessions of which nothing could be read.
    damaged: tuple[Entry, ...]


class _Hit(NamedTuple):
    entry: Entry
    occurrence: Occurrence

    @property
    def t(self) -> float | None:
        return self.entry.identity.start if self.occurrence.t is None else self.occurrence.t


@dataclass
class _App:
    releases: Counter[str] = field(default_factory=Counter)  # The sessions of each.
    first_start: float = math.inf
    last_start: float = -math.inf

    def add(self, identity: Identity) -> None:
        self.releases[identity.release] += 1
        if identity.start is not None:
            self.first_start = min(self.first_start, identity.start)
            self.last_start = max(self.last_start, identity.start)


def tally_of(read: Sequence[Entry]) -> Tally:
    """The entries must be read, and newest first."""
    hits: dict[str, list[_Hit]] = {}
    apps: dict[str, _App] = {}
    for entry in read:
        if entry.judgement is None or entry.judgement.verdict is Verdict.UNKNOWN:
            continue
        apps.setdefault(entry.identity.app, _App()).add(entry.identity)
        for occurrence in entry.failures or ():
            hits.setdefault(occurrence.fingerprint, []).append(_Hit(entry, occurrence))
    issues = [_issue_of(group, apps) for group in hits.values()]
    issues.sort(key=lambda issue: (-len(issue.paths), -issue.users, -issue.times))
    releases = _releases_of(apps.values())
    return Tally(
        issues=tuple(issues),
        sessions=len(read),
        failing=sum(bool(entry.failures) for entry in read),
        releases={release: releases[release] for release in _highest_first(releases)},
        damaged=tuple(entry for entry in read if entry.problem),
    )


def _issue_of(hits: Sequence[_Hit], apps: dict[str, _App]) -> Issue:
    identities = [hit.entry.identity for hit in hits]
    users = [identity.user for identity in identities if identity.user]
    hit_by_release = Counter(identity.release for identity in identities)
    hit_apps = [apps[name] for name in {identity.app for identity in identities}]
    totals = _releases_of(hit_apps)
    moments = tuple(sorted(hit.t for hit in hits if hit.t is not None))
    newest = hits[0].occurrence
    return Issue(
        fingerprint=newest.fingerprint,
        message=newest.message,
        frame=newest.frame,
        paths=tuple(hit.entry.path for hit in hits),
        users=len(set(users)),
        nameless=len(hits) - len(users),
        times=sum(hit.occurrence.times for hit in hits),
        moments=moments,
        releases=tuple(Share(name, hit_by_release[name], totals[name]) for name in _highest_first(totals)),
        period=_period_of(hit_apps, moments),
    )


def _releases_of(apps: Iterable[_App]) -> Counter[str]:
    total: Counter[str] = Counter()
    for app in apps:
        total.update(app.releases)
    return total


def _period_of(apps: Sequence[_App], moments: Sequence[float]) -> Period | None:
    if not moments:
        return None
    start = min(moments[0], *(app.first_start for app in apps))
    end = max(moments[-1], *(app.last_start for app in apps))
    return Period(start, end)


def _highest_first(releases: Iterable[str]) -> list[str]:
    return sorted(releases, key=version_order, reverse=True)


@lru_cache(4096)
def version_order(release: str) -> str:
    """A key by which 2.9 comes before 2.10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(12), release)
