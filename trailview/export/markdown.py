"""A report for a ticket. Bundle text appears in code only, where Markdown makes nothing of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from trailview.export.settings import digest
from trailview.model.failures import Failure
from trailview.model.frames import Excerpt
from trailview.model.json import Json
from trailview.model.marks import Note
from trailview.model.overview import Overview
from trailview.model.page import Page
from trailview.model.quotes import Ground, Quote, Scene
from trailview.model.story import Step
from trailview.model.verdicts import Judgement, Verdict
from trailview.page.layout.screen import lay_out
from trailview.text import quotes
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
_MOST_LEADING_LINES = 3  # Of a screenshot.
_DAY_MS = 24 * 60 * 60 * 1000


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

    def add_title(self, overview: Overview, file_name: str, judgement: Judgement) -> None:
        title = " ".join(filter(None, (overview.app, overview.release))) or file_name
        self._lines += [f"# Bug report: {self._code(title)}", "", f"- Result: {_result(judgement)}"]

    def add_lead(self, failures: Sequence[Failure], screenshots: Mapping[int, Screenshot]) -> None:
        """The worst failure, for a reader who goes no further."""
        if not failures:
            return
        worst = failures[0]
        self._lines.append(f"- What broke: {self._headline(worst)}")
        self._lines += [f"- {fact}" for fact in self._facts_of(worst)]
        if read := _most_telling_lines(screenshots.get(1)):
            self._lines.append(f"- The screenshot showed (read by OCR): {', '.join(map(self._code, read))}")
        if len(failures) > 1:
            self._lines.append(f"- Also: {counted(len(failures) - 1, 'more failure')}, listed below")

    def add_recording(self, overview: Overview, file_name: str, notices: Iterable[str]) -> None:
        events = counted(overview.event_count or 0, "event")
        self._lines += [
            f"- Started: {self._clock.date(overview.start)}{_lasting(overview)}",
            f"- Recording: {self._code(overview.id or file_name)} ({overview.format}, {events})",
        ]
        self._lines += [f"- Note: {self._code(notice)}" for notice in notices]

    def add_marks(self, notes: Sequence[Note]) -> None:
        """A remark stands in code too, since it may quote the bundle, or have come with it."""
        if not notes:
            return
        self._add_heading("Marks")
        for note in notes:
            self._lines.append(f"- Event `@{note.event}` at {self._clock.stamp(note.t)}: {self._code(note.what)}")
            if note.remark:
                whose = "The sender's remark" if note.is_senders else "Remark"
                self._lines.append(f"  - {whose}: {self._code(note.remark)}")
            elif note.is_senders:
                self._lines.append("  - Marked by the sender")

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
        indent = " " * len(number)
        self._lines.append(number + self._headline(failure))
        facts = self._facts_of(failure) if rank > 1 else []  # Those of the worst stand in the lead.
        if failure.fingerprint:
            facts.append(f"Fingerprint: {self._code(failure.fingerprint)}")
        self._lines += [f"{indent}- {fact}" for fact in facts]
        if screenshot is not None:
            self._add_screenshot(screenshot, indent)
        if failure.excerpt:
            self._add_excerpt(failure.excerpt, indent)
        if failure.symptom and failure.symptom.excerpt:
            self._lines.append(f"{indent}- The test:")
            self._add_excerpt(failure.symptom.excerpt, indent)
        if failure.step and failure.step.log:
            self._lines.append(f"{indent}- Call log:")
            self._add_indented_block([self._safe(entry) for entry in failure.step.log], "text", indent)

    def _headline(self, failure: Failure) -> str:
        words = self._code(failure.message)
        if failure.provider:
            words += f" from the provider {self._code(failure.provider)}"
        words += f" at {self._clock.stamp(failure.t)}"
        if failure.event is not None:
            words += f", event `@{failure.event}`"
        if failure.times > 1:
            words += f", {failure.times:,} times"
        return words

    def _facts_of(self, failure: Failure) -> list[str]:
        facts = []
        if failure.trigger:
            event = failure.chains[0].trigger if failure.chains else None
            numbered = "" if event is None else f", event `@{event}`"
            facts.append(f"Set off by (inferred from timing): {self._code(failure.trigger)}{numbered}")
        details = {"The page showed": failure.shown, "Where": failure.frame}
        if failure.request and failure.request not in failure.message:
            details["Request"] = failure.request
        if failure.symptom:
            details["The test then failed (inferred from timing)"] = failure.symptom.message
            details["In the test at"] = failure.symptom.frame
        return facts + [f"{name}: {self._code(str(value))}" for name, value in details.items() if value]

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
        self._add_heading(f"Steps (times in {self._clock.label()}, then event numbers)")
        stamp = self._clock.date if _spans_days(steps) else partial(self._clock.time, millis=False)
        events = ["" if step.event is None else f"@{step.event}" for step in steps]
        width = max(map(len, events), default=0)
        rows = [
            f"{stamp(step.t)}  {event:<{width}}  {self._safe(step.text)}"
            for step, event in zip(steps, events, strict=True)
        ]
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
        rows, left_out = digest(environment, self._safe)
        if rows or not left_out:
            self._add_block(rows, if_empty="Not recorded.")
        if rows and left_out:
            self._lines.append("")
        if left_out:
            where = "`trailview summary` shows all, and so does `i` in the explorer."
            self._lines.append(f"{counted(left_out, 'setting')} left out. {where}")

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


def _most_telling_lines(screenshot: Screenshot | None) -> list[str]:
    """Lines that were chosen only for coming first tell nothing of the failure."""
    if screenshot is None or screenshot.quote is None:
        return []
    passages = [passage for passage in screenshot.quote.passages if passage.ground is not Ground.FIRST]
    return [line.text for passage in passages for line in passage.lines][:_MOST_LEADING_LINES]


def _spans_days(steps: Sequence[Step]) -> bool:
    times = [step.t for step in steps if step.t is not None]
    return bool(times) and max(times) - min(times) >= _DAY_MS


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
