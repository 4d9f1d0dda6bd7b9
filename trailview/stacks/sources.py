"""From recorded frames to the app's own source: through the user's maps, or else the recorder's."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from trailview.files.limits import Limits
from trailview.model.failures import FailedStep, Failure
from trailview.model.frames import Excerpt, Frame, Site, Stack
from trailview.model.notices import Notices
from trailview.model.overview import Candidate
from trailview.stacks.parsing import own_frame, parse_stack

if TYPE_CHECKING:
    from trailview.stacks.project import Project

_ANSWERS_KEPT = 4096
_Place = tuple[str, int | None, int | None]


class Sources:
    """Any thread may ask, but not the UI's: an answer may take a walk through the folders."""

    def __init__(
        self,
        folders: Sequence[str],
        candidates: Iterable[Candidate],
        limits: Limits,
        notices: Notices,
        bundled: Callable[[Frame], str | None] | None = None,
    ) -> None:
        """`bundled` gives a frame's file where the bundle itself has it."""
        self._bundled = bundled
        self._folders = folders
        self._limits = limits
        self._notices = notices
        self._by_the_recorder = _mapped_by_the_recorder(candidates)
        self._lock = threading.Lock()
        self.site = lru_cache(_ANSWERS_KEPT)(self._find_site)
        self.excerpt = lru_cache(_ANSWERS_KEPT)(self._find_excerpt)

    @cached_property
    def _project(self) -> Project:
        from trailview.stacks.project import Project  # Deferred: without folders, the first stack need not wait for it.

        return Project(self._folders, self._limits, self._notices)

    def _find_site(self, frame: Frame) -> Site:
        is_own = own_frame([frame]) is not None
        if not is_own and not _may_hold_the_apps_code(frame):
            return Site(frame, is_own=False)
        if self._folders:
            with self._lock:
                site = self._project.site(frame)
            if site is not None and (is_own or not site.is_glue):
                return site
        if mapped := self._by_the_recorder.get(_place_of(frame)):
            return Site(mapped, is_own=own_frame([mapped]) is not None, minified=frame)
        return Site(frame, is_own)

    def _find_excerpt(self, site: Site) -> Excerpt | None:
        if not site.is_own:
            return None
        as_it_ran = self._bundled_excerpt(site)
        if not self._folders:
            return as_it_ran
        with self._lock:
            on_disk = self._project.excerpt(site)
        if as_it_ran is None or on_disk is None:
            return as_it_ran or on_disk
        return as_it_ran._replace(path=on_disk.path)

    def _bundled_excerpt(self, site: Site) -> Excerpt | None:
        if self._bundled is None or site.minified or site.frame.is_minified:
            return None
        from trailview.stacks.excerpts import excerpt_of, lines_in

        text = self._bundled(site.frame)
        return None if text is None else excerpt_of(lines_in(text), site.frame, name=site.frame.file)

    def own_site(self, stacks: Iterable[Stack]) -> Site | None:
        """The first that is the app's own once it is mapped. Glue, or a frame without a file, is a last resort."""
        last_resort = None
        for site in map(self.site, chain.from_iterable(stacks)):
            if not site.is_own:
                continue
            if site.frame.file and not site.is_glue:
                return site
            last_resort = last_resort or site
        return last_resort

    def site_of(self, failure: Failure) -> Site | None:
        recorded = failure.minified_frame or failure.frame
        frames = list(chain.from_iterable(failure.stacks))
        if recorded is not None and recorded not in frames:
            frames.append(recorded)
        chosen = len(frames) if recorded is None else frames.index(recorded)
        # Triage had its reasons to pass over the earlier ones. A map overrules it only where that was a chunk's name.
        doubted = tuple(frame for frame in frames[:chosen] if own_frame([frame]) is None)
        return self.own_site([doubted, tuple(frames[chosen:])])

    def site_at(self, stacks: Iterable[Stack], caused: Failure | None) -> Site | None:
        """Of an event with these stacks. One that `caused` a failure agrees with that failure."""
        if caused is not None and caused.frame is not None:
            return self.site_of(caused)
        return self.own_site(stacks)

    def placed(self, failure: Failure) -> Failure:
        """With the frame that is the app's own after mapping, and its lines."""
        if failure.step is not None:
            failure = failure._replace(step=self._placed_step(failure.step))
        site = self.site_of(failure)
        if site is None:
            return failure._replace(frame=None)
        return failure._replace(frame=site.frame, minified_frame=site.minified, excerpt=self.excerpt(site))

    def _placed_step(self, step: FailedStep) -> FailedStep:
        site = self.own_site([step.stack])
        return step if site is None else step._replace(frame=site.frame, excerpt=self.excerpt(site))

    def advice(self, frames: Iterable[Frame | None]) -> str:
        """How to get from the first of them that is still minified to its source. Empty if none is."""
        for frame in frames:
            if frame and frame.is_minified:
                name = frame.file.rpartition("/")[2]
                if self._folders:
                    return f"no source map for {name} fits in the source folders; give --source that very build's maps"
                return f"{name} is minified; for its source, give the folder of its source maps with --source DIR"
        return ""


def _may_hold_the_apps_code(frame: Frame) -> bool:
    """A served chunk is taken for a library by its name, such as `vendors-1f3a.js`. Its map knows better."""
    return frame.is_minified and frame.origin.startswith("http") and "node_modules" not in frame.file


def _mapped_by_the_recorder(candidates: Iterable[Candidate]) -> dict[_Place, Frame]:
    mapped = {}
    for candidate in candidates:
        if candidate.frame and candidate.minified_frame:
            minified = parse_stack(f"at {candidate.minified_frame}")
            original = parse_stack(f"at {candidate.frame}")
            if minified and original:
                mapped[_place_of(minified[0])] = _tidied(original[0])
    return mapped


def _tidied(frame: Frame) -> Frame:
    file = frame.file
    while file.startswith(("./", "../")):
        file = file.partition("/")[2]
    return frame._replace(file=file)


def _place_of(frame: Frame) -> _Place:
    return frame.file, frame.line, frame.column
