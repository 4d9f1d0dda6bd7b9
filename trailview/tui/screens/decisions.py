"""What a reviewer has settled. It outlives the review's screen, so that a look at an event loses nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from trailview.model.config import Policy
from trailview.privacy.report import Audit, Group, ReadPicture, Unchecked, key_of
from trailview.privacy.rules import Rules

if TYPE_CHECKING:
    from trailview.privacy.audit import Auditor
    from trailview.privacy.recognisers import Recognisers

Item = Group | ReadPicture | Unchecked


class Models(Flag):
    """Those of the extras that an audit uses."""

    NONE = 0
    PICTURES = auto()
    NAMES = auto()


class Audited(NamedTuple):
    """An audit holds for one revision, and for the rules that it ran with."""

    revision: int
    auditor: Auditor
    audit: Audit
    derived_files: frozenset[str]


class Decisions:
    """They go by values and file names, since another audit may number its placeholders differently."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.added: tuple[str, ...] = ()
        self.removed: frozenset[str] = frozenset()  # Of what remains.
        self.kept_values: frozenset[str] = frozenset()
        self.kept_files: frozenset[str] = frozenset()
        self.dropped_fields = frozenset(policy.drop)
        self.kept_fields = frozenset(policy.keep)
        self.is_strict = policy.is_strict
        self.models = Models.NONE
        self.recognisers: Recognisers | None = None  # Made by the review, since the first screen has no use for them.
        self.audited: Audited | None = None
        self.audited_models = Models.NONE  # Those of the last audit that ended.
        self.groups: list[Group] = []  # Those of the audit, and the kept ones, which it no longer finds.
        self._settled = (self.policy, self.kept_files)
        self._position = 0
        self._selected: Item | None = None

    @property
    def policy(self) -> Policy:
        """That of the settings, with the decisions."""
        starred = {value for value in self.kept_values if "*" in value}
        return self._policy._replace(
            also=(*self._policy.also, *self.added, *sorted(self.removed)),
            allow=(*self._policy.allow, *sorted(self.kept_values - starred)),
            allow_exactly=(*self._policy.allow_exactly, *sorted(starred)),
            drop=tuple(sorted(self.dropped_fields)),
            keep=tuple(sorted(self.kept_fields)),
            is_strict=self.is_strict,
        )

    @property
    def rules(self) -> Rules:
        rules = Rules(reads_pictures=Models.PICTURES in self.models, finds_names=Models.NAMES in self.models)
        return rules.under(self.policy)

    @property
    def awaits_a_model(self) -> bool:
        return self.models not in self.audited_models

    def use(self, models: Models) -> None:
        """What was kept in order to be painted must not slip through unpainted, so it has to be kept anew."""
        if Models.PICTURES not in models and self.audited is not None:
            self.kept_files -= {still.key for still in self.audited.audit.stills}
        self.models = models

    @property
    def rules_before_removals(self) -> Rules:
        """What remains is listed by these, so that a removed value keeps its row and can be put back."""
        return self.rules._replace(also=self._policy.also + self.added)

    @property
    def are_unsaved(self) -> bool:
        return (self.policy, self.kept_files) != self._settled

    def settle(self, policy: Policy, kept_files: frozenset[str]) -> None:
        """These have gone into a file or a copy."""
        self._settled = (policy, kept_files)

    def add(self, text: str) -> None:
        self.added += (text,)

    def toggle_keeping(self, item: Item) -> None:
        if isinstance(item, Group):
            self.kept_values ^= {item.value}
        elif isinstance(item, ReadPicture):
            self.kept_files ^= {item.key}
        elif item.is_whole_file and item.stored_file:
            self.kept_files ^= {item.stored_file}

    def keeps(self, item: Item) -> bool:
        if isinstance(item, Group):
            return item.value in self.kept_values
        if isinstance(item, ReadPicture):
            return item.key in self.kept_files
        return item.stored_file in self.kept_files

    def toggle_removing(self, literals: Sequence[str]) -> None:
        if self.removed.issuperset(literals):
            self.removed = self.removed.difference(literals)
        else:
            self.removed = self.removed.union(literals)

    def take_audit(self, audited: Audited | None) -> None:
        self.audited = audited
        if audited is None:
            return
        self.audited_models = self.models
        if audited.audit.stills:
            self._keep_as_pictures(audited.audit.stills)
        groups = list(audited.audit.groups)
        found = {group.value for group in groups}
        for position, group in enumerate(self.groups):
            if self.keeps(group) and group.value not in found:
                groups.insert(position, group)
        self.groups = _in_former_order(groups, {group.value: place for place, group in enumerate(self.groups)})

    def _keep_as_pictures(self, stills: Sequence[ReadPicture]) -> None:
        """A picture inside text is a value until its text is read."""
        keys = {still.key for still in stills}
        for value in self.kept_values:
            if key_of(value) in keys:
                self.kept_values -= {value}
                self.kept_files |= {key_of(value)}

    def is_audited_for(self, revision: int) -> bool:
        audited = self.audited
        return audited is not None and audited.revision == revision and audited.auditor.rules == self.rules

    def remember_place(self, position: int, selected: Item | None) -> None:
        self._position = position
        self._selected = selected

    def place_among(self, rows: Sequence[object]) -> int:
        for position, row in enumerate(rows):
            if is_same_item(row, self._selected):
                return position
        return self._position


def _in_former_order(groups: list[Group], places: Mapping[str, int]) -> list[Group]:
    """New ones go last, so that no row moves under the cursor."""
    return sorted(groups, key=lambda group: places.get(group.value, len(places)))


def is_same_item(one: object, other: object) -> bool:
    """Also across audits."""
    if isinstance(one, Group) and isinstance(other, Group):
        return one.value == other.value
    if isinstance(one, ReadPicture) and isinstance(other, ReadPicture):
        return one.picture.name == other.picture.name
    return isinstance(one, Unchecked) and one == other
