"""What every format provides: a `Format` record, and a `Reader`. What only some can do is in `abilities`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from trailview.events.builder import EventBuilder
from trailview.files.source import Source
from trailview.model.overview import Identity, Overview
from trailview.model.progress import Progress
from trailview.model.verdicts import Opinion


class Match(IntEnum):
    """How sure a format is that something is a bundle of its own. The surest format gets it."""

    NONE = 0
    DOUBTFUL = 1  # Any program might have written it, so it counts only where the user names that very file.
    LIKELY = 2  # One telling file or name. Such a folder yields to the bundles below it.
    SURE = 3


class Reader(Protocol):
    """One bundle, told in the neutral terms of `trailview.model`. Damage goes to `source.notices`."""

    def identity(self) -> Identity:
        """As cheaply as can be: a list asks this of thousands."""

    def opinion(self) -> Opinion:
        """The recorder's verdict. Cheap too."""

    def overview(self) -> Overview: ...

    def read_events(self, progress: Progress) -> EventBuilder:
        """`events.reading` does the work, given the format's `Kinds`."""


class ReaderMaker(Protocol):
    def __call__(self, source: Source, *, lenient: bool) -> Reader:
        """Raises TrailviewError to refuse the bundle."""


class DemoMaker(Protocol):
    def __call__(self, *, passing: bool = False) -> dict[str, bytes]:
        """The files of an invented sample, by name."""


def _no_folder(_folder: Source, _files: Sequence[str]) -> Match:
    return Match.NONE


def _owns_nothing(_name: str) -> bool:
    return False


class Format(NamedTuple):
    name: str
    noun: str  # As in "give an MCEC run".
    suffixes: tuple[str, ...]  # Of the files that are worth a look when a folder is searched.
    match_file: Callable[[str, bytes], Match]  # Given a file's name, and the start of its content.
    open: ReaderMaker
    demo: DemoMaker
    match_folder: Callable[[Source, Sequence[str]], Match] = _no_folder  # Given the names of its files.
    owns: Callable[[str], bool] = _owns_nothing  # Whether the producer writes a file of this name into a bundle.
    usual_roots: tuple[str, ...] = ()  # Where the producer writes, from a project or the home folder.
    live_folder: str | None = None  # At the top of such a root, for the bundles that are still being written.
    is_sequence: bool = True  # False where the order of events is no part of the story.
    ranks_candidates: bool = True
    records_the_user: bool = True  # False where it has only traffic: neither actions, nor what came of a request.
