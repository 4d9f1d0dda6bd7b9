"""Walking JSON as text, so that repeated keys, cut-off lines and exact places are all kept."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from trailview.privacy.escapes import JSON
from trailview.privacy.hits import PATH_JOINT, Hit, joined_path
from trailview.privacy.names import PAIR_NAMES, PAIR_VALUES, doubtful, meaning_of

Scan = Callable[[str, str, int], tuple[Hit, ...]]
"""Text, the meaning of the name that it stands under, and how many layers lie above it."""

ISLAND = re.compile(r'(?:\[\s*){0,8}\{\s*"(?:[^"\\\n]|\\.){0,400}+"\s*:|\[\s*"(?:[^"\\\n]|\\.)*+"\s*[,\]]')
_INSIDE = r'((?:[^"\\]++|\\.)*+)'
_TOKEN = re.compile(
    rf'[\s,]*+(?:"{_INSIDE}"\s*+:\s*+)?(?:"{_INSIDE}(?:"|\\?\Z)|(-?\d[\d.eE+-]*+|true|false|null)(?![\w@])|([{{\[])|([}}\]]))',
    re.DOTALL,
)
_FLAT = r'[^{}"]++|"(?:[^"\\]++|\\.)*+"'
_SMALL_OBJECT = re.compile(rf"\{{(?:{_FLAT}|\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}})*+\}}")
_STRING, _BARE, _OPEN = 2, 3, 4
_PAIR_END = re.compile(r"\s*\]")
_ID_LIKE = re.compile(r"[\w.:+-]{0,64}", re.ASCII)
_MEMO_ENTRIES = 300_000


def incidental_pattern(kept_keys: Iterable[str]) -> str:
    """The times and ids under the format's own keys. Text that differs only in these gets the same verdict."""
    after_key = "|".join(f'(?<="{re.escape(key)}":)' for key in sorted(kept_keys, key=len)) or "(?!)"
    return rf'":(?= ?(?:[1-9]|"[0-9a-f]{{16}}))(?:{after_key}) ?(?:\d++|"[0-9a-f]{{16}}(?:[0-9a-f]{{16}})?")'


@dataclass(slots=True)
class _Container:
    name: str
    meaning: str
    position: int = 0
    label: str = ""  # The element before, or the `name` of a name and value pair.
    fingerprint: int | None = None  # Set where the object is small enough to be remembered if it is clean.
    hits_before: int = 0
    pair_values: list[tuple[re.Match[str], str]] = field(default_factory=list)


