"""One line of JSON for each session and failure. A line depends on no other, so the files of many hosts concatenate."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.catalog.entries import Entry
from trailview.catalog.readings import Occurrence
from trailview.export.replies import JsonObject
from trailview.model.config import Policy
from trailview.model.privacy import Confidence, PrivacyHints
from trailview.model.verdicts import Verdict
from trailview.privacy.hits import replaced
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValue, KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.text.times import whole


class _Mask:
    """By the rules alone, since no bundle is audited. Numbers would mean another value on each host, so it has none."""

    def __init__(self, policy: Policy, least: Confidence) -> None:
        rules = Rules(min_confidence=least).under(policy)
        named = [KnownValue(value, NAMED_BY_USER, Confidence.HIGH) for value in rules.also if value.strip()]
        self._scanner = Scanner(PrivacyHints(), rules, KnownValues(named))

    def __call__(self, text: str | None) -> str | None:
        if not text:
            return None
        return replaced(text, self._scanner.scan_value(text), lambda hit: f"[{hit.kind.label}]")


class FleetRows:
    def __init__(self, root: str, policy: Policy, *, reveal: bool) -> None:
        """`root` is the start of each path. It is the user's own, and stays as it is."""
        self._root = root
        self._text = _unmasked if reveal else _Mask(policy, Confidence.LOW)
        self._id = _unmasked if reveal else _Mask(policy, Confidence.MEDIUM)  # Pseudonyms look a little like tokens.

    def lines_of(self, entry: Entry) -> Iterator[str]:
        """The entry must be read."""
        for failure in entry.failures or [None]:
            yield inert_json(jsonio.dumps(self._row(entry, failure))) + "\n"

    def _row(self, entry: Entry, failure: Occurrence | None) -> JsonObject:
        identity = entry.identity
        verdict = entry.judgement.verdict if entry.judgement else Verdict.UNKNOWN
        t = identity.start if failure is None or failure.t is None else failure.t
        row: JsonObject = {
            "session": self._id(identity.id),
            "path": self._path(entry.path),
            "app": self._id(identity.app),
            "release": identity.release or None,
            "user": self._user(identity.user),
            "t": None if t is None else whole(t),
            "fingerprint": None,
            "message": None,
            "frame": None,
            "count": 0,
            "verdict": verdict.value,
            "error": self._text(entry.problem),
        }
        if failure is None:
            return row
        return row | {
            "fingerprint": failure.fingerprint,
            "message": self._text(failure.message),
            "frame": self._text(failure.frame),
            "count": failure.times,
        }

    def _user(self, user: str) -> str | None:
        """An address at an example domain is only a guess, but never a pseudonym."""
        return self._text(user) if "@" in user else self._id(user)

    def _path(self, path: str) -> str:
        if not path.startswith(self._root):
            return path
        return self._root + (self._id(path.removeprefix(self._root)) or "")


def _unmasked(text: str | None) -> str | None:
    return text or None
