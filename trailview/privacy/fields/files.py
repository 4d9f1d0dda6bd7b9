"""Going through a bundle's files leaf by leaf, with what the format says of each field."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.model.structure import PAGE_TEXT, WORD, FileRole, Form, Layout, Structure
from trailview.privacy.contents.documents import JsonDocument
from trailview.privacy.contents.lines import JsonLines
from trailview.privacy.contents.pieces import Contents, as_text
from trailview.privacy.contents.reader import ContentReader
from trailview.privacy.contents.records import LongDocument
from trailview.privacy.fields.leaves import Leaf, Place, Sort, changes_to, is_field_name, records_in
from trailview.privacy.hits import Hit, edited, replaced

_REMEMBERED_FIELDS = 20_000


class Field(NamedTuple):
    name: str  # As filters write it, with `*` for a key that is data. Empty for text that is not JSON.
    places: tuple[Place, ...]  # Where it stands, and the place that this repeats, if any.
    structure: Structure | None

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    def form_of(self, leaf: Leaf) -> Form | None:
        """None where the leaf is data."""
        structure = self.structure
        if structure is None or leaf.sort in (Sort.KEY, Sort.LOOSE):
            return None
        is_a_fitting_number = structure.takes_numbers and leaf.sort is Sort.NUMBER
        return structure.form if is_a_fitting_number or structure.fits(leaf.text) else None


Visit = Callable[[Field, Leaf], str | None]
"""What is to stand in a leaf's place, or None to leave it."""


def role_of(source: Source, layout: Layout, name: str) -> FileRole:
    return FileRole.RECORDS if source.lone_file else layout.role_of(name)


def in_reading_order(source: Source, layout: Layout) -> list[str]:
    return sorted(source.names(), key=lambda name: role_of(source, layout, name))


def masked_blocks(contents: Contents, placeholder: Callable[[Hit], str | None]) -> Iterator[bytes]:
    """Whole lines, or a whole document, with placeholders for what the rules find."""
    for chunk in contents.chunks():
        parts = []
        position = 0
        for piece in chunk.pieces:
            parts.append(chunk.data[position : piece.start])
            parts.append(replaced(piece.text, piece.hits, placeholder).encode("utf-8", "surrogateescape"))
            position = piece.end
        parts.append(chunk.data[position:])
        yield b"".join(parts)


class FieldFile:
    """One pass over one file."""

    def __init__(self, file: TextFile, reader: ContentReader, layout: Layout) -> None:
        self.name = file.name
        self.role = role_of(file.source, layout, file.name)
        self._layout = layout
        self._contents = reader.contents_of(file)
        self._is_document = isinstance(self._contents, JsonDocument | LongDocument)
        self._is_json = self._is_document or isinstance(self._contents, JsonLines) or self.role is FileRole.RECORDS
        self._page_fields: Mapping[int, str | None] = {}
        self._field_at = lru_cache(_REMEMBERED_FIELDS)(self._new_field)

    def masked(self, placeholder: Callable[[Hit], str | None]) -> Iterator[str]:
        return map(as_text, masked_blocks(self._contents, placeholder))

    def visited(self, block: str, visit: Visit) -> str:
        """A block of `masked`, with the changes that `visit` asks for."""
        if self.role is FileRole.PAGE:
            self._page_fields = self._layout.page_fields(block)
        if self._is_document:
            lead = self._contents.lead
            return self._visited_json(lead + block, visit).removeprefix(lead)
        visit_line = self._visited_json if self._is_json else self._visited_prose
        return "\n".join(visit_line(line, visit) for line in block.split("\n"))

    def _visited_prose(self, line: str, visit: Visit) -> str:
        return visit(Field("", (), None), Leaf((), Sort.LOOSE, line, 0, len(line))) or line

    def _visited_json(self, text: str, visit: Visit) -> str:
        def change(kind: str, leaf: Leaf) -> str | None:
            return visit(self._field_at(kind, leaf.place), leaf)

        changes = []
        for record in records_in(text):
            changes += list(changes_to(record, partial(change, self._kind_of(record))))
        return edited(text, changes)

    def _kind_of(self, record: list[Leaf]) -> str:
        """A record that states two kinds has none."""
        kinds = {leaf.text for leaf in record if self._gives_the_kind(leaf.place)}
        return kinds.pop() if len(kinds) == 1 else ""

    def _gives_the_kind(self, place: Place) -> bool:
        return place[-1:] == (self._layout.kind_field,) and all(isinstance(step, int) for step in place[:-1])

    def _new_field(self, kind: str, place: Place) -> Field:
        if self.role is FileRole.PAGE and place[:1] == (self._layout.page_table,):
            return self._page_field(place)
        keys = [step for step in place if isinstance(step, str)]
        name = ".".join(key if is_field_name(key) else "*" for key in keys)
        structure = None
        if self.role is not FileRole.OTHER:
            structure = self._layout.structure_of(self.name, kind, name)
        for alias, original in self._layout.aliases:
            if self.role is FileRole.RECORDS and f"{name}.".startswith(f"{alias}."):
                repeated = (original, *keys[alias.count(".") + 1 :])
                return Field(original + name.removeprefix(alias), (place, repeated), structure)
        return Field(name, (place,), structure)

    def _page_field(self, place: Place) -> Field:
        position = place[1] if len(place) > 1 else None
        name = self._page_fields.get(position, PAGE_TEXT) if isinstance(position, int) else PAGE_TEXT
        if name is None:
            return Field("page.markup", (), WORD)
        return Field(name, ((name,),), self._layout.structure_of(self.name, "", name))
