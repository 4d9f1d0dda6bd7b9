"""Lines for an audit and a scrub."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from trailview.privacy.report import Audit, Finding, Group, Unchecked
from trailview.render.lines import BLANK, Line, line, padded
from trailview.render.overview import section
from trailview.text.words import clip, counted

if TYPE_CHECKING:
    from trailview.privacy.scrub import Scrubbed

_CONFIDENCE_STYLES = ("dim", "warn", "error")
CAVEAT = "Rules cannot recognise every name or secret, so read the bundle before you share it."


def group_line(group: Group, reveal: bool, value_width: int = 0) -> Line:
    preview = clip(group.preview(reveal), 200)
    return line(
        (padded(group.confidence.name.lower(), 7), _CONFIDENCE_STYLES[group.confidence]),
        padded(group.kind, 19),
        (preview.ljust(value_width), "bold"),
        target=group,
    )


def _files(group: Group) -> str:
    """The first place exactly, then the other files, with three or more in one folder as one."""
    first, *others = group.files
    crowds = Counter(name.rpartition("/")[0] for name in others if "/" in name)
    names = [f"{first}:{group.findings[0].line}" if group.findings[0].line else first]
    for name in others:
        folder = name.rpartition("/")[0]
        names.append(f"{folder}/* ({crowds[folder]})" if crowds[folder] >= 3 else name)
    return ", ".join(dict.fromkeys(names))


def verdict_line(audit: Audit) -> Line:
    if audit.findings:
        holders = len({finding.file for finding in audit.findings})
        return line(
            (f"{counted(len(audit.groups), 'value')} found", "alarm"),
            f", {counted(len(audit.findings), 'time')} in {holders} of {counted(audit.files, 'file')}",
        )
    if audit.unchecked:
        return line(("Nothing found, but not everything could be checked", "warn"))
    return line((f"Nothing found in {counted(audit.files, 'file')}", "bold"))


def unchecked_line(entry: Unchecked) -> Line:
    return line(entry.file, (f": {entry.reason}", "dim"), target=entry)


def _listed(title: str, entries: Iterable[Unchecked]) -> Iterator[Line]:
    if lines := [line("  ", *unchecked_line(entry).spans) for entry in entries]:
        yield from (BLANK, section(title), *lines)


def audit_lines(audit: Audit, reveal: bool) -> Iterator[Line]:
    yield verdict_line(audit)
    if audit.groups:
        yield BLANK
    for group in audit.groups:
        yield line(
            *group_line(group, reveal, 24).spans, (f" ×{len(group.findings):<4} ", "accent"), (_files(group), "dim")
        )
    yield from _listed("Not checked", audit.unchecked)
    yield from (BLANK, line((CAVEAT, "dim")))


def occurrence_lines(finding: Finding, reveal: bool, mask: Callable[[str], str]) -> list[Line]:
    before, after = (re.sub(r"\s+", " ", mask(side)) for side in finding.context)
    place = f"{finding.file}:{finding.line}" if finding.line else finding.file
    value = clip(finding.value, 200) if reveal else f"[{finding.group}]"
    return [
        line((place, "accent"), (f"  {finding.path}", "dim"), target=finding),
        line("  ", before, (value, "match"), after, hang=2, target=finding),
    ]


def scrub_lines(scrubbed: Scrubbed) -> Iterator[Line]:
    times = sum(replacement.times for replacement in scrubbed.replaced)
    yield line(
        (f"Wrote {scrubbed.out}", "bold"),
        f": {counted(len(scrubbed.replaced), 'value')} replaced, {counted(times, 'time')}",
    )
    yield line("An audit of the copy found nothing.")
    if scrubbed.replaced:
        yield BLANK
    for placeholder, kind, count in scrubbed.replaced:
        yield line("  ", (padded(placeholder, 16), "bold"), padded(kind, 20), (f"×{count:,}", "dim"))
    yield from _listed("Left out", scrubbed.omitted)
    yield from _listed("Kept, though not checked", scrubbed.kept_unchecked)
    yield from (BLANK, line((CAVEAT, "dim")))
