"""What `--drop` and `--strict` do to text that the rules have already masked."""

from __future__ import annotations

import base64
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

from trailview.model.notices import Notice, NoticeKind
from trailview.model.privacy import SCRUBBED, Kind
from trailview.model.structure import FileRole, Form
from trailview.privacy.fields import skeletons
from trailview.privacy.fields.copies import Copies
from trailview.privacy.fields.files import Field, FieldFile
from trailview.privacy.fields.leaves import Leaf, Sort
from trailview.privacy.fields.patterns import FieldPatterns
from trailview.privacy.hits import Replacement, edited
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.rules import Rules

_DROPPED = Kind("dropped field", "FIELD")
_TEXT = Kind("other text", "TEXT")
_NUMBER = Kind("other number", "NUMBER")

# Nothing, or what producers leave in the place of a value.
_SAYS_NOTHING = re.compile(r"[\s*•]*|\[\]|\{\}|(?:\[|%5B)REDACTED(?:_KEY)?(?:\]|%5D)|<<SUBSTITUTE:[a-z_-]{1,40}>>")
_SKELETONS: dict[Form, Callable[[str, skeletons.Hide], str]] = {
    Form.ROUTE: skeletons.route,
    Form.OPERATION: skeletons.operation,
    Form.SOURCE_FILE: skeletons.source_file,
    Form.TRACE: skeletons.trace,
}
_REMEMBERED_FIELDS = 20_000


def says_nothing(text: str) -> bool:
    return _SAYS_NOTHING.fullmatch(text) is not None


class Treatment:
    """Files must come in reading order, since derived ones lose the copies of what was dropped before them."""

    def __init__(self, rules: Rules, placeholders: Placeholders) -> None:
        self._rules = rules
        self._placeholders = placeholders
        self._drop = FieldPatterns(rules.drop)
        self._keep = FieldPatterns(rules.keep)
        self._is_dropped = lru_cache(_REMEMBERED_FIELDS)(self._drop.cover)
        self._is_kept = lru_cache(_REMEMBERED_FIELDS)(self._keep.cover)
        self._copies = Copies()
        self._names: dict[tuple[Kind, str], str] = {}
        self._issued: Counter[Kind] = Counter()
        self.times: Counter[tuple[str, Kind]] = Counter()  # How often each placeholder was written.
        self.swallowed: Counter[str] = Counter()  # The rules' placeholders that went with the text around them.

    @property
    def is_wanted(self) -> bool:
        return self._rules.is_strict or bool(self._rules.drop)

    def leaves_out_because(self, role: FileRole) -> str | None:
        if not self._rules.is_strict:
            return None
        if role is FileRole.RETELLING:
            return "retells the events, and cannot be treated by field"
        if role is FileRole.OTHER:
            return "not a file of the format, so none of it is known to be structure"
        return None

    def treated(self, file: FieldFile, block: str) -> str:
        if not self.is_wanted:
            return block
        return file.visited(block, partial(self._change, file.role))

    def treated_text(self, field_name: str, text: str) -> str:
        """Free text from outside the files, once those have been treated."""
        if not self.is_wanted:
            return text
        place = (field_name,)
        leaf = Leaf(place, Sort.TEXT, text, 0, len(text))
        return self._change(FileRole.RETELLING, Field(field_name, (place,), None), leaf) or text

    def notices(self) -> tuple[Notice, ...]:
        """Once every file has been treated."""
        unmatched = [f"--drop {path}" for path in self._drop.unmatched()]
        if self._rules.is_strict:
            unmatched += [f"--keep {path}" for path in self._keep.unmatched()]
        advice = "matches no field; `trailview remains` lists them"
        return tuple(Notice(NoticeKind.ADVICE, f"{option} {advice}") for option in unmatched)

    def _change(self, role: FileRole, field: Field, leaf: Leaf) -> str | None:
        form = field.form_of(leaf)
        if form is Form.JOINING:
            return None
        if form is Form.BASE64:
            changed = self._changed(role, field, leaf, None)
            return changed if changed == leaf.text else base64.b64encode(changed.encode()).decode()
        return self._changed(role, field, leaf, form)

    def _changed(self, role: FileRole, field: Field, leaf: Leaf, form: Form | None) -> str:
        if self._drops(role, field, leaf):
            if not says_nothing(leaf.text):
                self._copies.add(field.key, leaf.text)
            return self._hidden(_DROPPED, leaf.text)
        if self._rules.is_strict and not self._is_kept(*field.places):
            leaf = leaf._replace(text=self._structure_in(leaf, form))
        if role in (FileRole.RECORDS, FileRole.OTHER):
            return leaf.text
        return self._without_copies(field, leaf, form)

    def _drops(self, role: FileRole, field: Field, leaf: Leaf) -> bool:
        if leaf.sort is Sort.LOOSE and role is FileRole.RECORDS and self._drop.may_be_in(leaf.text):
            return True
        return leaf.sort is not Sort.KEY and self._is_dropped(*field.places)

    def _structure_in(self, leaf: Leaf, form: Form | None) -> str:
        if leaf.sort is Sort.FLAG or (form and form.is_whole):
            return leaf.text
        if leaf.sort is Sort.NUMBER:
            return self._hidden(_NUMBER, leaf.text)
        if form is None:
            return self._hidden(_TEXT, leaf.text)
        return _SKELETONS[form](leaf.text, partial(self._hidden, _TEXT))

    def _without_copies(self, field: Field, leaf: Leaf, form: Form | None) -> str:
        if leaf.sort is not Sort.KEY and self._copies.has(field.key, leaf.text):
            return self._hidden(_DROPPED, leaf.text)
        if leaf.sort is Sort.FLAG or (form and form.is_whole):
            return leaf.text
        copies = self._copies.find(leaf.text)
        return edited(
            leaf.text, [Replacement(start, end, self._named(_DROPPED, value)) for start, end, value in copies]
        )

    def _hidden(self, kind: Kind, text: str) -> str:
        if says_nothing(text) or (SCRUBBED.fullmatch(text) and self._placeholders.has_named(text[1:-1])):
            return text
        self.swallowed.update(placeholder[1:-1] for placeholder in SCRUBBED.findall(text))
        return self._named(kind, text)

    def _named(self, kind: Kind, value: str) -> str:
        """Numbered apart from the findings: a word that shared a password's placeholder would give it away."""
        name = self._names.get((kind, value))
        if name is None:
            self._issued[kind] += 1
            number = self._placeholders.last_number(kind.label) + self._issued[kind]
            name = self._names[kind, value] = f"{kind.label}-{number}"
        self.times[name, kind] += 1
        return f"[{name}]"
