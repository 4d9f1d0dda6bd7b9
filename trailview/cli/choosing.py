"""The options that choose among the bundles under a folder, and the choosing itself."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import click

from trailview.catalog.entries import Entry, each_after, entries, newest_first
from trailview.catalog.readings import Opener
from trailview.catalog.wanted import EVERY_BUNDLE, Wanted, bounds_of
from trailview.cli.invocation import CommandFunction, Invocation
from trailview.cli.progress import progress_bar
from trailview.errors import TrailviewError
from trailview.files.source import Source
from trailview.formats.locate import nothing_in
from trailview.formats.walking import Found, walk
from trailview.model.notices import Notice, NoticeKind
from trailview.text.words import counted

_MOST_VALUES_NAMED = 8


class Choice(NamedTuple):
    wanted: Wanted = EVERY_BUNDLE
    only_failing: bool = False
    reads: bool = False  # The verdicts are trailview's own, for which each stream is read.


class Chosen(NamedTuple):
    entries: list[Entry]  # Newest first.
    notices: list[Notice]


def choice_options(function: CommandFunction) -> CommandFunction:
    """Adds the options, and hands them to the command as one argument, `choice`."""

    @click.option("--app", metavar="A", help="Only this app.")
    @click.option("--release", metavar="R", help="Only this release.")
    @click.option("--user", metavar="U", help="Only this user or account.")
    @click.option("--since", metavar="TIME", help="Only from then on: 2026-03-14, 2026-03-14T09:30, 09:30 or 7d.")
    @click.option("--until", metavar="TIME", help="Only up to then. A day or a minute counts whole.")
    @click.option("--failing", is_flag=True, help="Only bundles that failed.")
    @click.option("--read", is_flag=True, help="Go by trailview's own verdict, not the recorder's.")
    @functools.wraps(function)
    def invoke(call: Invocation, **options: Any) -> int:
        since = options.pop("since")
        until = options.pop("until")
        wanted = Wanted(
            app=options.pop("app"),
            release=options.pop("release"),
            user=options.pop("user"),
            since=None if since is None else bounds_of(since, call.clock).first,
            until=None if until is None else bounds_of(until, call.clock).last,
        )
        if wanted.since is not None and wanted.until is not None and wanted.since > wanted.until:
            raise TrailviewError(f"--since {since} is later than --until {until}; swap them")
        choice = Choice(wanted, only_failing=options.pop("failing"), reads=options.pop("read"))
        return function(call, choice=choice, **options)

    return invoke


def is_a_root(place: Found | Source) -> bool:
    """A folder that holds one bundle is that bundle."""
    return isinstance(place, Source) and len(list(islice(walk(place), 2))) > 1


def choose(call: Invocation, place: Found | Source, choice: Choice) -> Chosen:
    """The entries are judged only where that decides which are chosen."""
    found = newest_first(entries(place, lenient=call.lenient))
    admitted = [entry for entry in found if choice.wanted.admits(entry.identity)]
    notices = _notices_about(place, is_empty=not found)
    if found and not admitted:
        notices += _why_none(found, choice.wanted)
    # Nobody knows whose these are, so they must not drop out unseen.
    notices += damage_notices(entry for entry in found if entry.problem and not choice.wanted.admits(entry.identity))
    if not choice.only_failing:
        return Chosen(admitted, notices)
    examined = judged(call, admitted, reads=choice.reads)
    notices += damage_notices(entry for entry in examined if entry.failure is None)
    return Chosen([entry for entry in examined if entry.failure is not None], notices)


def judged(call: Invocation, listed: Sequence[Entry], *, reads: bool) -> list[Entry]:
    opener = opener_of(call)
    with progress_bar("Reading") as progress:
        return list(each_after(opener.read if reads else opener.examine, listed, progress))


def opener_of(call: Invocation) -> Opener:
    return Opener(lenient=call.lenient, config=call.config)


def damage_notices(listed: Iterable[Entry]) -> list[Notice]:
    return [Notice(NoticeKind.DAMAGE, entry.told_problem, entry.path) for entry in listed if entry.problem]


def _notices_about(place: Found | Source, *, is_empty: bool) -> list[Notice]:
    if isinstance(place, Found):
        return []
    notices = list(place.damage)
    if is_empty:
        refusal = nothing_in(place)
        notices.append(Notice(NoticeKind.MISSING, refusal.cause, refusal.where))
    return notices


def _why_none(found: Sequence[Entry], wanted: Wanted) -> list[Notice]:
    """A count of 0 should not come from a slip of the hand."""
    identities = [entry.identity for entry in found]
    apps = {identity.app for identity in identities}
    releases = {identity.release for identity in identities}
    texts = []
    if wanted.app is not None and wanted.app not in apps:
        texts.append(f"no bundle is of the app {wanted.app}; {_those_there_are(apps, 'app')}")
    if wanted.release is not None and wanted.release not in releases:
        texts.append(f"no bundle is of the release {wanted.release}; {_those_there_are(releases, 'release')}")
    if wanted.user is not None and not any(identity.user or identity.account for identity in identities):
        texts.append("no bundle names its user; `trailview search` looks inside them")
    if not texts:
        texts.append(f"none of the {counted(len(found), 'bundle')} here matches those options")
    return [Notice(NoticeKind.ADVICE, text) for text in texts]


def _those_there_are(values: set[str], noun: str) -> str:
    named = sorted(filter(None, values))
    if not named:
        return f"none names its {noun}"
    if len(named) > _MOST_VALUES_NAMED:
        return f"`trailview list` shows the {counted(len(named), noun)}"
    return f"there is {', '.join(named)}"
