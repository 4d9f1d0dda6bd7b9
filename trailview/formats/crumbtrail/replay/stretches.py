"""Which chunks belong together.

Each page load numbers its chunks from 0 and overwrites those of the load before, so files that are neighbours by name
can be of different loads. Only their times tell.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from trailview.errors import ReplayError
from trailview.files.lines import read_object
from trailview.files.source import Source
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.replay.chunks import Chunk, chunks_in
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.page import Entered
from trailview.model.progress import Progress
from trailview.model.replay import Record, Snapshot, Stretch
from trailview.text.jsonio import as_dicts, as_number

_RECORDS_BETWEEN_REPORTS = 20
_OVERWRITTEN = "the snapshot that this part of the replay builds on was overwritten when the recorder began anew"
_EARLIER_LOAD = "this is an earlier page load or recording, whose snapshot the next one overwrote"
_MASKED = "the recorder masked all text, and that of inline style sheets too, so hidden parts can show"


class _Listing:
    """What `replay.json` says. It describes the last page load only."""

    def __init__(self, source: Source) -> None:
        stated = read_object(source, names.REPLAY) or {}
        self.started_at = as_number(stated.get("startedAt"))
        self.is_truncated = stated.get("truncated") is True
        self.masks_text = stated.get("masking") == "text_masked"
        self.dropped = as_number(stated.get("droppedChunks")) or 0
        self.entries: dict[int, dict[str, Json]] = {}
        for entry in as_dicts(stated.get("chunks")):
            if type(seq := entry.get("seq")) is int:
                self.entries[seq] = entry

    def is_of_an_earlier_load(self, chunk: Chunk) -> bool:
        return self.started_at is not None and chunk.base < self.started_at

    def says_checkout(self, chunk: Chunk) -> bool | None:
        """None where it describes another file of that name, or none."""
        entry = self.entries.get(chunk.seq, {})
        first_record = as_number(entry.get("startOffsetMs"))
        checkout = entry.get("checkout")
        if self.started_at is None or first_record is None or not isinstance(checkout, bool):
            return None
        return checkout if self.started_at <= chunk.base <= self.started_at + first_record else None


class _Run(NamedTuple):
    """Chunks of one page load with none missing between them."""

    chunks: list[Chunk]
    checkouts: list[int]  # The positions of those that open with a snapshot.


def stretches_of(source: Source) -> list[Stretch]:
    return _Joiner(source).stretches()


class _Joiner:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._listing = _Listing(source)
        self._faults: dict[int, str] = {}  # By seq, for the files that cannot be read.
        self._chunks: dict[int, Chunk] = {}

    def stretches(self) -> list[Stretch]:
        runs = self._runs()
        for seq in self._listing.entries:
            if seq not in self._chunks and seq not in self._faults:
                self._source.notices.add(NoticeKind.MISSING, _missing(seq))
                break
        return [stretch for run in runs for stretch in self._stretches_in(run)]

    def _runs(self) -> list[_Run]:
        runs: list[_Run] = []
        for chunk in chunks_in(self._source):
            try:
                base = chunk.base
                is_checkout = self._is_checkout(chunk)
            except ReplayError as fault:
                self._faults[chunk.seq] = str(fault)
                self._source.notices.add(NoticeKind.LIMIT if fault.is_a_limit else NoticeKind.DAMAGE, str(fault))
                continue
            previous = runs[-1].chunks[-1] if runs else None
            if previous is None or base < previous.base or not self._follows(previous, chunk):
                runs.append(_Run([], []))
            if is_checkout:
                runs[-1].checkouts.append(len(runs[-1].chunks))
            runs[-1].chunks.append(chunk)
            self._chunks[chunk.seq] = chunk
        return runs

    def _is_checkout(self, chunk: Chunk) -> bool:
        stated = self._listing.says_checkout(chunk)
        return chunk.opens_with_a_snapshot() if stated is None else stated

    def _follows(self, earlier: Chunk, chunk: Chunk) -> bool:
        is_same_load = self._listing.is_of_an_earlier_load(earlier) == self._listing.is_of_an_earlier_load(chunk)
        return chunk.seq == earlier.seq + 1 and is_same_load

    def _stretches_in(self, run: _Run) -> Iterator[Stretch]:
        starts = sorted({0, *run.checkouts})
        for start, end in zip(starts, [*starts[1:], len(run.chunks)], strict=True):
            has_snapshot = start in run.checkouts
            yield Stretch(
                start=run.chunks[start].base,
                read=partial(_read, run.chunks[:start], run.chunks[start:end], has_snapshot),
                lacks="" if has_snapshot else self._why_no_snapshot(run.chunks[0]),
                continues=bool(run.checkouts) and start > run.checkouts[0],
                cut_off=self._why_cut_off(run.chunks[-1]) if end == len(run.chunks) else "",
                caveat=_MASKED if self._listing.masks_text else "",
                masked_under="data-crumbtrail-mask",
            )

    def _why_no_snapshot(self, first: Chunk) -> str:
        if self._listing.is_of_an_earlier_load(first):
            return _EARLIER_LOAD
        if first.seq == 0:
            return f"{first.name} lacks its snapshot"
        if first.seq - 1 in self._chunks:
            return _OVERWRITTEN
        return self._faults.get(first.seq - 1) or _missing(first.seq - 1)

    def _why_cut_off(self, last: Chunk) -> str:
        listing = self._listing
        next_seq = last.seq + 1
        later = [chunk for chunk in self._chunks.values() if chunk.seq > next_seq and chunk.base >= last.base]
        is_listed = listing.says_checkout(last) is not None
        if next_seq in self._faults:
            return self._faults[next_seq]
        was_written = bool(later) or (is_listed and any(seq > last.seq for seq in listing.entries))
        if next_seq not in self._chunks and was_written:
            return _missing(next_seq)
        if is_listed and listing.is_truncated:
            return "the recorder stopped the replay at its limit of size or time"
        dropped_earlier = next_seq - len(listing.entries)
        if is_listed and listing.dropped > dropped_earlier:
            return "the recorder could not send the replay's last chunks"
        return ""


def _missing(seq: int) -> str:
    return f"the replay's chunk replay-{seq:06}.json.gz is missing"


def _read(
    earlier: Sequence[Chunk], chunks: Sequence[Chunk], has_snapshot: bool, progress: Progress
) -> Iterator[Record]:
    awaits_snapshot = has_snapshot
    for position, chunk in enumerate(chunks):
        for count, record in enumerate(chunk.records()):
            if count % _RECORDS_BETWEEN_REPORTS == 0:
                progress(position / len(chunks))
            if isinstance(record, Snapshot):
                yield record._replace(entered=_entered_in(earlier))
            elif awaits_snapshot:
                raise ReplayError(f"{chunk.name} lacks its snapshot")
            else:
                yield record
            awaits_snapshot = False


def _entered_in(chunks: Sequence[Chunk]) -> dict[int, Entered]:
    """No snapshot holds the values of fields."""
    entered: dict[int, Entered] = {}
    for chunk in chunks:
        try:
            later = chunk.entered
        except ReplayError:  # Its own stretch reports it. Any value may have changed in it.
            entered = {}
        else:
            entered = {id_: value for id_, value in entered.items() if id_ not in later} | later
    return entered
