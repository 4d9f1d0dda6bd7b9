"""Auditing a bundle for secrets and personal data, and masking other text by what was found."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from trailview.cores import helper_count
from trailview.formats.exchanges.senses import senses_in_entry
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.privacy import Confidence, Kind, PrivacyHints
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.model.structure import Layout
from trailview.privacy.contents.helpers import LineClearer
from trailview.privacy.contents.lookahead import HelperPlan
from trailview.privacy.contents.reader import ContentReader
from trailview.privacy.contents.shortcuts import Care
from trailview.privacy.detectors.emails import EMAIL
from trailview.privacy.detectors.people import NAME
from trailview.privacy.entries import unmatched_notices
from trailview.privacy.hits import Hit, Rank, Replacement, leaves, replaced, replacements_for
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValue, KnownValues
from trailview.privacy.matching.names import name_in_address
from trailview.privacy.names.api import NameSource
from trailview.privacy.pictures.finder import Finder
from trailview.privacy.pictures.gallery import Gallery
from trailview.privacy.pictures.sightings import sightings_in
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.preparation import prepare
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.report import Audit
from trailview.privacy.reporting import report_of
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner
from trailview.privacy.subject import Subject
from trailview.privacy.survey import Sighting, Survey, file_name_hits
from trailview.text import jsonio

_PREPARING = 0.9  # Its share of the progress, where an extra's model is used.
_FIRST_READING = 0.6  # Its share of the progress, where there may be a second.
_WHOLE_WORDS_ONLY = "--also: a short word matches whole words only, and stays where it stands inside longer ones"
_SHORTEST_TYPED_VALUE = 2
_SHORTEST_TYPED_WHOLE = 4


class Auditor:
    """Audits one bundle, and afterwards masks any text by what it found."""

    def __init__(
        self,
        subject: Subject,
        rules: Rules,
        known: Iterable[KnownValue] = (),
        *,
        care: Care = Care.USUAL,
        recognisers: Recognisers | None = None,
    ) -> None:
        self.recognisers = recognisers or Recognisers()
        self._names = self.recognisers.names(rules.names_model) if rules.finds_names else None
        self._care = care
        self.subject = subject
        self.rules = rules
        self.placeholders = Placeholders()
        self._own_id = subject.own_id()
        self._hints = _with_stand_in(subject.privacy_hints(), self._own_id)
        named = [KnownValue(value, NAMED_BY_USER, Confidence.HIGH) for value in rules.also if value.strip()]
        self.reader = self._reader_knowing([*known, *named], self._names)
        self._values_to_mask: list[KnownValue] = []
        self._masker: Scanner | None = None
        self._masker_of_pictures: Finder | None = None
        self._masker_of_prose: Scanner | None = None
        self.gallery = Gallery()

    @property
    def known_values(self) -> list[KnownValue]:
        """The values that are looked for everywhere in the bundle."""
        return self.reader.scanner.known.values

    @property
    def layout(self) -> Layout:
        return self._hints.layout

    @property
    def image_kind(self) -> Kind | None:
        """Set where an image inside the text is a finding of this kind."""
        return self._hints.image_kind

    def run(self, progress: Progress = no_progress, *, look_again: bool = True) -> Audit:
        """A value that only its name or place gave away is looked for once more, wherever it spread."""
        if self.rules.reads_pictures or self.rules.finds_names:
            self._prepare(progress_within(progress, 0, _PREPARING))
            progress = progress_within(progress, _PREPARING, 1 - _PREPARING)
        survey = self._survey(progress_within(progress, 0, _FIRST_READING) if look_again else progress)
        if self.reader.scanner.known.saw_named_word_inside_another:
            self.subject.source.notices.add(NoticeKind.ADVICE, _WHOLE_WORDS_ONLY)
        distinctive = self._learn_from(survey.sightings)
        in_pictures = self._sightings_in_pictures(progress)
        if in_pictures:
            distinctive = self._learn_from(survey.sightings + in_pictures)
        self._note_unmatched_entries(survey.sightings + in_pictures)
        if look_again and distinctive:
            survey = self._look_again(
                survey, distinctive, progress_within(progress, _FIRST_READING, 1 - _FIRST_READING)
            )
            in_pictures = self._sightings_in_pictures(progress)
        survey.sightings += in_pictures
        return report_of(survey, self)

    def _prepare(self, progress: Progress) -> None:
        reader_with = partial(self._reader_knowing, self.known_values)
        self.gallery = prepare(self.subject.source, self.rules, self.recognisers, reader_with, progress)

    def _look_again(self, survey: Survey, new_values: list[KnownValue], progress: Progress) -> Survey:
        may_have_missed = self.reader.may_have_missed(KnownValues(new_values))
        self.reader = self._reader_knowing(self.known_values + new_values, self._names)
        self._forget_maskers()
        if not may_have_missed:
            return survey
        survey.sightings.clear()  # There can be millions, and the next survey makes them all anew.
        return self._survey(progress)

    def _sightings_in_pictures(self, progress: Progress) -> list[Sighting]:
        """Their text has been read, so this is quick. It can still be cancelled."""
        if not self.gallery.exhibits:
            return []
        return sightings_in(self.gallery, self.picture_finder(), progress_within(progress, _FIRST_READING, 0))

    def picture_finder(self) -> Finder:
        """A screen shows what was typed, so it knows those values too."""
        return Finder(self._scanner_knowing_all(self._names))

    def prepare_to_mask(self, progress: Progress) -> None:
        """One reading, which goes on past a file that is too large: nothing is shown from that either."""
        survey = Survey(self.reader, self.placeholders, self.gallery, passes_limits=True)
        survey.read_all(self.subject.source, progress)
        self._learn_from(survey.sightings)
        report_of(survey, self)  # It numbers the placeholders as an audit does.

    def _note_unmatched_entries(self, sightings: list[Sighting]) -> None:
        if not self.rules.entries:
            return
        hits = [sighting.hit for sighting in sightings]
        seen = [*(hit.value for hit in hits), *(hit.whole_value for hit in hits), *self.reader.scanner.allowed_seen]
        for text in unmatched_notices(self.rules.entries, seen):
            self.subject.source.notices.add(NoticeKind.ADVICE, text)

    def _learn_from(self, sightings: list[Sighting]) -> list[KnownValue]:
        """Returns the new values that are worth looking for elsewhere."""
        hits = [sighting.hit for sighting in sightings if sighting.may_spread]
        found = _newly_found(hits)
        distinctive = [value for value in found if value.is_distinctive]
        self._values_to_mask = distinctive + _typed_values(found) + _typed_wholes(hits)
        self._forget_maskers()
        return distinctive

    def _forget_maskers(self) -> None:
        """They know fewer values than there are by now."""
        self._masker = None
        self._masker_of_pictures = None
        self._masker_of_prose = None

    def mask(self, text: str) -> str:
        """`text` with placeholders for all that the audit found, and for all that its detectors find in it."""
        return replaced(text, self._scan_outside(text), self.placeholders.text)

    def mask_entry(self, entry: Json) -> str:
        """A HAR entry as masked JSON."""
        text = jsonio.dumps(entry)
        senses = senses_in_entry(entry) if self._hints.senses_in else ()
        self._masker = self._masker or self._scanner_knowing_all(None)
        return replaced(text, self._masker.scan_record(text, senses), self.placeholders.text)

    def mask_picture_text(self, text: str) -> str:
        """Like `mask`, for text that OCR read, in which a known value may be misspelt."""
        self._masker_of_pictures = self._masker_of_pictures or Finder(self._scanner_knowing_all(None))
        return replaced(text, self._masker_of_pictures.hits_in(text), self.placeholders.text)

    def hits_in_prose(self, text: str) -> tuple[Hit, ...]:
        """What `mask` would replace in text that a person wrote, and the names that the model finds there."""
        self._masker_of_prose = self._masker_of_prose or self._scanner_knowing_all(self._names)
        return self._masker_of_prose.scan_value(text)

    def replacements(self, text: str) -> Iterable[Replacement]:
        """What `mask` would change, in order."""
        return replacements_for(self._scan_outside(text), self.placeholders.text)

    def mask_file_name(self, name: str) -> str:
        return replaced(name, file_name_hits(self.reader.scanner, name), self.placeholders.text)

    def kinds_in(self, texts: Iterable[str]) -> list[str]:
        """The names of the kinds of finding in text that is about to leave unmasked."""
        return sorted({hit.kind.name for text in texts for hit in leaves(self._scan_outside(text))})

    def _reader_knowing(self, known: list[KnownValue], names: NameSource | None) -> ContentReader:
        may_glance = self._care is not Care.EVERY_LINE
        scanner = Scanner(self._hints, self.rules, KnownValues(known), names, may_glance=may_glance)
        unsparing = None
        if self.rules.spares_findings:
            unsparing = Scanner(self._hints, self.rules.sparing_nothing(), scanner.known, names)
        helper_plan = None
        # The model is too large to load in each helper, and uses all cores itself.
        if helper_count() and names is None and may_glance:
            helper_plan = HelperPlan(LineClearer(self._hints, self.rules, known), helper_count())
        return ContentReader(
            scanner, self._hints, self._own_id, care=self._care, unsparing=unsparing, helper_plan=helper_plan
        )

    def _survey(self, progress: Progress) -> Survey:
        survey = Survey(self.reader, self.placeholders, self.gallery)
        survey.read_all(self.subject.source, progress)
        return survey

    def _scan_outside(self, text: str) -> tuple[Hit, ...]:
        """In text from outside the files, where the format cannot point at typed values, those are looked for too."""
        if self._masker is None:
            self._masker = self._scanner_knowing_all(None)
        return self._masker.scan_value(text)

    def _scanner_knowing_all(self, names: NameSource | None) -> Scanner:
        return Scanner(self._hints, self.rules, KnownValues(self.known_values + self._values_to_mask), names)


def _with_stand_in(hints: PrivacyHints, own_id: str | None) -> PrivacyHints:
    return hints._replace(stand_ins=lambda value: value == own_id or hints.stand_ins(value))


def _newly_found(hits: list[Hit]) -> dict[KnownValue, Rank]:
    """The whole values that were not known before, each with how it was last found."""
    found: dict[KnownValue, Rank] = {}
    for hit in hits:
        if hit.rank is not Rank.KNOWN and not hit.whole and not hit.kind.is_opaque:
            found[KnownValue(hit.value, hit.kind, hit.confidence)] = hit.rank
            if hit.kind == EMAIL and (name := name_in_address(hit.value)):
                found.setdefault(KnownValue(name, NAME, Confidence.MEDIUM), Rank.SHAPE)
    return found


def _typed_values(found: dict[KnownValue, Rank]) -> list[KnownValue]:
    """Those that the format pointed at, distinctive or not."""
    return [each for each, rank in found.items() if rank is Rank.FORMAT and len(each.value) >= _SHORTEST_TYPED_VALUE]


def _typed_wholes(hits: list[Hit]) -> list[KnownValue]:
    """The values of which the format pointed at pieces."""
    wholes = set()
    for hit in hits:
        is_piece = hit.rank is Rank.FORMAT and hit.whole_value != hit.value
        if is_piece and len(hit.whole_value) >= _SHORTEST_TYPED_WHOLE:
            wholes.add(KnownValue(hit.whole_value, hit.kind, Confidence.MEDIUM))
    return sorted(wholes, key=lambda whole: (whole.value, whole.kind.name))
