"""The slow work that comes before an audit with an extra: reading the pictures, and giving the prose to the model."""

from __future__ import annotations

from collections.abc import Callable

from trailview.files.source import Source
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.privacy.contents.reader import ContentReader
from trailview.privacy.decoding.packings import IMAGE
from trailview.privacy.names.api import NameSource
from trailview.privacy.names.recognised import ProseGatherer
from trailview.privacy.pictures.finder import Finder
from trailview.privacy.pictures.gallery import Gallery, embedded_exhibit, files_on_show
from trailview.privacy.pictures.sightings import sightings_in
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.rules import Rules
from trailview.privacy.survey import Survey

_GATHERING = 0.1  # Its share of the progress.


def prepare(
    source: Source,
    rules: Rules,
    recognisers: Recognisers,
    reader_with: Callable[[NameSource | None], ContentReader],
    progress: Progress,
) -> Gallery:
    """Pictures and prose can lie under any encoding, so it takes a survey of its own to find them."""
    gatherer = ProseGatherer()
    reader = reader_with(gatherer if rules.finds_names else None)
    gallery = Gallery()
    survey = Survey(reader, Placeholders(), gallery)
    survey.read_all(source, progress_within(progress, 0, _GATHERING))
    rest = progress_within(progress, _GATHERING, 1 - _GATHERING)
    share_of_pictures = _share_of_pictures(rules)
    if rules.reads_pictures:
        embedded = [
            embedded_exhibit(each.file, each.line, each.hit) for each in survey.sightings if each.hit.kind == IMAGE
        ]
        gallery.read([*files_on_show(source), *embedded], recognisers, progress_within(rest, 0, share_of_pictures))
    if rules.finds_names:
        sightings_in(gallery, Finder(reader.scanner), no_progress)  # The gatherer thus gets their prose too.
        recognisers.names(rules.names_model).learn(
            gatherer, progress_within(rest, share_of_pictures, 1 - share_of_pictures)
        )
    return gallery


def _share_of_pictures(rules: Rules) -> float:
    if not rules.reads_pictures:
        return 0
    return 0.5 if rules.finds_names else 1