class JsonWalker:
    def __init__(self, scan: Scan, special_keys: dict[str, str]) -> None:
        """`special_keys` gives the meanings that the format has for its own keys."""
        self._scan, self._special = scan, special_keys
        self._keys: dict[str, tuple[str, str, bool, bool]] = {}
        self._clean: set[tuple[str, str]] = set()
        self._clean_objects: set[int] = set()
        self._incidental = re.compile(incidental_pattern(key for key in special_keys if special_keys[key] == "kept"))

    def walk(self, text: str, position: int, meaning: str, depth: int) -> tuple[list[Hit], int]:
        """The hits in the object or array at `position`, and where it ends or stops being JSON."""
        hits: list[Hit] = []
        stack: list[_Container] = []
        top = _Container("", meaning)
        keys, clean, token = self._keys, self._clean, _TOKEN.match
        while (match := token(text, position)) is not None:
            position, group, raw_key = match.end(), match.lastindex or 0, match[1]
            if raw_key is not None:
                name, meaning, is_pair_value, is_suspect = keys.get(raw_key) or self._key(raw_key)
                if is_suspect:
                    hits += self._string(match, 1, "", depth, stack, name)
                if top.meaning:
                    meaning = _inherited(top.meaning, name, meaning)
            else:
                name, is_pair_value = str(top.position) if stack else "", False
                top.position += 1
                meaning = top.meaning or (top.label and _after(top, match))
            if group in (_STRING, _BARE):
                value = match[group]
                if raw_key is None or name in PAIR_NAMES:
                    is_name = group == _STRING and len(value) < 60 and value.count(" ") < 3 and "=" not in value[:-3]
                    top.label = value if is_name else ""
                if is_pair_value:
                    top.pair_values.append((match, name))
                elif (meaning, value) not in clean:
                    hits += self._string(match, group, meaning, depth, stack, name)
            elif group == _OPEN:
                inherited = (
                    (meaning_of(top.label) or top.meaning)
                    if is_pair_value
                    else meaning
                    if raw_key is not None
                    else top.meaning
                )
                is_array, fingerprint = match[group] == "[", None
                inherited = inherited if inherited != "kept" or is_array else ""
                if stack and not is_array and (small := _SMALL_OBJECT.match(text, position - 1, position + 2000)):
                    fingerprint = hash((inherited, self._incidental.sub('":0', small[0])))
                    if fingerprint in self._clean_objects:
                        position = small.end()
                        continue
                top = _Container(name, inherited, fingerprint=fingerprint, hits_before=len(hits))
                stack.append(top)
            elif stack:
                if top.pair_values:
                    hits += self._pair(top, depth, stack)
                if (
                    top.fingerprint is not None
                    and len(hits) == top.hits_before
                    and len(self._clean_objects) < _MEMO_ENTRIES
                ):
                    self._clean_objects.add(top.fingerprint)
                stack.pop()
                if not stack:
                    return hits, position
                top = stack[-1]
        for container in stack:
            hits += self._pair(container, depth, stack)
        return hits, position

    def _key(self, raw: str) -> tuple[str, str, bool, bool]:
        name = JSON.decode(raw)
        about = (
            name,
            self._special.get(name) or meaning_of(name),
            bool(PAIR_VALUES.fullmatch(name)),
            bool(self._scan(name, "", 1)),
        )
        if len(self._keys) > _MEMO_ENTRIES:
            self._keys.clear()
        self._keys[raw] = about
        return about

    def _pair(self, container: _Container, depth: int, stack: list[_Container]) -> list[Hit]:
        meaning = meaning_of(container.label) or (container.meaning if container.meaning != "person" else "")
        return [
            hit
            for match, name in container.pair_values
            for hit in self._string(match, match.lastindex or 0, meaning, depth, stack, name)
        ]

    def _string(
        self, match: re.Match[str], group: int, meaning: str, depth: int, stack: list[_Container], name: str
    ) -> list[Hit]:
        raw = match[group]
        if meaning == "kept":
            if (group == _BARE or len(raw) in (16, 32)) and not raw.strip("0123456789abcdef."):
                return []
            meaning = meaning if _ID_LIKE.fullmatch(raw) else ""
        hits = (
            ()
            if raw in ("true", "false", "null")
            else self._scan(JSON.decode(raw) if "\\" in raw else raw, meaning, depth + 1)
        )
        if not hits:
            if len(self._clean) > _MEMO_ENTRIES:
                self._clean.clear()
            if len(raw) < 200:
                self._clean.add((meaning, raw))
            return []
        path = PATH_JOINT.join(part[:80] for part in (*(container.name for container in stack[:40]), name) if part)
        if group == _BARE:  # A placeholder is no number, so the whole of it becomes a string.
            return [
                hits[0]._replace(
                    start=match.start(group), end=match.end(group), path=path, encoders=(lambda new: f'"{new}"',)
                )
            ]
        return [hit._replace(path=joined_path(path, hit.path)) for hit in JSON.lift(raw, hits, match.start(group))]


def _after(array: _Container, element: re.Match[str]) -> str:
    """What the element before says about this one: all that a key would, if the two are a name and a value."""
    is_pair = array.position == 2 and _PAIR_END.match(element.string, element.end()) is not None
    is_a_name_too = re.fullmatch(r"[a-z][A-Za-z_.-]*", element[_STRING] or "") is not None
    return meaning_of(array.label) if is_pair and not is_a_name_too else doubtful(meaning_of(array.label))


def _inherited(outer: str, name: str, own: str) -> str:
    """What the name of an object says about a member whose own name says little."""
    if outer == "cookies" and name not in ("name", "domain", "path", "expires", "sameSite"):
        return "cookie"
    if outer == "person" and name.lower() == "name":
        return "name?"
    if outer in ("name", "name?") and name.lower() in ("first", "last", "given", "family"):
        return "name"
    if name in ("old", "new", "from", "to", "before", "after", "current", "number") and outer not in ("person", "kept"):
        return outer
    return own
