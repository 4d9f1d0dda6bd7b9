"""Where a finding is, with the line around it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from trailview.files.lines import TextFile
from trailview.privacy.report import Finding, Group
from trailview.render import privacy
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.text.words import clip, counted
from trailview.tui.jobs import Job
from trailview.tui.screens.decisions import Audited

_MOST_READ = 20  # Later places have only the context that the audit kept.
_LONGEST_LINE = 64 << 10
_AROUND = 110
_COMPRESSED = (".zst", ".gz")
_LONGEST_VALUE = 200


def originals(group: Group, audited: Audited) -> Sequence[Finding]:
    """Copies in derived files count only where there is nothing else."""
    files = {each.stored_file for each in group.findings}
    compressed_copies = {name + suffix for name in files for suffix in _COMPRESSED}
    copies = audited.derived_files | compressed_copies
    return [each for each in group.findings if each.stored_file not in copies] or group.findings


def folded_lines(group: Group, audited: Audited) -> list[Line]:
    shown = originals(group, audited)
    if len(shown) == len(group.findings):
        return []
    files = {each.file for each in group.findings} - {each.file for each in shown}
    return [
        line((f"and {len(group.findings) - len(shown):,} more in {counted(len(files), 'derived file')}", Style.DIM))
    ]


def place_lines(finding: Finding, audited: Audited, around: str | None, *, reveal: bool, is_kept: bool) -> list[Line]:
    """Two lines. `around` is the masked line that it stands in, where that has been read."""
    mask = audited.auditor.mask if finding.picture is None else audited.auditor.mask_picture_text
    place, context = privacy.occurrence_lines(finding, reveal=reveal, mask=mask)
    placeholder = f"[{finding.group}]"
    value = "[kept]" if is_kept else placeholder
    if reveal:
        value = clip(finding.value, _LONGEST_VALUE)
    before, found, after = re.sub(r"\s+", " ", around or "").partition(placeholder)
    if not found:
        spans = [(value, style) if style is Style.MATCH else (text, style) for text, style in context.spans]
        return [place, context._replace(spans=tuple(spans))]
    if len(before) > _AROUND:
        before = "…" + before[-_AROUND:]
    return [place, line("  ", before, (value, Style.MATCH), clip(after, _AROUND), hang=2, target=finding)]


def read_surroundings(findings: Sequence[Finding], audited: Audited, job: Job) -> dict[Finding, str]:
    wanted: dict[str, dict[int, Finding]] = defaultdict(dict)
    for finding in findings[:_MOST_READ]:
        if finding.line is not None and finding.picture is None:
            wanted[finding.stored_file].setdefault(finding.line, finding)
    surroundings = {}
    for name, by_line in wanted.items():
        last = max(by_line)
        for number, data in enumerate(_lines_of(TextFile(audited.auditor.subject.source, name, job)), 1):
            if number in by_line and len(data) <= _LONGEST_LINE:
                surroundings[by_line[number]] = _masked(data.decode("utf-8", "replace"), by_line[number], audited)
            if number == last:
                break
    return surroundings


def _lines_of(file: TextFile) -> Iterator[bytes]:
    """A line that is too long to show may be cut, but stays too long."""
    rest = b""
    for block in file.blocks():
        *whole, rest = (rest[: _LONGEST_LINE + 1] + block).split(b"\n")
        yield from whole
    yield rest


def _masked(text: str, finding: Finding, audited: Audited) -> str:
    """Empty where a line by itself does not give away all that the audit found in it, as in a table's row."""
    masked = audited.auditor.mask(text)
    for other in audited.audit.findings:
        is_here = other.line == finding.line and other.stored_file == finding.stored_file
        if is_here and other.picture is None and f"[{other.group}]" not in masked:
            return ""
    return masked
