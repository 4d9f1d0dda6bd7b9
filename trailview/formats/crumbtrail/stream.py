"""Choosing which of a session's streams to read, and saying what is amiss with them."""

from __future__ import annotations

from collections.abc import Set

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import read_stream
from trailview.events.skimming import Skim
from trailview.files.lines import TextFile, read_object
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.wording import words
from trailview.model.events import Role
from trailview.model.facts import Kinds
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress
from trailview.text.jsonio import as_dict, as_number
from trailview.text.words import counted

# From these sizes on, a skim is quicker than the whole index.
_LONG_LOG = 2_000_000
_LONG_COMPRESSED_STREAM = 200_000
_LOG_IS_READ = "the events come from the plain log; the candidates predate the late ones"


def is_long(files: SessionFiles) -> bool:
    for name in files.stream_names():
        threshold = _LONG_LOG if name == names.LOG else _LONG_COMPRESSED_STREAM
        if (files.source.size(name) or 0) > threshold:
            return True
    return False


def read_best(files: SessionFiles, kinds: Kinds, progress: Progress, skim: Skim | None = None) -> EventBuilder:
    """The compressed stream, unless it is stale, or damaged beside a plain log."""
    choices = files.stream_names()
    if files.log_has_more:
        note_stale(files, _LOG_IS_READ)
        choices = [names.LOG]
    return _read_first_sound(files, choices, kinds, progress, skim)


def read_kinds(files: SessionFiles, kinds: Kinds, progress: Progress, wanted: Set[str]) -> EventIndex | None:
    """None unless the choice of stream is clear, and it shows no damage and no loss."""
    from trailview.events.picking import events_of_kinds  # Deferred: re2 would delay the first screen.

    choices = files.stream_names()
    if files.log_has_more or not choices:
        return None
    file = TextFile(files.source, choices[0], progress)
    events = events_of_kinds(file, kinds, wanted)
    if events is None or file.lines < (files.stated_count or 0):
        return None
    note_gaps_in_stream(files, events)
    return events


def read_as_agent(files: SessionFiles, kinds: Kinds, progress: Progress, skim: Skim) -> EventBuilder:
    """`getWindow` reads the compressed stream whatever state it is in."""
    if files.log_has_more:
        note_stale(files, f"an agent sees only {names.COLD}, as here")
    return _read_first_sound(files, files.stream_names()[:1], kinds, progress, skim)


def _read_first_sound(
    files: SessionFiles, choices: list[str], kinds: Kinds, progress: Progress, skim: Skim | None
) -> EventBuilder:
    source = files.source
    if not choices:
        return EventBuilder(kinds, names.COLD, source.notices, source.limits)
    file = TextFile(source, choices[0], progress)
    builder = read_stream(file, kinds, skim)
    events = builder.snapshot()
    if (file.damage or not events.numbered) and len(choices) > 1:
        _note_fallback(file, choices[1])
        builder = read_stream(TextFile(source, choices[1], progress), kinds, skim)
        events = builder.snapshot()
    _note_losses(files, events)
    return builder


def _note_fallback(file: TextFile, other: str) -> None:
    if file.damage or file.length:
        file.source.notices.add(NoticeKind.DAMAGE, f"the events come from {other}, since {file.name} is damaged")
    else:
        file.source.notices.add(NoticeKind.MISSING, f"the events come from {other}, since {file.name} is empty")


def _note_losses(files: SessionFiles, events: EventIndex) -> None:
    stated = files.stated_count
    if stated is not None and events.numbered < stated:
        text = f"{events.name} holds {events.numbered:,} of the {counted(stated, 'event')} that the manifest states"
        files.source.notices.add(NoticeKind.DAMAGE, text)
    note_gaps_in_stream(files, events)


def note_condition(files: SessionFiles) -> None:
    notices = files.source.notices
    if not files.is_finalized:
        notices.add(
            NoticeKind.CONDITION,
            "still being captured, or never finalized: there are no candidates yet, "
            "and the markers come from the stream",
        )
    elif not files.stream_names():
        notices.add(NoticeKind.MISSING, f"{names.COLD} and {names.LOG} are missing: there are no events to show")
    _note_hot_files(files)
    if files.source.has(names.COLD) and files.is_stale:
        note_stale(files, _LOG_IS_READ)
    truncation = read_object(files.source, names.TRUNCATED)
    if truncation is not None:
        dropped = words(truncation, "eventsDropped") or "some"
        notices.add(NoticeKind.LIMIT, f"the capture was cut short at its size cap: {dropped} events were dropped")


def _note_hot_files(files: SessionFiles) -> None:
    """Reading the meta file notes its damage, also for a command that needs nothing from it."""
    is_a_whole_session = bool(files.meta) or files.source.has(names.MANIFEST)
    if is_a_whole_session and files.is_finalized and not files.source.has(names.INDEX):
        origin = "the stream" if files.stream_names() else "the manifest"
        text = f"{names.INDEX} is missing: the recorder's verdict and markers are worked out from {origin}"
        files.source.notices.add(NoticeKind.MISSING, text)


def note_stale(files: SessionFiles, consequence: str) -> None:
    text = f"{names.LOG} has events that {names.COLD} lacks: {consequence}"
    files.source.notices.add(NoticeKind.CONDITION, text, topic="stale")


def note_gaps_in_index(files: SessionFiles) -> None:
    counts = as_dict(as_dict(files.index).get("stats"))
    _note_gaps(files, int(as_number(counts.get("capture_gap")) or 0))


def note_gaps_in_stream(files: SessionFiles, events: EventIndex) -> None:
    _note_gaps(files, len(events.with_role(Role.GAP)))


def _note_gaps(files: SessionFiles, count: int) -> None:
    if count:
        text = f"the capture has {counted(count, 'gap')}; filter by kind:capture_gap to see where"
        files.source.notices.add(NoticeKind.MISSING, text, topic="gaps")
