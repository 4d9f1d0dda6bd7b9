"""Gathering a bundle's prose, and keeping what the model says of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from trailview.model.privacy import SCRUBBED, Confidence
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.names.labels import Category
from trailview.names.loading import load
from trailview.names.tagger import Words
from trailview.privacy.detectors.api import Meaning, Role
from trailview.privacy.detectors.people import NAME
from trailview.privacy.detectors.streets import PLACE
from trailview.privacy.hits import Hit, Rank
from trailview.privacy.matching.names import name_spellings
from trailview.privacy.names.casing import recased
from trailview.privacy.names.judging import Judge, Mention, is_worth_asking
from trailview.privacy.names.lexicon import Lexicon
from trailview.privacy.names.passages import Passage, passages_in

_NEVER_PROSE = (Role.ID, Role.IP_ADDRESS, Role.VERSION, Role.KEY, Role.KEPT, Role.SHAPE_ONLY)
_PASSAGES_AT_ONCE = 2000  # What was learnt of so many is kept, even if the work is then cancelled.


class ProseGatherer:
    """A source of no names, which notes what it is asked, so that the model can then take it all in batches."""

    def __init__(self) -> None:
        self.passages: set[Words] = set()

    def hits_in(self, text: str, meaning: Meaning) -> Iterable[Hit]:
        self.passages.update(passage.words for passage in _prose_in(text, meaning))
        return ()


class RecognisedNames:
    """The first answer about a passage is the only one, whichever thread asks."""

    def __init__(self, model: str) -> None:
        self._tagger = load(model)
        self._lexicon = Lexicon(self._tagger.vocabulary)
        self._mentions: dict[Words, tuple[Mention, ...]] = {}
        self._name = NAME._replace(other_spellings=self._telling_spellings)

    def learn(self, gathered: ProseGatherer, progress: Progress) -> None:
        new = sorted(words for words in gathered.passages if words not in self._mentions)
        for start in range(0, len(new), _PASSAGES_AT_ONCE):
            some = new[start : start + _PASSAGES_AT_ONCE]
            self._ask(some, progress_within(progress, start / len(new), len(some) / len(new)))

    def hits_in(self, text: str, meaning: Meaning) -> Iterator[Hit]:
        """Prose that was not learnt goes to the model now, which is slower."""
        passages = list(_prose_in(text, meaning))
        if new := [passage.words for passage in passages if passage.words not in self._mentions]:
            self._ask(new, no_progress)
        for passage in passages:
            for mention in self._mentions[passage.words]:
                hit = self._hit(text, passage, mention)
                # A placeholder has changed the sentence, and an everyday word has nothing else to speak for it.
                if hit.whole is None or not SCRUBBED.search(text):
                    yield hit

    def _ask(self, passages: list[Words], progress: Progress) -> None:
        shown = {words: recased(words, self._lexicon) for words in passages}
        asked = [words for words in shown if is_worth_asking(shown[words], self._lexicon)]
        answers = self._tagger.tag([shown[words] for words in asked], progress)
        for words, odds in zip(asked, answers, strict=True):
            self._mentions.setdefault(words, tuple(Judge(shown[words], odds, self._lexicon).mentions()))
        for words in shown:
            self._mentions.setdefault(words, ())

    def _hit(self, text: str, passage: Passage, mention: Mention) -> Hit:
        start, _ = passage.spans[mention.first]
        _, end = passage.spans[mention.last]
        value = text[start:end]
        kind = self._name if mention.category is Category.PERSON else PLACE
        hit = Hit(start, end, kind, confidence=Confidence.MEDIUM, value=value, rank=Rank.MODEL)
        if all(map(self._lexicon.is_common, value.split())):
            return hit._replace(whole=value)  # As a piece, it is replaced here and not looked for elsewhere.
        return hit

    def _telling_spellings(self, name: str) -> list[str]:
        """`Ingrid Strange` is looked for as `ingrid` too, but not as `strange`."""
        return [spelling for spelling in name_spellings(name) if not self._lexicon.is_common(spelling)]


def _prose_in(text: str, meaning: Meaning) -> Iterable[Passage]:
    if meaning in _NEVER_PROSE:
        return ()
    return passages_in(text)
