"""The key that opens a line of source in the editor."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.app import SuspendNotSupported

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.model.frames import Excerpt, Site
from trailview.tui.editor import editor_command, run_editor
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen

if TYPE_CHECKING:
    from trailview.triage.assessment import Assessment


def edit(screen: BaseScreen, bundle: Bundle, assessment: Assessment, chosen: Site | int | None) -> None:
    """`chosen` is a frame of a stack, or an event. One without a frame stands for its failure, or else the worst."""
    work = partial(_excerpt_to_open, bundle, assessment, chosen)
    screen.jobs.run("editor", work, partial(_open, screen), holds_keys=True)


def _excerpt_to_open(bundle: Bundle, assessment: Assessment, chosen: Site | int | None, job: Job) -> Excerpt:
    sources = bundle.sources(job)
    site = chosen if isinstance(chosen, Site) else _site_of(bundle, assessment, chosen)
    if site is None:
        raise TrailviewError("There is no frame of the app's own to open here.")
    excerpt = sources.excerpt(site)
    if excerpt is None or not excerpt.path:
        missing = f"{site.frame.place} is in no source folder; name one with --source DIR"
        raise TrailviewError(sources.advice([site.frame]) or missing)
    return excerpt


def _site_of(bundle: Bundle, assessment: Assessment, event: int | None) -> Site | None:
    sources = bundle.sources()
    failure = assessment.failures[0] if assessment.failures else None
    if event is not None and event in assessment.events:
        if site := sources.site_at(assessment.events.fact(event).stacks, assessment.tracer.caused_by(event)):
            return site
        failure = assessment.tracer.trace(event).failure or failure
    return sources.site_of(failure) if failure else None


def _open(screen: BaseScreen, excerpt: Excerpt) -> None:
    place = f"{excerpt.name}:{excerpt.marked}"
    try:
        command = editor_command(excerpt.path, excerpt.marked)
        with screen.app.suspend():
            trouble = run_editor(command)
    except SuspendNotSupported:
        trouble = "This terminal cannot be handed over to an editor."
    except TrailviewError as error:
        trouble = str(error)
    if trouble:
        screen.warn(f"{trouble} The place is {place}.")
    else:
        screen.say(f"Opened {place}.")
