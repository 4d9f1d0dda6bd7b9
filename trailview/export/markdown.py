"""A report for a ticket. Bundle text appears in code only, where Markdown makes nothing of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from trailview.model.failures import Failure
from trailview.model.frames import Excerpt
from trailview.model.json import Json
from trailview.model.overview import Overview
from trailview.model.page import Page
from trailview.model.quotes import Ground, Quote, Scene
from trailview.model.story import Step
from trailview.model.verdicts import Judgement, Verdict
from trailview.page.layout.screen import lay_out
from trailview.text import jsonio, quotes
from trailview.text.inert import inert
from trailview.text.times import Clock, duration
from trailview.text.words import clip, counted

_RESULTS = {
    Verdict.FAIL: "failed",
    Verdict.PASS: "no failure recorded",
    Verdict.UNFINISHED: "unfinished",
    Verdict.UNKNOWN: "nothing could be read",
}
_LINE_OF_A_KEY = re.compile(r"-----END [A-Z ]*KEY|[A-Za-z0-9+/]{60}")
_MOST_FAILURES = 20
_FIRST_STEPS = 100
_LAST_STEPS = 200  # More than of the first, since the failure is usually near the end.
_LONGEST_TEXT = 1000
_LONGEST_SOURCE_LINE = 240
_PAGE_WIDTH = 100
_MOST_PAGE_ROWS = 80


class Screenshot(NamedTuple):
    scene: Scene
    quote: Quote | None = None  # Masked already. None where the picture was not read.


class Report:
    """Sections appear in the order in which they are added. All bundle text passes through `mask`."""

    def __init__(self, clock: Clock, mask: Callable[[str], str]) -> None:
        self._clock = clock
        self._mask = mask
        self._lines: list[str] = []

    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def add_header(self, overview: Overview, judgement: Judgement, file_name: str, notices: Iterable[str]) -> None:
        title = " ".join(filter(None, (overview.app, overview.release))) or overview.format
        events = counted(overview.event_count or 0, "event")
        self._lines += [
            f"# Bug report: {self._code(title)}",
            "",
            f"- Result: {_result(judgement)}",
            f"- Started: {self._clock.date(overview.start)}{_lasting(overview)}",
            f"- Recording: {self._code(overview.id or file_name)} ({overview.format}, {events})",
        ]
        self._lines += [f"- Note: {self._code(notice)}" for notice in notices]

    def add_failures(
        self, failures: Sequence[Failure], judgement: Judgement, screenshots: Mapping[int, Screenshot]
    ) -> None:
        """`screenshots` are by their failure's rank, from 1."""
        self._add_heading("Failures")
        if not failures:
            self._lines.append(_unless_unread("None found.", judgement))
        for rank, failure in enumerate(failures[:_MOST_FAILURES], 1):
            self._add_failure(rank, failure, screenshots.get(rank))
        left_out = len(failures) - _MOST_FAILURES
        if left_out > 0:
            self._lines += ["", f"{counted(left_out, 'lesser failure')} left out."]

    def add_noise(self, noise: Sequence[Failure]) -> None:
        if not noise:
            return
        self._add_heading("Set aside as noise")
        for each in noise[:_MOST_FAILURES]:
            repeats = f", {each.times:,} times" if each.times > 1 else ""
            self._lines.append(f"- {self._code(each.message)}{repeats}: {each.reason}")
        left_out = len(noise) - _MOST_FAILURES
        if left_out > 0:
            self._lines += ["", f"{left_out:,} more left out."]

    def _add_failure(self, rank: int, failure: Failure, screenshot: Screenshot | None) -> None:
        number = f"{rank}. "
        repeats = f", {failure.times:,} times" if failure.times > 1 else ""
        self._lines.append(f"{number}{self._code(failure.message)} at {self._clock.stamp(failure.t)}{repeats}")
        details = {
            "Where": failure.frame,
            "Request": failure.request,
            "Set off by (inferred from timing)": failure.trigger,
            "The page showed": failure.shown,
            "Fingerprint": failure.fingerprint,
        }
        indent = " " * len(number)
        self._lines += [f"{indent}- {name}: {self._code(str(value))}" for name, value in details.items() if value]
        if screenshot is not None:
            self._add_screenshot(screenshot, indent)
        if failure.excerpt:
            self._add_excerpt(failure.excerpt, indent)

    def _add_screenshot(self, screenshot: Screenshot, indent: str) -> None:
        scene, quote = screenshot
        named = ", ".join(filter(None, (self._code(scene.picture.name), quotes.timing(scene))))
        self._lines.append(f"{indent}- Screenshot: {named}")
        if quote is None:
            self._lines.append(f"{indent}- Its text is left out: only the first few screenshots are read.")
        elif quote.trouble:
            self._lines.append(f"{indent}- Not read: {self._code(quote.trouble)}")
        elif quote.passages:
            self._add_quote(scene, quote, indent)
        else:
            self._lines.append(f"{indent}- {quotes.NO_TEXT}.")

    def _add_quote(self, scene: Scene, quote: Quote, indent: str) -> None:
        for passage in quote.passages:
            caption = quotes.caption(passage.ground, quote)
            if passage.ground is Ground.NEW and scene.earlier is not None:
                caption += f" {self._code(scene.earlier.name)}"
            self._lines.append(f"{indent}- {caption}:")
            self._add_indented_block([self._safe(line.text) for line in passage.lines], "text", indent + "  ")
        if quote.left_out:
            self._lines.append(f"{indent}- Of its text, {quotes.remainder(quote)}.")

    def _add_excerpt(self, excerpt: Excerpt, indent: str) -> None:
        """Masked as one text, since a key may span lines."""
        masked = self._mask("\n".join(excerpt.lines)).split("\n")
        is_inside_a_key = any(map(_LINE_OF_A_KEY.search, excerpt.lines))  # Its header may lie above the first line.
        if len(masked) != len(excerpt.lines) or is_inside_a_key:
            self._lines.append(f"{indent}- The lines of source are left out, since they hold a secret.")
            return
        width = len(str(excerpt.first + len(masked) - 1))
        rows = []
        for number, text in enumerate(masked, excerpt.first):
            sign = ">" if number == excerpt.marked else " "
            code = inert(clip(text.expandtabs(4), _LONGEST_SOURCE_LINE))
            rows.append(f"{sign} {number:>{width}} | {code}".rstrip())
        self._add_indented_block(rows, excerpt.language, indent)

    def _add_indented_block(self, rows: list[str], language: str, indent: str) -> None:
        fence = _fence_for("\n".join(rows), shortest=3)
        self._lines += ["", *(indent + row for row in (fence + language, *rows, fence)), ""]

    def add_story(self, steps: Sequence[Step], judgement: Judgement) -> None:
        self._add_heading(f"What happened (times in {self._clock.label()})")
        rows = [f"{self._clock.time(step.t, millis=False)}  {self._safe(step.text)}" for step in steps]
        left_out = len(rows) - _FIRST_STEPS - _LAST_STEPS
        if left_out > 0:
            rows[_FIRST_STEPS:-_LAST_STEPS] = [f"({counted(left_out, 'step')} left out)"]
        self._add_block(rows, if_empty=_unless_unread("No actions were recorded.", judgement))

    def add_page(self, page: Page, *, has_failed: bool) -> None:
        """The page's boxes must be masked already: once they are rows, a value may be cut in two."""
        self._add_heading("The page at the failure" if has_failed else "The page at the end")
        if page.root is None:
            self._lines.append(f"Not shown: {self._code(page.caveat)}")
            return
        if page.url:
            self._lines.append(f"- Address: {self._code(page.url)}")
        self._lines.append(f"- Shown as at: {self._clock.stamp(page.shown_at)}")
        if page.caveat:
            self._lines.append(f"- Note: {self._code(page.caveat)}")
        self._lines.append("")
        screen = lay_out(page.root, _PAGE_WIDTH)
        rows = [row.text.rstrip() for row in (*screen.front, *screen.behind)]
        self._add_block(rows[:_MOST_PAGE_ROWS], if_empty="The page is blank.")
        left_out = len(rows) - _MOST_PAGE_ROWS
        if left_out > 0:
            self._lines += ["", f"{counted(left_out, 'more line')} of the page left out. `trailview page` shows all."]

    def add_environment(self, environment: Mapping[str, Json]) -> None:
        self._add_heading("Environment")
        settings = jsonio.flattened(dict(environment))
        rows = [self._safe(f"{name}: {jsonio.as_text(value)}") for name, value in settings.items()]
        self._add_block(rows, if_empty="Not recorded.")

    def _add_heading(self, title: str) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")
        self._lines += [f"## {title}", ""]

    def _add_block(self, rows: list[str], *, if_empty: str) -> None:
        if not rows:
            self._lines.append(if_empty)
            return
        fence = _fence_for("\n".join(rows), shortest=3)
        self._lines += [f"{fence}text", *rows, fence]

    def _code(self, text: str) -> str:
        text = self._safe(text).strip() or "?"
        fence = _fence_for(text, shortest=1)
        padding = " " if "`" in text else ""
        return f"{fence}{padding}{text}{padding}{fence}"

    def _safe(self, text: str) -> str:
        return inert(clip(self._mask(text), _LONGEST_TEXT))


def _result(judgement: Judgement) -> str:
    result = _RESULTS[judgement.verdict]
    if judgement.differs_from_recorder:
        return f"{result} (recorder: {judgement.recorder.verdict})"
    return result


def _unless_unread(sentence: str, judgement: Judgement) -> str:
    """An empty section says nothing about a run of which nothing could be read."""
    return "Nothing could be read." if judgement.verdict is Verdict.UNKNOWN else sentence


def _lasting(overview: Overview) -> str:
    if overview.start is None or overview.end is None:
        return ""
    return f", lasting {duration(max(overview.end - overview.start, 0))}"


def _fence_for(text: str, *, shortest: int) -> str:
    """More backticks than `text` has in a row anywhere."""
    longest_run = max((len(run) for run in re.findall("`+", text)), default=0)
    return "`" * max(shortest, longest_run + 1)
