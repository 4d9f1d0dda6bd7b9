"""Reading every file of a bundle for secrets and personal data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.errors import UnreadableError
from trailview.files.lines import TextFile
from trailview.files.source import Source, is_litter
from trailview.model.privacy import Confidence, Kind
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.privacy.contents import ContentScanner, unreadable_because
from trailview.privacy.hits import IMAGE, PATH_JOINT, Hit, Rank, leaves, replaced
from trailview.privacy.known import NAMED_BY_USER, KnownValue, KnownValues, is_distinctive
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.report import Audit, Context, Finding, Group, Unchecked
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner
from trailview.privacy.subject import Subject
from trailview.text.words import counted


class _Sighting(NamedTuple):
    file: str
    line: int | None
    hit: Hit


class Auditor:
    """Audits one bundle, and afterwards masks any text by what it found."""

    def __init__(self, subject: Subject, rules: Rules, known: Iterable[KnownValue] = ()) -> None:
        self.subject, self.rules = subject, rules
        self.placeholders = Placeholders()
        own_id, hints = subject.own_id(), subject.privacy_hints()
        self._own_id = own_id
        self._hints = hints._replace(stand_ins=lambda value: value == own_id or hints.stand_ins(value))
        self._use(
            [*known, *(KnownValue(value, NAMED_BY_USER, Confidence.HIGH) for value in rules.also if value.strip())]
        )
        self._found_values: list[KnownValue] = []
        self._masker: Scanner | None = None

    def _use(self, known: list[KnownValue]) -> None:
        self.contents = ContentScanner(Scanner(self._hints, self.rules, KnownValues(known)), self._hints, self._own_id)

    def run(self, progress: Progress = no_progress, *, look_again: bool = True) -> Audit:
        """A value that only its name or place gave away is looked for once more, wherever it spread."""
        sightings, unchecked = self._read_all(progress_within(progress, 0, 0.6 if look_again else 1))
        known = self.contents.scanner.known.values
        values = {
            KnownValue(hit.value, hit.kind, hit.confidence): hit.rank == Rank.FORMAT
            for _, _, hit in sightings
            if hit.rank != Rank.KNOWN and not hit.whole and not hit.is_opaque
        }
        fresh = [value for value in values if is_distinctive(value.value, value.kind)]
        self._found_values = fresh + [value for value, is_typed in values.items() if is_typed and len(value.value) > 1]
        pieces_of = {
            (hit.whole, hit.kind) for _, _, hit in sightings if hit.rank == Rank.FORMAT and hit.whole != hit.value
        }
        self._found_values += [
            KnownValue(whole, kind, Confidence.MEDIUM) for whole, kind in sorted(pieces_of) if len(whole) >= 4
        ]
        if fresh and look_again:
            is_worth_it = self.contents.may_have_missed(KnownValues(fresh))
            self._use(known + fresh)
            if is_worth_it:
                sightings, unchecked = self._read_all(progress_within(progress, 0.6, 0.4))
        return self._report(sightings, unchecked)

    def mask(self, text: str) -> str:
        """`text` with placeholders for all that the audit found, and for all that its rules find in it."""
        return replaced(text, self._scan_outside(text), self.placeholders)

    def kinds_in(self, texts: Iterable[str]) -> list[str]:
        """The kinds of finding in text that is about to leave unmasked."""
        return sorted({hit.kind for text in texts for hit in leaves(self._scan_outside(text))})

    def _scan_outside(self, text: str) -> tuple[Hit, ...]:
        if self._masker is None:
            self._masker = Scanner(
                self._hints, self.rules, KnownValues(self.contents.scanner.known.values + self._found_values)
            )
        return self._masker.scan(text, "", 1)

    def clean_name(self, name: str) -> str:
        return replaced(name, self._name_hits(name), self.placeholders)

    def _name_hits(self, name: str) -> tuple[Hit, ...]:
        """Without its extension, which would make `ada@corp.com.png` look like no address."""
        stem, dot, extension = name.rpartition(".")
        hits = self.contents.scanner.scan(stem, "", 1) if dot and len(extension) <= 5 else ()
        whole = self.contents.scanner.scan(name, "", 1)
        return hits if len(hits) >= len(whole) else whole

    def _read_all(self, progress: Progress) -> tuple[list[_Sighting], list[Unchecked]]:
        source = self.subject.source
        files = [(source, name) for name in source.names()]
        unchecked = [Unchecked(source.name, notice.text, None, False) for notice in source.damage]
        for name in _beside(source):
            assert source.container is not None
            if is_litter(name):
                files.append((source.container, name))
            else:
                unchecked.append(Unchecked(f"../{name}", "lies beside the bundle, not in it, and was not read"))
        # Compressed text stands for some twenty times its size.
        weights = [
            (holder.size(name) or 0) * (20 if name.endswith((".zst", ".gz")) else 1) + 1 for holder, name in files
        ]
        sightings: list[_Sighting] = []
        done, total = 0, sum(weights)
        for (holder, name), weight in zip(files, weights, strict=True):
            sightings += (
                _Sighting(name, None, hit._replace(path="file name")) for hit in leaves(self._name_hits(name))
            )
            file = TextFile(holder, name, progress_within(progress, done / total, weight / total))
            done += weight
            try:
                reason = unreadable_because(holder, name)
            except UnreadableError as error:
                reason = error.cause
            if reason:
                unchecked.append(Unchecked(name, reason, name))
            else:
                sightings += self._read(file)
                unchecked += (Unchecked(name, doubt, name, False) for doubt in self.contents.doubts)
        opaque = Counter((file, hit.kind) for file, _, hit in sightings if hit.is_opaque)
        for (name, kind), count in opaque.items():
            what = (
                counted(count, "embedded image")
                if kind == IMAGE
                else counted(count, "stretch", "stretches") + " of encoded binary data"
            )
            unchecked.append(Unchecked(name, f"holds {what}, which no text rule can check", name, False))
        return sightings, unchecked

    def _read(self, file: TextFile) -> Iterator[_Sighting]:
        for chunk, pieces in self.contents.read(file):
            self.placeholders.reserve(chunk.data)
            for piece in pieces:
                line, counted_up_to = piece.line, 0
                for hit in leaves(piece.hits):
                    line += piece.text.count("\n", counted_up_to, hit.start)
                    counted_up_to = hit.start
                    yield _Sighting(file.name, line, hit._replace(encoders=()))

        aside = re.sub(rb"[^ -~]+", b" ", b" ".join(file.layers.asides)).decode()
        for hit in leaves(self.contents.scanner.scan(aside) or self._name_hits(aside.strip())):
            yield _Sighting(file.name, 1, hit._replace(path="compression header"))

    def _report(self, sightings: list[_Sighting], unchecked: list[Unchecked]) -> Audit:
        self._masker = None
        findings: list[Finding] = []
        members: dict[str, list[Finding]] = {}
        groups: dict[str, Group] = {}
        for file, line, hit in sightings:
            kind = (self._hints.image_kind if hit.kind == IMAGE else "") if hit.is_opaque else hit.kind
            if not kind or hit.confidence < self.rules.min_confidence:
                continue
            name = self.placeholders.name(hit)
            typed = Kind(kind, name.rpartition("-")[0], hides_start=kind == "password")
            group = groups.setdefault(name, Group(name, typed, hit.confidence, hit.whole or hit.value, ()))
            if hit.confidence > group.confidence:
                groups[name] = group._replace(confidence=hit.confidence)
            finding = Finding(
                self.clean_name(file),
                line,
                ".".join(map(self.mask, hit.path.split(PATH_JOINT))),
                group.kind,
                hit.confidence,
                name,
                hit.value,
                file,
                hit.path.replace(PATH_JOINT, "."),
                Context(*hit.context),
            )
            members.setdefault(name, []).append(finding)
            findings.append(finding)
        filled = [group._replace(findings=tuple(members[group.name])) for group in groups.values()]
        ranked = sorted(filled, key=lambda group: (-group.confidence, group.kind))
        listed = tuple(entry._replace(file=self.clean_name(entry.file)) for entry in unchecked)
        return Audit(tuple(findings), listed, tuple(ranked), len(self.subject.source.names()))


def _beside(source: Source) -> Iterator[str]:
    """The files that came in the same archive or folder as the bundle, without being part of it."""
    container = source.container
    for name in container.names() if container else ():
        label = f"{container.label.rstrip('/')}/{name}/" if container else ""
        if not label.startswith(f"{source.label}/") and not f"{source.label}/".startswith(label):
            yield name
