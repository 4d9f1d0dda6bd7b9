"""The review's two keys that write: the decisions to a settings file, and the scrubbed copy."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from trailview.bundle.policy_saving import save_policy
from trailview.errors import TrailviewError
from trailview.files.saving import check_destination
from trailview.model.config import Policy
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.report import Scrubbed
from trailview.privacy.scrub import scrub
from trailview.render.privacy import scrub_lines
from trailview.text.words import counted
from trailview.tui.explorer.places import Bookmark
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.decisions import Decisions
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.topic import Text, Topic, TopicScreen


class ReviewOutput:
    def __init__(
        self, screen: BaseScreen, explorer: ExplorerLink, decisions: Decisions, recognisers: Recognisers
    ) -> None:
        self._screen = screen
        self._explorer = explorer
        self._state = explorer.state
        self._decisions = decisions
        self._recognisers = recognisers

    def action_save_decisions(self) -> None:
        policy = self._decisions.policy
        work = partial(_save, policy, self._state.bundle.source.path)
        hint = "Values are saved as they are, so the file is sensitive"
        saved = partial(self._saved, policy)
        question = Question("Save the decisions to", work, saved, hint=hint, value="trailview.toml", is_path=True)
        self._screen.host.ask(question)

    def _saved(self, policy: Policy, file: Path) -> None:
        self._decisions.settle(policy, self._decisions.kept_files)
        words = f"Saved {file}; --config loads it."
        if policy.also or policy.allow or policy.allow_exactly:
            words += " The values in it are sensitive: read it before you commit it."
        if self._decisions.kept_files:
            words += " Kept files are not saved."
        self._screen.say(words)

    def action_scrub(self) -> None:
        source = self._state.bundle.source
        if source.lone_file:
            name = "scrubbed" + "".join(Path(source.lone_file).suffixes[-2:])
            hint = "A new file"
        else:
            came_zipped = source.path is not None and source.path.suffix.lower() == ".zip"
            name = "scrubbed.zip" if came_zipped else "scrubbed"
            hint = "A new folder, or a name that ends in .zip"
        if count := self._state.marks.total:
            hint += f". {counted(count, 'mark')} will go with it, masked"
        work = partial(_destination, source.path)
        question = Question("Write the scrubbed copy to", work, self._scrub, hint=hint, value=name, is_path=True)
        self._screen.host.ask(question)

    def _scrub(self, dest: Path) -> None:
        bundle = self._state.bundle
        own = self._state.marks.own
        policy = self._decisions.policy
        rules = self._decisions.rules
        kept_files = self._decisions.kept_files

        def work(job: Job) -> Scrubbed:
            return scrub(
                bundle.privacy_subject,
                dest,
                rules,
                keep_files=kept_files,
                marks=bundle.marks_for_a_copy(own),
                recognisers=self._recognisers,
                progress=job,
            )

        def done(scrubbed: Scrubbed) -> None:
            self._decisions.settle(policy, kept_files)
            text = Text(list(scrub_lines(scrubbed)))
            topic = Topic("Scrubbed", lambda _material, _progress: text, hinted=frozenset({"report"}))
            self._screen.host.show_screen(TopicScreen(self._explorer, topic, Bookmark()))

        # Not a daemon: on quitting, it must get to remove its draft.
        self._screen.jobs.run("scrub", work, done, label="Scrubbing", is_daemon=False)


def _save(policy: Policy, bundle_path: Path | None, name: str, _job: Job) -> Path:
    if not name:
        raise TrailviewError("give a name for the file")
    return save_policy(policy, Path(os.path.expanduser(name)), bundle_path)


def _destination(bundle_path: Path | None, name: str, _job: Job) -> Path:
    if not name:
        raise TrailviewError("give a name for the copy")
    dest = Path(os.path.expanduser(name))
    check_destination(dest, bundle_path)
    return dest
