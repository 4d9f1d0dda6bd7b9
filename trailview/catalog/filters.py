"""The picker's filter. It runs at each keystroke, over rows whose text is made in advance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.catalog.entries import Entry, age_of
from trailview.catalog.wanted import EVERY_BUNDLE, Wanted, bounds_of, is_end_of_id
from trailview.search.terms import Term, folded, split_query
from trailview.search.words import Vocabulary
from trailview.text.times import Clock

FIELDS = ("user", "app", "release", "id", "since", "until")


class Row(NamedTuple):
    entry: Entry
    path: str
    age: tuple[float, str]
    text: str  # All that a plain word is looked for in, folded.

    @classmethod
    def of(cls, entry: Entry, root: str, clock: Clock) -> Row:
        identity = entry.identity
        parts = [identity.id, identity.user, identity.account, identity.app, identity.release]
        parts += [clock.date(identity.start), entry.path.removeprefix(root), entry.failure, entry.problem]
        for failure in entry.failures or ():
            parts += [failure.message, failure.frame, failure.fingerprint]
        return cls(entry, entry.path, age_of(entry), folded("\n".join(dict.fromkeys(filter(None, parts)))))

    def has(self, term: Term) -> bool:
        return term.is_in(self.text) or is_end_of_id(term.text, self.entry.identity)


class Narrowed(NamedTuple):
    rows: Sequence[Row]
    guessed: tuple[str, ...] = ()  # The words that were taken for those which no row has.


class ListFilter(NamedTuple):
    wanted: Wanted = EVERY_BUNDLE
    words: tuple[str, ...] = ()
    fields_as_typed: str = ""

    @classmethod
    def parse(cls, text: str, clock: Clock) -> ListFilter:
        """Raises TrailviewError for a time that is none."""
        values: dict[str, str] = {}
        words = []
        for piece in split_query(text):
            name, colon, value = piece.partition(":")
            if not colon or name.lower() not in FIELDS:
                words.append(piece)
            elif value:
                values[name.lower()] = value
        wanted = Wanted(
            app=values.get("app"),
            release=values.get("release"),
            user=values.get("user"),
            id=values.get("id"),
            since=bounds_of(values["since"], clock).first if "since" in values else None,
            until=bounds_of(values["until"], clock).last if "until" in values else None,
        )
        return cls(wanted, tuple(words), " ".join(f"{name}:{_quoted(value)}" for name, value in values.items()))

    @property
    def words_as_typed(self) -> str:
        return " ".join(map(_quoted, self.words))

    def by_fields(self, rows: Sequence[Row]) -> Sequence[Row]:
        if self.wanted == EVERY_BUNDLE:
            return rows
        return [row for row in rows if self.wanted.admits(row.entry.identity)]

    def narrowed(self, rows: Sequence[Row], vocabulary: Vocabulary) -> Narrowed:
        """A typo is forgiven in a word of letters alone, and only if no row has that word."""
        rows = self.by_fields(rows)
        guessed: list[str] = []
        for term in map(Term, self.words):
            holding = [row for row in rows if term.text in row.text and row.has(term)]
            if not holding and term.text.isalpha() and not vocabulary.holding(term.text):
                guesses = list(vocabulary.near(term.text))
                holding = _holding_any(rows, guesses)
                guessed += guesses
            rows = holding
        return Narrowed(rows, tuple(guessed))


def _quoted(text: str) -> str:
    return f'"{text}"' if " " in text else text


def _holding_any(rows: Sequence[Row], words: Sequence[str]) -> list[Row]:
    paths = {row.path for word in words for row in rows if word in row.text}
    return [row for row in rows if row.path in paths]
