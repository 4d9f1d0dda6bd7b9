"""Lines for an audit and a scrub."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from trailview.model.privacy import Confidence
from trailview.privacy.report import (
    PICTURE_CAVEAT,
    Audit,
    AuditVerdict,
    Finding,
    Group,
    Kept,
    KeptPicture,
    ReadPicture,
    Replacement,
    Scrubbed,
    Sparing,
    Unchecked,
)
from trailview.render.lines import BLANK, Line, line, padded
from trailview.render.overview import section
from trailview.render.styles import Style
from trailview.text import jsonio
from trailview.text.words import clip, counted

CAVEAT = "Rules cannot recognise every name or secret, so read the bundle before you share it."

_CONFIDENCE_STYLES = {Confidence.LOW: Style.DIM, Confidence.MEDIUM: Style.WARN, Confidence.HIGH: Style.ERROR}
_CONFIDENCE_WIDTH = 7
_KIND_WIDTH = 19
_VALUE_WIDTH = 24
_PLACEHOLDER_WIDTH = 16
_REPLACED_KIND_WIDTH = 20
_LONGEST_VALUE = 200
_MOST_OF_A_KIND = 8
_FOLDED_FROM = 3  # So many files in one folder are named as one.


def audit_lines(audit: Audit, reveal: bool) -> Iterator[Line]:
    yield verdict_line(audit)
    if audit.groups:
        yield BLANK
    for group in audit.groups:
        yield _group_line_with_places(group, reveal)
    yield from _unchecked_section("Not checked", audit.unchecked)
    yield BLANK
    if audit.stills:
        yield line((f"Read the text of {counted(len(audit.stills), 'picture')}. {PICTURE_CAVEAT}", Style.DIM))
    yield line((CAVEAT, Style.DIM))


def verdict_line(audit: Audit) -> Line:
    if audit.verdict is AuditVerdict.NONE_FOUND:
        return line((f"Nothing found in {counted(audit.file_count, 'file')}", Style.BOLD))
    if audit.verdict is AuditVerdict.UNCHECKED:
        return line(("Nothing found, but not everything could be checked", Style.WARN))
    files = {finding.file for finding in audit.findings}
    return line(
        (f"{counted(len(audit.groups), 'value')} found", Style.ALARM),
        f", {counted(len(audit.findings), 'time')} in {len(files)} of {counted(audit.file_count, 'file')}",
    )


def group_line(group: Group, reveal: bool, value_width: int = 0) -> Line:
    preview = clip(group.preview(reveal), _LONGEST_VALUE)
    return line(
        (padded(group.confidence.word, _CONFIDENCE_WIDTH), _CONFIDENCE_STYLES[group.confidence]),
        padded(group.kind.name, _KIND_WIDTH),
        (preview.ljust(value_width), Style.BOLD),
        target=group,
    )


def unchecked_line(entry: Unchecked) -> Line:
    return line(entry.file, (f": {entry.reason}", Style.DIM), target=entry)


def picture_line(picture: ReadPicture, findings: int) -> Line:
    found = counted(findings, "finding") if findings else "nothing found"
    return line(picture.picture.name, (f": {found}", Style.DIM), target=picture)


def picture_finding_lines(findings: Sequence[Finding]) -> list[Line]:
    lines = [
        line((padded(f"[{each.group}]", _PLACEHOLDER_WIDTH), Style.MATCH), each.kind.name, target=each)
        for each in findings
    ]
    return [*lines, line((PICTURE_CAVEAT, Style.DIM))]


def occurrence_lines(finding: Finding, reveal: bool, mask: Callable[[str], str]) -> list[Line]:
    """Two lines: where the value is, and the text around it."""
    before = _on_one_line(mask(finding.context.before))
    after = _on_one_line(mask(finding.context.after))
    value = clip(finding.value, _LONGEST_VALUE) if reveal else f"[{finding.group}]"
    return [
        line((_place(finding), Style.ACCENT), (f"  {finding.path}", Style.DIM), target=finding),
        line("  ", before, (value, Style.MATCH), after, hang=2, target=finding),
    ]


def scrub_lines(scrubbed: Scrubbed) -> Iterator[Line]:
    times = sum(replacement.times for replacement in scrubbed.replaced)
    yield line(
        (f"Wrote {scrubbed.out}", Style.BOLD),
        f": {counted(len(scrubbed.replaced), 'value')} replaced, {counted(times, 'time')}",
    )
    yield line(_closing_words(scrubbed), hang=0)
    yield from _marks_section(scrubbed)
    if scrubbed.replaced:
        yield BLANK
    yield from _replacement_lines(scrubbed.replaced)
    yield from _pictures_section(scrubbed.pictures)
    yield from _kept_section(scrubbed.kept)
    yield from _unchecked_section("Left out", scrubbed.omitted)
    yield from _unchecked_section("Kept, though not checked", scrubbed.kept_unchecked)
    if not scrubbed.holds_receipt:
        yield BLANK
        yield section("Receipt, for which one file has no room")
        yield line(jsonio.dumps(dict(scrubbed.receipt)), hang=2)
    yield BLANK
    yield line((CAVEAT, Style.DIM))


def _marks_section(scrubbed: Scrubbed) -> Iterator[Line]:
    if not scrubbed.marks:
        return
    count = counted(len(scrubbed.marks), "mark")
    yield BLANK
    yield section(f"{count} for the recipient")
    if scrubbed.notes_file:
        yield line(f"  Send {scrubbed.notes_file} along, and keep it beside the copy.", hang=2)
    for mark in scrubbed.marks:
        yield line((f"  @{mark.event} ", Style.DIM), mark.remark, hang=4)


def _closing_words(scrubbed: Scrubbed) -> str:
    words = "The copy was checked, and holds none of them."
    if unpainted := sum(each.values for each in scrubbed.kept if each.why is Sparing.UNPAINTED):
        words = f"The copy was checked. Its video or GIFs still show {counted(unpainted, 'value')} that the rules find."
    if kept := sum(each.values for each in scrubbed.kept if each.why is not Sparing.UNPAINTED):
        words += f" It still holds {counted(kept, 'other value')} that the rules find."
    if scrubbed.kept_unchecked:
        words += " Not all of it could be checked."
    if scrubbed.omitted:
        words += f" It lacks {counted(len(scrubbed.omitted), 'file')}."
    return words


def _pictures_section(pictures: Sequence[KeptPicture]) -> Iterator[Line]:
    if not pictures:
        return
    painted = [picture for picture in pictures if picture.painted]
    yield BLANK
    yield section("Pictures, read again and without their metadata")
    for picture in painted[:_MOST_OF_A_KIND]:
        yield line("  ", picture.name, (f": {counted(picture.painted, 'finding')} painted over", Style.DIM))
    if len(painted) > _MOST_OF_A_KIND:
        yield line((f"  {len(painted) - _MOST_OF_A_KIND:,} more were painted; the receipt lists them", Style.DIM))
    if len(pictures) > len(painted):
        yield line((f"  {counted(len(pictures) - len(painted), 'picture')} with nothing found", Style.DIM))
    yield line("  ", (PICTURE_CAVEAT, Style.WARN), hang=2)


def _kept_section(all_kept: Sequence[Kept]) -> Iterator[Line]:
    if not all_kept:
        return
    yield BLANK
    yield section("Still in the copy")
    for kept in all_kept:
        counts = f"{counted(kept.values, 'value')}, {counted(kept.times, 'time')}"
        yield line("  ", padded(kept.kind, _REPLACED_KIND_WIDTH), counts, (f": {kept.why}", Style.WARN), hang=4)


def _group_line_with_places(group: Group, reveal: bool) -> Line:
    return line(
        *group_line(group, reveal, value_width=_VALUE_WIDTH).spans,
        (f" ×{len(group.findings):<4} ", Style.ACCENT),
        (_places(group), Style.DIM),
    )


def _places(group: Group) -> str:
    """The first place exactly, then the other files, with a crowded folder as one."""
    other_files = group.files[1:]
    files_by_folder = Counter(_folder(name) for name in other_files if "/" in name)
    places = [_place(group.findings[0])]
    for name in other_files:
        folder = _folder(name)
        if files_by_folder[folder] >= _FOLDED_FROM:
            places.append(f"{folder}/* ({files_by_folder[folder]})")
        else:
            places.append(name)
    return ", ".join(dict.fromkeys(places))


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def _place(finding: Finding) -> str:
    place = finding.file if finding.line is None else f"{finding.file}:{finding.line}"
    if finding.picture is None:
        return place
    if finding.picture.ms is not None:
        return f"{place} at {finding.picture.ms / 1000:.1f} s"
    box = finding.picture.boxes[0]
    return f"{place} at {box.left},{box.top}"


def _on_one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _replacement_lines(replacements: Sequence[Replacement]) -> Iterator[Line]:
    """Many of one kind are one line, or what was kept and left out would scroll away."""
    by_kind: dict[str, list[Replacement]] = {}
    for replacement in replacements:
        by_kind.setdefault(replacement.kind.name, []).append(replacement)
    for first, *others in by_kind.values():
        if len(others) < _MOST_OF_A_KIND:
            yield from map(_replacement_line, (first, *others))
            continue
        times = first.times + sum(other.times for other in others)
        yield _replacement_line(first._replace(placeholder=counted(len(others) + 1, "value"), times=times))


def _replacement_line(replacement: Replacement) -> Line:
    return line(
        "  ",
        (padded(replacement.placeholder, _PLACEHOLDER_WIDTH), Style.BOLD),
        padded(replacement.kind.name, _REPLACED_KIND_WIDTH),
        (f"×{replacement.times:,}", Style.DIM),
    )


def _unchecked_section(title: str, entries: Sequence[Unchecked]) -> Iterator[Line]:
    if not entries:
        return
    yield BLANK
    yield section(title)
    crowding = Counter((_folder(entry.file), entry.reason) for entry in entries)
    for entry in dict.fromkeys(_folded(entry, crowding[_folder(entry.file), entry.reason]) for entry in entries):
        yield line("  ", *unchecked_line(entry).spans)


def _folded(entry: Unchecked, like_it_in_its_folder: int) -> Unchecked:
    folder = _folder(entry.file)
    if not folder or like_it_in_its_folder <= _MOST_OF_A_KIND:
        return entry
    return Unchecked(f"{folder}/* ({like_it_in_its_folder:,} files)", entry.reason)
